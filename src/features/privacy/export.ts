import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { sessionsOfPlayer } from "../../adapters/store/erasure.ts";
import { rowsOfPlayer } from "../../adapters/store/player-data.ts";
import type { BestRow, ResultRow, SaveRow } from "../../adapters/store/schema.ts";
import type { App } from "../../app.ts";
import type { Session } from "../../engine/session.ts";
import { dmScope } from "../../lib/scope.ts";

// Every field is picked by name. A game's state holds its deal, and a duel's holds another player.

const FILE_NAME = "tiletone-data.json";
/** Discord takes files of up to 10 MiB. */
const MAX_PLAIN_BYTES = 8 * 1024 * 1024;

export async function exportFile(
  app: App,
  player: string,
): Promise<{ name: string; data: Buffer }> {
  const data = Buffer.from(JSON.stringify(await dataOf(app, player), null, 2));
  if (data.length <= MAX_PLAIN_BYTES) return { name: FILE_NAME, data };
  return { name: `${FILE_NAME}.gz`, data: await promisify(gzip)(data) };
}

async function dataOf(app: App, player: string): Promise<object> {
  const { names, bests, results, saves, visits } = await rowsOfPlayer(app.store.db, player);
  const sessions = await sessionsOfPlayer(app.store.db, player);
  return {
    userId: player,
    exportedAt: timeOf(app.clock.now()),
    names: names.map((row) => ({ server: serverOf(row.scope, player), name: row.name })),
    bests: bests.map(describeBest),
    results: results.map(describeResult),
    saves: saves.map((save) => describeSave(app, save)),
    gamesInProgress: sessions.flatMap((session) => describeSession(session, player) ?? []),
    dailyVisits: visits.map(({ day, scope }) => ({ day, server: scope })),
  };
}

const timeOf = (ms: number): string => new Date(ms).toISOString();

const serverOf = (scope: string, player: string): string | null =>
  scope === dmScope(player) ? null : scope;

function describeBest(row: BestRow): object {
  const { game, variant, name, best, latest, played } = row;
  const times = { bestAt: best === null ? null : timeOf(row.at), playedAt: timeOf(row.played_at) };
  const server = serverOf(row.scope, row.player);
  return { server, game, variant, name, best, latest, played, ...times };
}

function describeResult(row: ResultRow): object {
  const { game, variant, slot: kind, day, name, outcome, score, picture } = row;
  const [server, ranked, at] = [serverOf(row.scope, row.player), row.sort !== null, timeOf(row.at)];
  return { server, game, variant, kind, day, name, outcome, score, ranked, picture, at };
}

function describeSave({ sessions }: App, save: SaveRow): object {
  const { game, kind, name } = save;
  const summary = sessions.gameNamed(game)?.describeSave?.(JSON.parse(save.state));
  const server = serverOf(save.home, save.player);
  return { server, game, kind, name, summary, ranked: save.ranked === 1, at: timeOf(save.at) };
}

function describeSession(session: Session, player: string): object | undefined {
  const { game, options, slot: kind, day, board, players } = session;
  const name = players.find(({ id }) => id === player)?.name;
  // A race board belongs to its duel, which is listed.
  if (name === undefined || session.duel) return undefined;
  const place = { server: board.guildId, channel: board.channelId };
  return { ...place, game: options.game ?? game, kind, day, name };
}
