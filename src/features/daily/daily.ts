import type { Request } from "../../discord/request.ts";
import type { ReplyTarget } from "../../engine/ports.ts";
import type { Draft, Session } from "../../engine/session.ts";
import type { StartOutcome } from "../../engine/sessions.ts";
import type { Game } from "../../games/game.ts";
import { addDays, oldestLiveDay } from "../../lib/calendar.ts";
import { type Reply, tell } from "../../ui/reply.ts";
import type { App } from "../app.ts";
import { replyFor, showOn } from "../boards/replies.ts";
import { readWeekScore, stillCounts } from "../league/standings.ts";
import { dailyResults } from "../results/history.ts";
import { rememberName } from "../results/members.ts";
import { chooseArt, withOwnLook } from "../settings/preferences.ts";
import { serverDay } from "../settings/server-settings.ts";
import { DAILY } from "./buttons.ts";
import { type DailyData, isDaily } from "./mode.ts";
import { addAttempt, addVisit, hasAttempt } from "./queries.ts";
import { attemptHash, type Daily, dealDaily, ensureDailies } from "./setups.ts";
import { dailyStreak, moveHome, todayFor } from "./streaks.ts";
import {
  alreadyPlayed,
  type DailyEntry,
  overview,
  pastOverview,
  type Today,
  yesterdaysOffer,
} from "./views.ts";

/** As many as one select can list. */
const PAST_DAYS = 25;
/** Takes the place of a date in a session's key, so a player has one past daily of each game. */
const PRACTICE = "practice";

const sessionKey = (game: Game, player: string, day: string): string =>
  `${DAILY}:${game.id}:${player}:${day}`;

export async function readToday(request: Request, app: App): Promise<Today> {
  const { sessions, store, clock, secret } = app;
  const { player, guildId } = request;
  const today = await todayFor(store.db, request, clock.now());
  const { day } = today;
  const results = await dailyResults(store.db, player.id, day);
  const readEntry = async ({ game, ...daily }: Daily): Promise<DailyEntry> => ({
    game,
    ...daily,
    result: results.find((it) => it.game === game.id),
    isAttempted: await hasAttempt(store.db, day, attemptHash(secret, game, player.id, day)),
    isLive: (await sessions.find("key", sessionKey(game, player.id, day))) !== undefined,
  });
  const whose = { player: player.id, ...(guildId && { scope: guildId }) };
  return {
    ...today,
    entries: await Promise.all((await ensureDailies(app, day)).map(readEntry)),
    streak: await dailyStreak(store.db, player.id, clock.now()),
    weekStars: (await readWeekScore(store.db, whose, day)).stars,
  };
}

export async function showToday(request: Request, app: App, style?: string): Promise<Reply> {
  await noteVisit(request, app);
  const [art, today] = await Promise.all([chooseArt(request, app), readToday(request, app)]);
  const blocks = overview(request.t, art, today, { style, hasLeague: request.guildId !== null });
  return showOn(request.target(true), blocks);
}

