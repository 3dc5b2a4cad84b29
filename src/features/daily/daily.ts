import type { ResultRow } from "../../db/schema.ts";
import type { Store } from "../../db/store.ts";
import type { Request } from "../../discord/request.ts";
import type { Draft, Session } from "../../engine/session.ts";
import type { Game, Options, Player } from "../../games/game.ts";
import { addDays } from "../../lib/calendar.ts";
import { privateMessage, type Reply } from "../../ui/reply.ts";
import type { App } from "../app.ts";
import { replyFor, showOn } from "../boards/replies.ts";
import { dailyResults } from "../results/history.ts";
import { rememberName } from "../results/members.ts";
import { chooseArt, withOwnLook } from "../settings/look.ts";
import { serverDay } from "../settings/server-settings.ts";
import { attemptHash, DAILY, dailyKey, dealOf } from "./keys.ts";
import { type DailyData, isDaily } from "./mode.ts";
import { addAttempt, addVisit, hasAttempt } from "./queries.ts";
import { dailyStreak, moveHome, todayFor } from "./streaks.ts";
import { alreadyPlayed, type DailyEntry, overview, type Today, yesterdaysOffer } from "./views.ts";

/** Today's results of this player will show in the server that the request came from. */
export async function noteVisit(request: Request, { store, clock }: App): Promise<void> {
  const { guildId, player } = request;
  if (guildId === null) return;
  await store.transact(async (db) => {
    await rememberName(db, request);
    await addVisit(db, await serverDay(db, guildId, clock.now()), guildId, player.id);
  });
}

export async function readToday(
  request: Request,
  { games, sessions, store, clock, secret }: App,
): Promise<Today> {
  const { player } = request;
  const today = await todayFor(store.db, request, clock.now());
  const { day } = today;
  const results = await dailyResults(store.db, player.id, day);
  const readEntry = async (game: Game): Promise<DailyEntry> => ({
    game,
    result: results.find((it) => it.game === game.id),
    isAttempted: await hasAttempt(store.db, day, attemptHash(secret, game, player.id, day)),
    isLive: (await sessions.find("key", dailyKey(game, player.id, day))) !== undefined,
  });
  const streak = await dailyStreak(store.db, player.id, clock.now());
  return { ...today, entries: await Promise.all(games.map(readEntry)), streak };
}

export async function showToday(request: Request, app: App, style?: string): Promise<Reply> {
  const [art, today] = await Promise.all([chooseArt(request, app), readToday(request, app)]);
  return privateMessage(overview(request.t, art, today, style));
}

/** Deals today's game, continues it, or says that it has been played. */
export async function playDaily(
  request: Request,
  { sessions, store, clock, secret, firstNewDate }: App,
  game: Game,
  style?: string,
): Promise<Reply> {
  const { t, player, guildId } = request;
  const today = await todayFor(store.db, request, clock.now());
  const { day } = today;
  const target = await withOwnLook(request, store.db, request.target(true));
  const [key, hash] = [dailyKey(game, player.id, day), attemptHash(secret, game, player.id, day)];
  // The attempt is read first, so that a game which starts meanwhile is found and not refused.
  const isAttempted = await hasAttempt(store.db, day, hash);
  if (isAttempted && !(await sessions.find("key", key))) {
    return showOn(
      target,
      alreadyPlayed(t, game, today, await findResult(store, game, player, day)),
    );
  }
  // A private board is easily lost, and midnight must not take away the way back to it.
  const yesterdaysKey = dailyKey(game, player.id, addDays(day, -1));
  const earlier =
    isAttempted || request.message ? undefined : await sessions.find("key", yesterdaysKey);
  if (earlier && hasBegun(game, earlier))
    return showOn(target, yesterdaysOffer(t, game, earlier, style));

  const options: Options = style ? { style } : {};
  const first = game.deal({
    random: dealOf(secret, game, day),
    options,
    slot: "daily",
    seats: 1,
    skipTitleScreen: false,
    isFair: day >= firstNewDate,
  });
  // A deal that plays frames or runs a clock has shown something before any move.
  const isSpentAtOnce = first.frames !== undefined || first.timeoutMs !== undefined;
  const draft: Draft<DailyData> = {
    game: game.id,
    mode: DAILY,
    data: { day, unspent: isSpentAtOnce ? undefined : hash },
    key,
    players: [player],
    options,
    home: request.scope,
  };
  const started = await sessions.start(draft, first, target, {
    // Until it has begun, the same deal may be had in the other style.
    replace: (current) => (style && !hasBegun(game, current) ? { type: "quit" } : undefined),
    async write(db) {
      if (isSpentAtOnce) await addAttempt(db, day, hash);
      if (guildId) await moveHome(db, { player: player.id, scope: guildId, day }, clock.now());
    },
  });
  const outcome =
    started.type === "conflict"
      ? await sessions.dispatch(started.current.id, { type: "resume" }, target)
      : started;
  return replyFor(request, outcome, target, game.id);
}

function hasBegun(game: Game, session: Session): boolean {
  return isDaily(session) && !session.data.unspent && game.progress(session.state).started;
}

async function findResult(
  store: Store,
  game: Game,
  player: Player,
  day: string,
): Promise<ResultRow | undefined> {
  return (await dailyResults(store.db, player.id, day)).find((result) => result.game === game.id);
}
