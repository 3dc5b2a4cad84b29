import type { Compilable, CompiledQuery, QueryResult } from "kysely";
import type { Db } from "./schema.ts";

/** Stands in for a value while a query is compiled. No real value starts with it. */
const MARK = "\0";

/**
 * A query that is compiled once for each database, because building one costs more than SQLite
 * takes to run it. `build` receives placeholders, so it must not branch on their values. It may
 * ask which of them are undefined. test/store/prepared.test.ts fails if an upgrade breaks this.
 */
export function prepared<Values extends object, Row>(
  build: (db: Db, values: Values) => Compilable<Row>,
): (db: Db, values: Values) => Promise<QueryResult<Row>> {
  const byDatabase = new WeakMap<object, Map<string, CompiledQuery<Row>>>();
  return (db, values) => {
    const given = values as Record<string, unknown>;
    const names = Object.keys(given).filter((name) => given[name] !== undefined);
    // A transaction is a new `Db` each time, but shares its database's adapter.
    const { adapter } = db.getExecutor();
    const shapes = byDatabase.get(adapter) ?? new Map<string, CompiledQuery<Row>>();
    const shape = names.join();
    let query = shapes.get(shape);
    if (!query) {
      const marks = Object.fromEntries(names.map((name) => [name, MARK + name]));
      query = build(db, marks as Values).compile();
      byDatabase.set(adapter, shapes.set(shape, query));
    }
    const parameters = query.parameters.map((it) =>
      typeof it === "string" && it.startsWith(MARK) ? given[it.slice(MARK.length)] : it,
    );
    return db.executeQuery({ ...query, parameters });
  };
}
