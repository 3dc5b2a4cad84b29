import { gzipSync } from "node:zlib";
import type { ReplayRow, ResultRow, Tables } from "../../db/schema.ts";
import { eventsOf } from "../../engine/recording.ts";
import { parseRecording } from "../../engine/stored-json.ts";
import { dmScope } from "../../lib/scope.ts";
import type { Upload } from "../../ui/reply.ts";

const FILE_NAME = "tiletone-data.json";
/** Discord takes files of up to 10 MiB. */
const MAX_PLAIN_BYTES = 8 * 1024 * 1024;

export const timeOf = (ms: number): string => new Date(ms).toISOString();

export const serverOf = (scope: string, player: string): string | null =>
  scope === dmScope(player) ? null : scope;

/** A task of the worker. It adds the long lists, which come in batches of JSON, to a player's other data. */
export function writeExport(
  others: object,
  resultBatches: readonly string[],
  replayBatches: readonly string[],
  pointBatches: readonly string[],
): Upload {
  const results = oldestFirst<ResultRow>(resultBatches).map(describeResult);
  const replays = oldestFirst<ReplayRow>(replayBatches).map(describeReplay);
  const leagueStars = pointBatches
    .flatMap((batch): Tables["league_stars"][] => JSON.parse(batch))
    .map(({ scope, day, game, stars }) => ({ server: scope, day, game, stars }));
  const data = Buffer.from(JSON.stringify({ ...others, results, replays, leagueStars }, null, 2));
  if (data.length <= MAX_PLAIN_BYTES) return { name: FILE_NAME, data };
  return { name: `${FILE_NAME}.gz`, data: gzipSync(data) };
}

function oldestFirst<Row extends { at: number }>(batches: readonly string[]): Row[] {
  return batches
    .flatMap((batch): Row[] => JSON.parse(batch))
    .sort((one, other) => one.at - other.at);
}

/** Only the player's own moves. The recording's first state holds the deal, so it is left out. */
function describeReplay(row: ReplayRow): object {
  const { game, variant, slot: kind, day, score } = row;
  const moves = eventsOf(parseRecording(row.recording))
    .flatMap((event) =>
      event.type === "move" && event.seat === row.seat
        ? `${event.text ?? event.action} (${event.ms} ms)`
        : [],
    )
    .join(", ");
  const server = serverOf(row.scope, row.player);
  return { server, game, variant, kind, day, score, moves, at: timeOf(row.at) };
}

function describeResult(row: ResultRow): object {
  const { game, variant, slot: kind, day, name, outcome, score, picture } = row;
  const [server, ranked, at] = [serverOf(row.scope, row.player), row.sort !== null, timeOf(row.at)];
  return { server, game, variant, kind, day, name, outcome, score, ranked, picture, at };
}
