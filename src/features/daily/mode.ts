import { z } from "zod";
import type { Db } from "../../db/schema.ts";
import type { Mode } from "../../engine/mode.ts";
import type { Session } from "../../engine/session.ts";
import type { Game } from "../../games/game.ts";
import type { Result } from "../../games/rules.ts";
import { viewContext } from "../boards/links.ts";
import { bestDaily, dailyResults } from "../results/history.ts";
import { findPlace } from "../results/ranks.ts";
import { dailyPeriod, RESULT, resultRow } from "../results/record.ts";
import type { Standing } from "../results/standing.ts";
import { findMilestones, STANDING } from "../results/standing.ts";
import { reviewButtons } from "../review/links.ts";
import { keepReplay } from "../review/replays.ts";
import { DAILY } from "./keys.ts";
import { addAttempt, percentBeaten, recordDaily } from "./queries.ts";
import { dailyStreak } from "./streaks.ts";
import { dailyFooter, notSpent } from "./views.ts";

const DAILY_DATA = z.object({
  day: z.string(),
  /** The hash of the attempt, until the first move spends it. */
  unspent: z.string().optional(),
  standing: STANDING.optional(),
});

export type DailyData = z.infer<typeof DAILY_DATA>;
export type DailySession = Session<DailyData, unknown, Result>;

export const isDaily = (session: Session): session is DailySession => session.mode === DAILY;

/** One attempt at the deal that everyone gets that day. It is silent, or its notes would spoil it. */
export const dailyMode: Mode<DailySession> = {
  id: DAILY,
  schema: z.object({ data: DAILY_DATA, state: z.unknown(), result: RESULT.optional() }),
  rules: (_, { game }) => game,

  nextData: ({ data }, step, _context, cause) =>
    cause === "move" && step.result?.outcome !== "quit" ? { day: data.day } : data,

  onCommit({ game, before, after, step: { result }, now }) {
    const { day, unspent } = before.data;
    if (after.data.unspent || (!unspent && !result)) return undefined;
    return async (db) => {
      if (unspent) await addAttempt(db, day, unspent);
      return { ...after.data, standing: result && (await record(db, game, after, result, now)) };
    };
  },

  render(session, game, board) {
    const { t } = board;
    const { unspent } = session.data;
    if (session.result && unspent) return notSpent(t, game, session.options.style);
    const blocks = game.view(session.state, viewContext(session, "daily", board));
    if (!session.result) return blocks;
    return [
      ...blocks,
      ...dailyFooter(game, session.result, session.data, board, reviewButtons(t, game, session)),
    ];
  },
};

async function record(
  db: Db,
  game: Game,
  session: DailySession,
  result: Result,
  at: number,
): Promise<Standing> {
  const {
    id,
    home,
    players: [player],
    board,
    data: { day },
  } = session;
  const row = resultRow(game, result, { id, scope: home, slot: "daily", player, at, day });
  const before = await bestDaily(db, { player: player.id, game: game.id, variant: row.variant });
  const table = board.guildId
    ? { scope: board.guildId, game: game.id, variant: row.variant, ...dailyPeriod(day) }
    : undefined;
  const milestones = await findMilestones(db, game, row, table, before?.sort);
  await recordDaily(db, row);
  await keepReplay(db, session, row);
  const place = table && (await findPlace(db, table, player.id));
  const streak = await dailyStreak(db, player.id, at);
  return {
    ...milestones,
    rank: place?.rank,
    streak: streak.days,
    bestStreak: streak.best,
    betterThan: await percentBeaten(db, row),
    played: (await dailyResults(db, player.id, day)).map((it) => it.game),
  };
}
