import type { Routes } from "../../discord/command.ts";
import type { Request } from "../../discord/request.ts";
import type { ReplyTarget } from "../../engine/ports.ts";
import { type Draft, newRandom, type Session } from "../../engine/session.ts";
import type { Options } from "../../games/game.ts";
import { SECOND, timeOfId } from "../../lib/clock.ts";
import { parseLink } from "../../ui/custom-id.ts";
import type { Reply } from "../../ui/reply.ts";
import type { App } from "../app.ts";
import { refuseStranger, replyFor, showOn } from "../boards/replies.ts";
import { JOURNEY } from "../results/leaderboards.ts";
import { chooseArt, readPreferences, soloTarget, withOwnLook } from "../settings/preferences.ts";
import { findLevel, type JourneyLevel } from "./levels.ts";
import { canSkip, isOpen, putStars, readProgress, suggestLevel } from "./progress.ts";
import { mapView } from "./views.ts";

/** A second press within this time was made before the first one's board could be seen. */
const DOUBLE_TAP_MS = 3 * SECOND;

/** Each level has a game of its own, so starting one never ends another. */
const sessionKey = ({ player }: Request, level: JourneyLevel): string =>
  `${JOURNEY}:${player.id}:${level.id}`;

export const JOURNEY_ROUTES: Routes<App> = {
  [JOURNEY]: async (request, app, args) => {
    const link = parseLink(args);
    if (!link) return undefined;
    const { level: id, ...options } = link.options;
    const level = findLevel(request.values[0] ?? id);
    // The map is private, so anyone may open their own from a public ending.
    if (link.button === "map" || !level) return showMap(request, app, options, level);
    const refusal = refuseStranger(request, "play", link.owner);
    if (refusal) return refusal;
    if (link.button === "skip") {
      await skip(request, app, level);
      return showMap(request, app, options);
    }
    const target = await withOwnLook(request, app.store.db, request.target());
    return startLevel(request, app, level, options, target, link.button === "again");
  },
};

/** A game's command, run with `level`. The board is as public as that of any solo game. */
export async function playLevel(
  request: Request,
  app: App,
  { level: id, private: _, ...options }: Options,
): Promise<Reply | undefined> {
  const level = findLevel(id);
  const target = await soloTarget(request, app.store.db, request.options);
  return level && startLevel(request, app, level, options, target, false);
}

async function showMap(
  request: Request,
  app: App,
  options: Options,
  asked?: JourneyLevel,
): Promise<Reply> {
  const { t, player, guildId } = request;
  const progress = await readProgress(app.store.db, player.id);
  const picked = asked && isOpen(progress, asked) ? asked : suggestLevel(progress);
  const current = await app.sessions.find("key", sessionKey(request, picked));
  const blocks = mapView({
    t,
    art: await chooseArt(request, app),
    games: app.games,
    owner: player.id,
    options: await withStyle(request, app, options),
    progress,
    picked,
    isUnderWay: current !== undefined && isUnderWay(app, current),
    isInServer: guildId !== null,
  });
  return showOn(request.target(true), blocks);
}

/** A screen reader cannot follow lights, so a player with plain boards gets the strip by default. */
async function withStyle({ player }: Request, { store }: App, options: Options): Promise<Options> {
  const { plain } = await readPreferences(store.db, player.id);
  return plain ? { style: "strip", ...options } : options;
}

function isUnderWay({ games }: App, { game, state, result }: Session): boolean {
  return !result && games.some((it) => it.id === game && it.progress(state).started);
}

function skip({ player }: Request, { store, clock }: App, level: JourneyLevel): Promise<void> {
  return store.transact(async (db) => {
    if (canSkip(await readProgress(db, player.id), level))
      await putStars(db, { player: player.id, level: level.id, stars: 0, at: clock.now() });
  });
}

/** Deals a level afresh, or continues the player's unfinished game of it. */
async function startLevel(
  request: Request,
  app: App,
  level: JourneyLevel,
  given: Options,
  target: ReplyTarget,
  skipTitleScreen: boolean,
): Promise<Reply | undefined> {
  const game = app.games.find(({ id }) => id === level.game);
  if (!game) return undefined;
  const options = { ...(await withStyle(request, app, given)), level: level.id };
  const setup = { options, slot: JOURNEY, seats: 1, skipTitleScreen, level } as const;
  const draft: Draft = {
    game: game.id,
    mode: JOURNEY,
    data: {},
    key: sessionKey(request, level),
    players: [request.player],
    options,
    home: request.scope,
  };
  const isDoubleTap = ({ board, recent }: Session): boolean =>
    request.message !== undefined &&
    board.messageId === request.message.id &&
    request.at - timeOfId(recent[0] ?? "") < DOUBLE_TAP_MS;
  const first = game.deal({ ...setup, random: newRandom() });
  const started = await app.sessions.start(draft, first, target, {
    replace: (current) =>
      isUnderWay(app, current) || isDoubleTap(current) ? undefined : { type: "quit" },
  });
  if (started.type !== "conflict") return replyFor(request, started, target, game.id);
  if (isDoubleTap(started.current)) return { type: "acknowledge" };
  const resumed = await app.sessions.dispatch(started.current.id, { type: "resume" }, target);
  return replyFor(request, resumed, target, game.id);
}
