import type { Db } from "../../db/schema.ts";
import { childId, type Session } from "../../engine/session.ts";
import type { Game, Slot } from "../../games/game.ts";
import { dmScope } from "../../lib/scope.ts";
import { RESULT } from "../results/record.ts";
import { type Filed, keepReplay } from "../review/replays.ts";
import { DUEL, hasLeaver, type MatchSession } from "./match.ts";

/** Keeps the replay of one player's own board, finished or not. */
export function keepBoardReplay(
  db: Db,
  game: Game,
  board: Session,
  at: number,
  slot: Slot = DUEL,
): Promise<void> {
  const { score, variant } = RESULT.safeParse(board.result).data ?? game.progress(board.state);
  return keepReplay(db, board, { ...filing(board, board.players[0].id, at), slot, score, variant });
}

/** Keeps what a match's end cuts short: its shared board, or the boards that are still in play. */
export async function keepMatchReplays(
  db: Db,
  game: Game,
  match: MatchSession,
  boards: readonly Session[],
  at: number,
): Promise<void> {
  for (const board of boards) if (!board.result) await keepBoardReplay(db, game, board, at);
  // A shared board would go on showing the moves of a player who is deleting their data.
  if (!match.recording || hasLeaver(match.state)) return;
  const { variant } = game.progress(match.state.board);
  for (const [seat, { id }] of match.players.entries()) {
    const filed = { ...filing(match, id, at), variant, score: match.state.seats[seat]?.score ?? 0 };
    await keepReplay(db, { ...match, id: childId(match.id, seat) }, filed, seat);
  }
}

function filing(
  { game, board }: Session,
  player: string,
  at: number,
): Omit<Filed, "score" | "variant"> {
  return { scope: board.guildId ?? dmScope(player), game, slot: DUEL, day: null, player, at };
}
