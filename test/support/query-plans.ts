import { CompiledQuery, DefaultQueryExecutor, type KyselyPlugin, SqliteAdapter, sql } from "kysely";
import type { Db } from "../../src/db/schema.ts";

/** Every other table grows, and so does any table that a later migration adds. */
const SMALL_TABLES = ["meta", "uptime", "outages", "erasures", "imports", "request_budgets"];
/** These hold a few rows for each server, score or day, however many players there are. */
const SUMMARIES = [
  "score_counts",
  "daily_counts",
  "servers",
  "server_settings",
  "server_days",
  "league_weeks",
  "daily_setups",
  "server_tasks",
  "skipped_days",
  "posts",
  "role_grants",
  "blocks",
];
/** A search on nothing but these columns can match most of a large server's rows. */
const WIDE = /^(scope|home|game|variant|slot|period|day|last_day|tag|shard_key|at)$/;
const ALLOWED = [
  // It reads only an index, and the benchmark's `wait` measure holds it to its limit.
  /^select count\(\*\) as "live" from "sessions"/,
  // It lists the duels under way, and a duel that is left alone ends within minutes.
  /^select "id" from "sessions" where "tag" = \S+ and "run" is not null/,
  // It reads one table's index, and only when a manager removes a guest with a very long name.
  /^select "player" from "bests" where .* length\(player\)/,
];

const NOT_THE_BOTS: KyselyPlugin = {
  transformQuery: ({ node }) => node,
  transformResult: async ({ result }) => result,
};

/** The same database for a test's own queries, which may scan whatever they like. */
export const unwatched = (db: Db) => db.withPlugin(NOT_THE_BOTS);

const collected = new WeakMap<object, Map<string, CompiledQuery>>();
const explained = new Set<string>();

// Each transaction has an executor of its own, so only the prototype sees every query.
const { executeQuery } = DefaultQueryExecutor.prototype;
DefaultQueryExecutor.prototype.executeQuery = function (query, ...rest) {
  const isNew =
    !explained.has(query.sql) && /^(select|insert|update|delete|with)\b/.test(query.sql);
  if (isNew && this.plugins.length === 0) collected.get(this.adapter)?.set(query.sql, query);
  return executeQuery.call(this, query, ...rest);
};

/** Collects the queries on a database. The function returned lists those that read too much. */
export function watchQueries(db: Db): () => Promise<string[]> {
  const { adapter } = db.getExecutor();
  const queries = new Map<string, CompiledQuery>();
  collected.set(adapter, queries);
  const findFaults = adapter instanceof SqliteAdapter ? sqliteFaults : postgresFaults;
  return async () => {
    const faults: string[] = [];
    for (const query of queries.values()) {
      if (ALLOWED.some((pattern) => pattern.test(query.sql))) continue;
      const found = await findFaults(unwatched(db), query).catch((error) => [
        `No plan (${error.message})`,
      ]);
      // A query with a fault is explained again, so that each test which runs it fails.
      if (found.length === 0) explained.add(query.sql);
      faults.push(...found.map((fault) => `${fault}, in: ${query.sql}`));
    }
    queries.clear();
    return faults;
  };
}

async function explain(db: Db, prefix: string, { sql, parameters }: CompiledQuery) {
  return (await db.executeQuery(CompiledQuery.raw(`${prefix} ${sql}`, [...parameters]))).rows;
}

async function sqliteFaults(db: Db, query: CompiledQuery): Promise<string[]> {
  const steps = (await explain(db, "explain query plan", query)).map(({ detail }) => detail);
  const { rows } = await sql`select name, type, sql from sqlite_master`.execute(db);
  const isPartial = (step: string) =>
    rows.some((it) => step.endsWith(` INDEX ${it.name}`) && / where /i.test(it.sql));
  // A sort has to read every row before the limit can apply.
  const stopsEarly = /\blimit\b/.test(query.sql) && !steps.includes("USE TEMP B-TREE FOR ORDER BY");
  return steps.filter((step) => {
    const [, how, table] = /^(SCAN|SEARCH) (\w+)/.exec(step) ?? [];
    if (!rows.some(({ name }) => name === table) || SMALL_TABLES.includes(table)) return false;
    if (how === "SCAN") return !(isPartial(step) && stopsEarly);
    if (/AUTOMATIC|ANY\(/.test(step)) return true;
    const columns = [...step.matchAll(/(\w+)=\?/g)].map(([, column]) => column);
    return (
      columns.every((column) => WIDE.test(column)) && !stopsEarly && !SUMMARIES.includes(table)
    );
  });
}

/** On tables this small a scan is cheapest, so the planner is told to avoid one wherever it can. */
function postgresFaults(db: Db, query: CompiledQuery): Promise<string[]> {
  return db.transaction().execute(async (inside) => {
    for (const way of ["seqscan", "mergejoin", "hashjoin"])
      await sql.raw(`set local enable_${way} = off`).execute(inside);
    const [row] = await explain(inside, "explain (format json)", query);
    const { rows: indexes } = await sql`select indexname, tablename, indexdef from pg_indexes
      where schemaname = current_schema()`.execute(inside);
    const faultsIn = (node): string[] => {
      const index = indexes.find(({ indexname }) => indexname === node["Index Name"]);
      const table = index?.tablename ?? node["Relation Name"];
      const readsAll = index
        ? node["Index Cond"] === undefined && !index.indexdef.includes(" WHERE ")
        : node["Node Type"] === "Seq Scan";
      const own =
        readsAll && !SMALL_TABLES.includes(table) ? [`${node["Node Type"]} of all ${table}`] : [];
      return [...own, ...(node.Plans ?? []).flatMap(faultsIn)];
    };
    return faultsIn(row["QUERY PLAN"][0].Plan);
  });
}
