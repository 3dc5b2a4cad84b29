import { z } from "zod";
import { bestDailyBefore, dailyDays } from "../../adapters/store/dailies.ts";
import { placeOf } from "../../adapters/store/rankings.ts";
import { recordResult } from "../../adapters/store/results.ts";
import type { Db } from "../../adapters/store/schema.ts";
import type { Mode } from "../../engine/mode.ts";
import type { Session } from "../../engine/session.ts";
import type { Game } from "../../games/game.ts";
import type { Result } from "../../games/rules.ts";
import { streakOf } from "../../lib/calendar.ts";
import { row } from "../../ui/blocks.ts";
import { msg } from "../../ui/translator.ts";
import { viewContext } from "../boards/links.ts";
import { beats, RESULT, resultRow } from "../results/result.ts";
import type { Standing } from "../results/standing.ts";
import { STANDING, standingBlocks } from "../results/standing.ts";
import { DAILY } from "./keys.ts";
import { shareButton } from "./views.ts";

const DAILY_DATA = z.object({ day: z.string(), standing: STANDING.optional() });

export type DailyData = z.infer<typeof DAILY_DATA>;
export type DailySession = Session<DailyData, unknown, Result>;

export const isDaily = (session: Session): session is DailySession => session.mode === DAILY;

/** One attempt at the deal that everyone gets that day. It is silent, or its notes would spoil it. */
export const dailyMode: Mode<DailySession, Db> = {
  id: DAILY,
  schema: z.object({ data: DAILY_DATA, state: z.unknown(), result: RESULT.optional() }),
  rules: (_, { game }) => game,

  onCommit: ({ game, after, step: { result }, now }) =>
    result &&
    (async (db) => ({ ...after.data, standing: await record(db, game, after, result, now) })),

  render(session, game, board) {
    const { t } = board;
    const { day, standing } = session.data;
    const blocks = game.view(session.state, viewContext(session, "daily", board));
    if (!session.result) return blocks;
    return [
      ...blocks,
      ...standingBlocks(t, standing, {
        record: "standing.dailyRecord",
        rank: "standing.rankHere",
        summary: ({ streak = 0 }) => msg("standing.daily", { day, streak }),
      }),
      row(shareButton(t, game, day)),
    ];
  },
};

async function record(
  db: Db,
  game: Game,
  { id, home, players: [player], board, data: { day } }: DailySession,
  result: Result,
  at: number,
): Promise<Standing> {
  const row = resultRow(game, result, { id, scope: home, slot: "daily", player, at, day });
  await recordResult(db, row);
  const table = board.guildId && { scope: board.guildId, game: game.id, variant: row.variant, day };
  const place = table ? await placeOf(db, table, player.id) : undefined;
  return {
    rank: place?.rank,
    isRecord: place?.rank === 1 && beats(row, null),
    isPersonalBest: beats(row, await bestDailyBefore(db, row, day)),
    streak: streakOf(await dailyDays(db, player.id, day), day),
  };
}
