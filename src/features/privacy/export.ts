import { readInBatches } from "../../db/batches.ts";
import type { BestRow, ReplayRow, ResultRow, Tables } from "../../db/schema.ts";
import type { Session } from "../../engine/session.ts";
import { rootId } from "../../engine/session.ts";
import { sessionIdsOfPlayer } from "../../engine/session-queries.ts";
import type { Save } from "../../engine/stored-json.ts";
import type { Game } from "../../games/game.ts";
import type { Upload } from "../../ui/reply.ts";
import type { Translator } from "../../ui/translator.ts";
import type { App } from "../app.ts";
import { isDaily } from "../daily/mode.ts";
import { DUEL, isMatch } from "../duel/match.ts";
import { replaysAfter } from "../review/replays.ts";
import { saveName } from "../solo/naming.ts";
import { serverOf, timeOf } from "./export-file.ts";
import { pointsAfter, resultsAfter, rowsOfPlayer, serverRowsOf } from "./player-data.ts";

// Every field is picked by name. A game's state holds its deal, and a duel's holds another player.

export async function exportFile(t: Translator, app: App, player: string): Promise<Upload> {
  const { store, worker } = app;
  const results = await readInBatches<ResultRow>((last) => resultsAfter(store.db, player, last));
  const replays = await readInBatches<ReplayRow>((last) => replaysAfter(store.db, player, last));
  const points = await readInBatches<Tables["league_stars"]>((last) =>
    pointsAfter(store.db, player, last),
  );
  return worker.run("writeExport", await dataOf(t, app, player), results, replays, points);
}

async function dataOf(
  t: Translator,
  { games, sessions, store, clock }: App,
  player: string,
): Promise<object> {
  const { names, bests, saves, visits, members, preferences, shares } = await rowsOfPlayer(
    store.db,
    player,
  );
  const { home, skippedDays, blockedIn, grants } = await serverRowsOf(store.db, player);
  // A child session belongs to its parent, which is listed.
  const ids = (await sessionIdsOfPlayer(store.db, player)).filter((id) => rootId(id) === id);
  const live = await Promise.all(ids.map((id) => sessions.find("id", id)));
  return {
    userId: player,
    exportedAt: timeOf(clock.now()),
    names: names.map((row) => ({ server: serverOf(row.scope, player), name: row.name })),
    discordNames: members.map(({ scope, name }) => ({ server: scope, name })),
    bests: bests.map(describeBest),
    saves: saves.map((save) => describeStoredSave(t, games, save)),
    gamesInProgress: live.flatMap((session) => (session ? describeSession(session, player) : [])),
    options: preferences,
    sharedPosts: shares.map(({ day, channel, message }) => ({ day, channel, message })),
    dailyVisits: visits.map(({ day, scope }) => ({ day, server: scope })),
    lastDaily: home ? { server: home.scope, day: home.day } : null,
    skippedDays,
    championRoles: grants.map(({ scope, role, state }) => ({ server: scope, role, state })),
    blockedIn,
  };
}

function describeBest(row: BestRow): object {
  const { game, variant, name, best, latest, played } = row;
  const times = { bestAt: best === null ? null : timeOf(row.at), playedAt: timeOf(row.played_at) };
  const server = serverOf(row.scope, row.player);
  return { server, game, variant, name, best, latest, played, ...times };
}

function describeStoredSave(t: Translator, games: readonly Game[], save: Save): object {
  const { game, kind, ranked } = save;
  const described = games.find(({ id }) => id === game)?.saves?.describe(save.state);
  const words = { name: saveName(t, save), summary: described && t(described) };
  return {
    server: serverOf(save.home, save.player),
    game,
    kind,
    ...words,
    ranked,
    at: timeOf(save.at),
  };
}

function describeSession(session: Session, player: string): object {
  const { game, mode, board, players } = session;
  const name = players.find(({ id }) => id === player)?.name;
  const day = isDaily(session) ? session.data.day : undefined;
  return {
    server: board.guildId,
    channel: board.channelId,
    game,
    kind: isMatch(session) ? DUEL : mode,
    day,
    name,
  };
}
