import { gzipSync } from "node:zlib";
import { sql } from "kysely";
import type { Sql } from "../../db/batches.ts";
import { ROWS_A_BATCH, readInBatches } from "../../db/batches.ts";
import type { Db } from "../../db/schema.ts";
import type { Upload } from "../../ui/reply.ts";
import type { Translator } from "../../ui/translator.ts";
import type { App } from "../app.ts";
import type { TableSpec } from "../table-spec.ts";
import { exportTime, matchPlayer } from "../table-spec.ts";

const FILE_NAME = "tiletone-data.json";
/** It holds thousands of games. An upload is copied several times, and a larger one holds up clicks. */
const MAX_PLAIN_BYTES = 2 * 1024 * 1024;

type Row = Record<string, unknown>;

/** A file with one list for each table that holds something about a player. */
export async function exportFile(t: Translator, app: App, userId: string): Promise<Upload> {
  const lists: Record<string, Buffer[]> = {};
  for (const table of app.tables) {
    const { player } = table;
    if (!player?.export) continue;
    const { list, indexedBy = [], describe } = player.export;
    lists[list] = await readInBatches<Row>(
      (last) => readRowsAfter(app.store.db, table, matchPlayer(player, userId), indexedBy, last),
      (rows) => Promise.all(rows.map((row) => describe(row, app, t))),
    );
  }
  return app.worker.run("writeExport", { userId, exportedAt: exportTime(app.clock.now()) }, lists);
}

async function readRowsAfter(
  db: Db,
  { name, primaryKey }: TableSpec,
  isOwn: Sql,
  indexedBy: readonly string[],
  last?: Row,
): Promise<Row[]> {
  const order = [...new Set([...indexedBy, ...primaryKey])];
  const names = (columns: readonly string[]): Sql => sql.join(columns.map((it) => sql.ref(it)));
  const compare = (columns: readonly string[], operator: ">" | ">="): Sql[] =>
    last && columns.length > 0
      ? [sql`(${names(columns)}) ${sql.raw(operator)} (${sql.join(columns.map((it) => last[it]))})`]
      : [];
  // The index can answer the first comparison. The second settles the rows that are equal in it.
  const conditions = [isOwn, ...compare(indexedBy, ">="), ...compare(order, ">")];
  const query = sql<Row>`select * from ${sql.table(name)} where ${sql.join(conditions, sql` and `)}
    order by ${names(order)} limit ${ROWS_A_BATCH}`;
  return (await query.execute(db)).rows;
}

/** A task of the worker. Each list comes in batches of JSON, and is written with its oldest entry first. */
export function writeExport(heading: object, batches: Record<string, readonly Buffer[]>): Upload {
  const lists = Object.entries(batches).map(([name, parts]) => [
    name,
    parts
      .flatMap((part): ({ at?: string } | null)[] => JSON.parse(part.toString()))
      .filter((entry) => entry !== null)
      .sort((one, other) => Date.parse(one.at ?? "") - Date.parse(other.at ?? "") || 0),
  ]);
  const data = Buffer.from(JSON.stringify({ ...heading, ...Object.fromEntries(lists) }, null, 2));
  if (data.length <= MAX_PLAIN_BYTES) return { name: FILE_NAME, data };
  return { name: `${FILE_NAME}.gz`, data: gzipSync(data) };
}
