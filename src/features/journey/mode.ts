import * as z from "zod";
import type { Db } from "../../db/schema.ts";
import type { Mode } from "../../engine/mode.ts";
import type { Session } from "../../engine/session.ts";
import type { Game } from "../../games/game.ts";
import { isUntouched, type Result } from "../../games/rules.ts";
import { viewContext } from "../boards/links.ts";
import { addTopLine } from "../daily/views.ts";
import { JOURNEY } from "../results/leaderboards.ts";
import { RESULT, recordResult, resultRow } from "../results/record.ts";
import { keepReplay } from "../review/replays.ts";
import { findLevel } from "./levels.ts";
import { canSkip, countStars, isOpen, publishTotal, putStars, readProgress } from "./progress.ts";
import { levelCaption, levelFooter, STANDING, type Standing } from "./views.ts";

const JOURNEY_DATA = z.object({ standing: STANDING.optional() });

type JourneySession = Session<z.infer<typeof JOURNEY_DATA>, unknown, Result>;

/** One player at one level, whose id is in the session's options. */
export const journeyMode: Mode<JourneySession> = {
  id: JOURNEY,
  schema: z.object({ data: JOURNEY_DATA, state: z.unknown(), result: RESULT.optional() }),
  isAudible: ({ options }) => options.sound !== "false",

  onCommit: ({ game, after, step: { result }, now }) =>
    result && (async (db) => ({ standing: await finish(db, game, after, result, now) })),

  render(session, game, board) {
    const { result, data, options } = session;
    const blocks = game.view(session.state, viewContext(session, JOURNEY, board));
    if (result) return [...blocks, ...levelFooter(session, game, result, data.standing, board)];
    return addTopLine(blocks, levelCaption(board.t, findLevel(options.level)));
  },
};

async function finish(
  db: Db,
  game: Game,
  session: JourneySession,
  result: Result,
  at: number,
): Promise<Standing | undefined> {
  const { id, home, players, board, options } = session;
  const [player] = players;
  if (!isUntouched(result)) {
    const row = resultRow(game, result, { id, scope: home, slot: JOURNEY, player, at });
    await recordResult(db, row);
    await keepReplay(db, session, row);
  }
  const level = findLevel(options.level);
  const before = await readProgress(db, player.id);
  if (!level || !isOpen(before, level)) return undefined;

  const { stars = 0 } = result;
  if (stars > 0) await putStars(db, { player: player.id, level: level.id, stars, at });
  const after = await readProgress(db, player.id);
  const total = countStars(after);
  // A game that is closed for being idle must not undo a manager's removal.
  if (result.outcome !== "quit") await publishTotal(db, player, board.guildId, total, at);
  return { before: before.get(level.id) ?? 0, total, isHeldUp: canSkip(after, level) };
}
