import { gzipSync } from "node:zlib";
import type { ResultRow } from "../../adapters/store/schema.ts";
import { dmScope } from "../../lib/scope.ts";
import type { Upload } from "../../ui/reply.ts";

const FILE_NAME = "tiletone-data.json";
/** Discord takes files of up to 10 MiB. */
const MAX_PLAIN_BYTES = 8 * 1024 * 1024;

export const timeOf = (ms: number): string => new Date(ms).toISOString();

export const serverOf = (scope: string, player: string): string | null =>
  scope === dmScope(player) ? null : scope;

/** A task of the worker. It adds the results, which come as lists in JSON, to a player's other data. */
export function writeExport(others: object, resultBatches: readonly string[]): Upload {
  const rows = resultBatches.flatMap((batch): ResultRow[] => JSON.parse(batch));
  const results = rows.sort((one, other) => one.at - other.at).map(describeResult);
  const data = Buffer.from(JSON.stringify({ ...others, results }, null, 2));
  if (data.length <= MAX_PLAIN_BYTES) return { name: FILE_NAME, data };
  return { name: `${FILE_NAME}.gz`, data: gzipSync(data) };
}

function describeResult(row: ResultRow): object {
  const { game, variant, slot: kind, day, name, outcome, score, picture } = row;
  const [server, ranked, at] = [serverOf(row.scope, row.player), row.sort !== null, timeOf(row.at)];
  return { server, game, variant, kind, day, name, outcome, score, ranked, picture, at };
}
