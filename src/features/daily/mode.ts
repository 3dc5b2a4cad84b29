import * as z from "zod";
import type { Db } from "../../db/schema.ts";
import type { Mode } from "../../engine/mode.ts";
import type { Session } from "../../engine/session.ts";
import type { Game } from "../../games/game.ts";
import { LEVEL_VARIANT, MAX_STARS } from "../../games/level.ts";
import type { Result } from "../../games/rules.ts";
import type { App } from "../app.ts";
import { viewContext } from "../boards/links.ts";
import { findMedal } from "../league/rules.ts";
import { readWeekScore, stillCounts } from "../league/standings.ts";
import { bestDaily, dailyResults } from "../results/history.ts";
import { findPlace, playersAhead } from "../results/ranks.ts";
import { beats, RESULT, resultRow } from "../results/record.ts";
import type { ResultRow } from "../results/tables.ts";
import { reviewButtons } from "../review/links.ts";
import { keepReplay } from "../review/replays.ts";
import { DAILY } from "./buttons.ts";
import { addAttempt, dailyTable, hasEarnedStars, percentBeaten, recordDaily } from "./queries.ts";
import { awardStars, findSetup } from "./setups.ts";
import { dailyStreak } from "./streaks.ts";
import {
  addTopLine,
  dailyFooter,
  notSpent,
  practiceFooter,
  STANDING,
  type Standing,
} from "./views.ts";

const DAILY_DATA = z.object({
  day: z.string(),
  /** The hash of the attempt, until the first move spends it. */
  unspent: z.string().optional(),
  /** It is a past date's daily, which counts for nothing. */
  isPractice: z.boolean().optional(),
  standing: STANDING.optional(),
});

export type DailyData = z.infer<typeof DAILY_DATA>;
export type DailySession = Session<DailyData, unknown, Result>;

export const isDaily = (session: Session): session is DailySession => session.mode === DAILY;

/** One attempt at the deal that everyone gets that day. It is silent, or its notes would spoil it. */
export const dailyMode: Mode<DailySession> = {
  id: DAILY,
  schema: z.object({ data: DAILY_DATA, state: z.unknown(), result: RESULT.optional() }),
  // The server's post shows a finished daily without delay.
  effects: ({ after }) =>
    after.result ? [{ type: "call", run: (app: App) => app.serverTasks.wake() }] : [],

  nextData: ({ data }, step, _context, cause) =>
    data.unspent && cause === "move" && step.result?.outcome !== "quit" ? { day: data.day } : data,

  onCommit({ game, before, after, step: { result }, now }) {
    const { day, unspent } = before.data;
    if (after.data.unspent || (!unspent && !result)) return undefined;
    return async (db) => {
      if (unspent) await addAttempt(db, day, unspent);
      return { ...after.data, standing: result && (await finish(db, game, after, result, now)) };
    };
  },

  render(session, game, board) {
    const { t } = board;
    const { result, data } = session;
    if (result && data.unspent) return notSpent(t, game, session.options.style);
    const blocks = game.view(session.state, viewContext(session, "daily", board));
    if (result) {
      const footer = data.isPractice ? practiceFooter : dailyFooter;
      const ending = { ...data, style: session.options.style };
      return [...blocks, ...footer(game, result, ending, board, reviewButtons(t, game, session))];
    }
    if (data.isPractice)
      return addTopLine(blocks, `-# ${t("daily.past.board", { day: t.day(data.day) })}`);
    // The line stays after the first move, or the buttons would shift under the thumb.
    return addTopLine(blocks, `**${t("daily.oneAttempt")}**`);
  },
};

async function finish(
  db: Db,
  game: Game,
  session: DailySession,
  result: Result,
  at: number,
): Promise<Standing | undefined> {
  const { id, home, players, board, data } = session;
  const { day } = data;
  const filed = resultRow(game, result, {
    id,
    scope: home,
    slot: "daily",
    player: players[0],
    at,
    day,
  });
  if (data.isPractice) {
    // Lists of recent games must not pass it off as the one attempt at a daily.
    await keepReplay(db, session, { ...filed, slot: "solo", day: null });
    return undefined;
  }
  await keepReplay(db, session, filed);
  const stars = awardStars(game, await findSetup(db, game, day), filed);
  return record(db, { ...filed, day, stars }, board.guildId);
}

/** Stores a result, and says where it leaves its player in the server that shows the board. */
async function record(
  db: Db,
  row: ResultRow & { day: string; stars: number },
  guildId: string | null,
): Promise<Standing> {
  const { player, game, variant, day, stars, at } = row;
  const whose = { player, ...(guildId && { scope: guildId }) };
  const before = await readWeekScore(db, whose, day);
  // Each date has a level of its own, so their scores cannot be compared.
  const best =
    variant === LEVEL_VARIANT ? undefined : await bestDaily(db, { player, game, variant });
  const isFirstFullMarks = stars === MAX_STARS && !(await hasEarnedStars(db, player, stars));
  await recordDaily(db, row);

  const week = await readWeekScore(db, whose, day);
  const table = guildId === null ? undefined : dailyTable(guildId, game, day);
  return {
    stars,
    isLate: !(await stillCounts(db, guildId ?? row.scope, day, at)),
    weekStars: week.stars,
    isCapped: week.stars - before.stars < week.total - before.total,
    isNewMedal: findMedal(week.stars) !== findMedal(before.stars),
    isFirstFullMarks,
    isPersonalBest: best !== undefined && beats(row, best.sort),
    rank: table && (await findPlace(db, table, player))?.rank,
    players: table && (await playersAhead(db, table)),
    betterThan: await percentBeaten(db, row),
    streak: (await dailyStreak(db, player, at)).days,
    played: (await dailyResults(db, player, day)).map((it) => it.game),
  };
}
