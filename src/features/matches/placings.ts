import { recordResult } from "../../adapters/store/results.ts";
import type { Db } from "../../adapters/store/schema.ts";
import { childId } from "../../engine/session.ts";
import type { Best, Game } from "../../games/game.ts";
import { sortKey } from "../../games/game.ts";
import { dmScope } from "../../lib/scope.ts";
import type { Match, MatchEnding, MatchSession, Seat } from "./match.ts";
import { DUEL, variantOf } from "./match.ts";

/** Ends a match as it stands. */
export function settle(match: Match, best: Best): MatchEnding {
  const isAhead = (one: Seat, other: Seat): boolean =>
    classOf(one) === 0 && classOf(other) === 0
      ? sortKey(best, one.score) < sortKey(best, other.score)
      : classOf(one) < classOf(other);
  const places = match.seats.map(
    (seat) => 1 + match.seats.filter((other) => isAhead(other, seat)).length,
  );
  return { state: match, result: { places } };
}

/** A lower class always places higher. Scores are compared only within class 0. */
function classOf({ out, idle, failed }: Seat): number {
  if (out) return 3;
  if (idle) return 2;
  return failed ? 1 : 0;
}

export function outcomeAt(places: readonly number[], seat: number): "won" | "drawn" | "lost" {
  if (places[seat] !== 1) return "lost";
  return places.filter((place) => place === 1).length === 1 ? "won" : "drawn";
}

/** Writes one result for each player, under the id of their seat. A match sets no best. */
export async function recordPlacings(
  db: Db,
  game: Game,
  session: MatchSession,
  places: readonly number[],
  at: number,
): Promise<void> {
  const variant = variantOf(game, session);
  for (const [seat, player] of session.players.entries()) {
    await recordResult(db, {
      id: childId(session.id, seat),
      scope: session.board.guildId ?? dmScope(player.id),
      game: game.id,
      variant,
      slot: DUEL,
      player: player.id,
      name: player.name,
      outcome: outcomeAt(places, seat),
      score: session.state.seats[seat]?.score ?? 0,
      sort: null,
      at,
      day: null,
      picture: "",
    });
  }
}
