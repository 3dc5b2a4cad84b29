import type { Compilable, CompiledQuery, QueryResult } from "kysely";
import type { Db } from "./schema.ts";

/** Stands in for a value while a query is compiled. No real value starts with it. */
const MARK = "\0";

/**
 * A query that is compiled once for each database, because building one costs more than SQLite
 * takes to run it. `build` receives placeholders, so it must not branch on their values. It may
 * ask which of them are undefined. test/db/prepared.test.ts fails if an upgrade breaks this.
 */
export function prepared<Values extends object, Row>(
  build: (db: Db, values: Values) => Compilable<Row>,
): (db: Db, values: Values) => Promise<QueryResult<Row>> {
  const byDatabase = new WeakMap<object, Map<string, Template<Row>>>();
  return (db, values) => {
    const given = values as Record<string, unknown>;
    // A transaction is a new `Db` each time, but shares its database's adapter.
    const { adapter } = db.getExecutor();
    const templates = byDatabase.get(adapter) ?? new Map<string, Template<Row>>();
    const names = Object.keys(given).filter((name) => given[name] !== undefined);
    const shape = names.join();
    let template = templates.get(shape);
    if (!template) {
      const marks = Object.fromEntries(names.map((name) => [name, MARK + name]));
      template = toTemplate(build(db, marks as Values).compile());
      byDatabase.set(adapter, templates.set(shape, template));
    }
    return db.executeQuery(template(given));
  };
}

type Template<Row> = (values: Record<string, unknown>) => CompiledQuery<Row>;

function toTemplate<Row>({ sql, query, queryId, parameters }: CompiledQuery<Row>): Template<Row> {
  const names = parameters.map((it) =>
    typeof it === "string" && it.startsWith(MARK) ? it.slice(MARK.length) : undefined,
  );
  return (values) => ({
    sql,
    query,
    queryId,
    parameters: names.map((name, at) => (name === undefined ? parameters[at] : values[name])),
  });
}
