import { type Kysely, SqliteAdapter, sql } from "kysely";

/** A table that counts the rows of another, grouped by some of their columns. */
export interface Count {
  /** Names the triggers, for a source that is counted in more than one way. */
  name?: string;
  source: string;
  target: string;
  /** The target's column that holds the count. */
  total: string;
  /** Each of the target's key columns, and its SQL in terms of `ROW`, the source's row. */
  keys: Record<string, string>;
  /** Which rows count, in terms of `ROW`. */
  condition: string;
  /** The source's columns whose change can move a row to another group. */
  watched: string[];
}

/** Fills the target, and adds the triggers that keep it right whatever writes to the source. */
export async function keepCount(db: Kysely<unknown>, count: Count): Promise<void> {
  const { source, target, total, keys, condition, watched } = count;
  const run = (statement: string) => sql.raw(statement).execute(db);
  const columns = Object.keys(keys).join();
  const values = Object.values(keys).join();
  const group = `(${columns}) = (${values})`;
  const add = `insert into ${target} (${columns}, ${total}) select ${values}, 1 where ${condition}
    on conflict (${columns}) do update set ${total} = ${target}.${total} + 1;`.replaceAll(
    "ROW",
    "new",
  );
  const subtract = `update ${target} set ${total} = ${total} - 1 where ${group} and ${condition};
    delete from ${target} where ${group} and ${total} = 0;`.replaceAll("ROW", "old");

  const positions = Object.keys(keys).map((_, index) => index + 1);
  const fill = `select ${values}, count(*) from ${source} where ${condition} group by ${positions}`;
  await run(`insert into ${target} (${columns}, ${total}) ${fill.replaceAll("ROW", source)}`);

  const triggers = [
    ["insert", "insert", add],
    ["delete", "delete", subtract],
    ["update", `update of ${watched}`, subtract + add],
  ];
  for (const [suffix, event, body] of triggers) {
    const name = `count_${count.name ?? source}_${suffix}`;
    const trigger = `create trigger ${name} after ${event} on ${source} for each row`;
    if (db.getExecutor().adapter instanceof SqliteAdapter) {
      await run(`${trigger} begin ${body} end`);
    } else {
      await run(`create or replace function ${name}() returns trigger language plpgsql
        as $$ begin ${body} return null; end $$`);
      await run(`${trigger} execute function ${name}()`);
    }
  }
}