/** Deals today's game, continues it, or says that it has been played. */
export async function playDaily(
  request: Request,
  app: App,
  game: Game,
  style?: string,
): Promise<Reply> {
  const { sessions, store, clock, secret } = app;
  const { t, player, guildId, scope } = request;
  await noteVisit(request, app);
  const today = await todayFor(store.db, request, clock.now());
  const { day } = today;
  const target = await withOwnLook(request, store.db, request.target(true));
  const [key, hash] = [sessionKey(game, player.id, day), attemptHash(secret, game, player.id, day)];
  // The attempt is read first, so that a game which starts meanwhile is found and not refused.
  const isAttempted = await hasAttempt(store.db, day, hash);
  if (isAttempted && !(await sessions.find("key", key))) {
    const result = (await dailyResults(store.db, player.id, day)).find((it) => it.game === game.id);
    return showOn(target, alreadyPlayed(t, game, today, result));
  }
  // A private board is easily lost, and midnight must not take away the way back to it.
  const yesterday = addDays(day, -1);
  const earlier =
    isAttempted || request.message
      ? undefined
      : await sessions.find("key", sessionKey(game, player.id, yesterday));
  if (earlier && hasBegun(game, earlier)) {
    const counts = await stillCounts(store.db, scope, yesterday, clock.now());
    return showOn(target, yesterdaysOffer(t, game, earlier, { counts, style }));
  }

  const first = await dealDaily(app, game, day, style);
  // A deal that plays frames or runs a clock has shown something before any move.
  const isSpentAtOnce = first.frames !== undefined || first.timeoutMs !== undefined;
  const draft: Draft<DailyData> = {
    game: game.id,
    mode: DAILY,
    data: { day, unspent: isSpentAtOnce ? undefined : hash },
    key,
    players: [player],
    options: style ? { style } : {},
    home: scope,
  };
  const started = await sessions.start(draft, first, target, {
    // Until it has begun, the same deal may be had in the other style.
    replace: (current) => (style && !hasBegun(game, current) ? { type: "quit" } : undefined),
    async write(db) {
      if (isSpentAtOnce) await addAttempt(db, day, hash);
      if (guildId) await moveHome(db, { player: player.id, scope: guildId, day }, clock.now());
    },
  });
  return showStarted(request, app, game, started, target);
}

/** The dailies of a date that has ended everywhere. By default, that is the latest such date. */
export async function showPast(request: Request, app: App, asked?: string): Promise<Reply> {
  const days = listPastDays(app.clock.now());
  const day = days.find((it) => it === asked) ?? (days[0] as string);
  const results = await dailyResults(app.store.db, request.player.id, day);
  const entries = (await ensureDailies(app, day)).map((daily) => ({
    ...daily,
    result: results.find((it) => it.game === daily.game.id),
  }));
  const blocks = pastOverview(request.t, await chooseArt(request, app), { day, days, entries });
  return showOn(request.target(true), blocks);
}

/** Deals a past daily, or continues it. It uses no attempt, and leaves no result. */
export async function practiseDaily(
  request: Request,
  app: App,
  game: Game,
  day: string,
): Promise<Reply> {
  const { t, player, scope } = request;
  if (!listPastDays(app.clock.now()).includes(day))
    return tell(t("daily.past.notOffered", { count: PAST_DAYS }));
  const target = await withOwnLook(request, app.store.db, request.target(true));
  const draft: Draft<DailyData> = {
    game: game.id,
    mode: DAILY,
    data: { day, isPractice: true },
    key: sessionKey(game, player.id, PRACTICE),
    players: [player],
    options: {},
    home: scope,
  };
  // No command leads here with a style, and a screen reader cannot follow lights.
  const style = target.look?.plain ? "strip" : undefined;
  const first = await dealDaily(app, game, day, style);
  const started = await app.sessions.start(draft, first, target, {
    replace: (current) =>
      isDaily(current) && current.data.day === day ? undefined : { type: "quit" },
  });
  return showStarted(request, app, game, started, target);
}

/** Today's results of this player will count in the server that the request came from. */
async function noteVisit(request: Request, { store, clock, serverTasks }: App): Promise<void> {
  const { guildId, player } = request;
  if (guildId === null) return;
  const hasBroughtResults = await store.transact(async (db) => {
    await rememberName(db, request);
    return addVisit(db, await serverDay(db, guildId, clock.now()), guildId, player.id);
  });
  if (hasBroughtResults) serverTasks.wake();
}

async function showStarted(
  request: Request,
  { sessions }: App,
  game: Game,
  started: StartOutcome,
  target: ReplyTarget,
): Promise<Reply> {
  const outcome =
    started.type === "conflict"
      ? await sessions.dispatch(started.current.id, { type: "resume" }, target)
      : started;
  return replyFor(request, outcome, target, game.id);
}

function hasBegun(game: Game, session: Session): boolean {
  return isDaily(session) && !session.data.unspent && game.progress(session.state).started;
}

/** The latest comes first. */
function listPastDays(now: number): string[] {
  return Array.from({ length: PAST_DAYS }, (_, index) => addDays(oldestLiveDay(now), -1 - index));
}
