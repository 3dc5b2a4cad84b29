import type { Db } from "../../db/schema.ts";
import { childId } from "../../engine/session.ts";
import type { Best, Game } from "../../games/game.ts";
import { sortKey } from "../../games/game.ts";
import { dmScope } from "../../lib/scope.ts";
import { recordResult } from "../results/record.ts";
import type { Match, MatchEnding, MatchSession, SeatStanding } from "./match.ts";
import { DUEL, variantOf } from "./match.ts";

/** Ends a match as it stands. */
export function settle(match: Match, best: Best): MatchEnding {
  return { state: match, result: { places: placesOf(match.seats, best) } };
}

/** Each seat's place, from 1. Equal seats share a place. */
export function placesOf(seats: readonly SeatStanding[], best: Best): number[] {
  return seats.map((seat) => 1 + seats.filter((other) => compare(other, seat, best) < 0).length);
}

function compare(one: SeatStanding, other: SeatStanding, best: Best): number {
  if (classOf(one) !== classOf(other)) return classOf(one) - classOf(other);
  if (classOf(one) === SCORED)
    return sortKey(best, one.score) - sortKey(best, other.score) || (one.ms ?? 0) - (other.ms ?? 0);
  return classOf(one) === FAILED ? (other.completed?.done ?? 0) - (one.completed?.done ?? 0) : 0;
}

// A lower class always places higher.
const [SCORED, FAILED, IDLE, OUT] = [0, 1, 2, 3];

function classOf({ out, idle, failed }: SeatStanding): number {
  if (out) return OUT;
  if (idle) return IDLE;
  return failed ? FAILED : SCORED;
}

export const hasScored = (seat: SeatStanding): boolean => classOf(seat) === SCORED;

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
      stars: null,
      picture: "",
    });
  }
}
