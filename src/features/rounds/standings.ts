import * as z from "zod";
import { type Best, sortKey } from "../../games/game.ts";

/** How one player stands among others. Placings come from this alone. */
export const SEAT_STANDING = z.object({
  score: z.number(),
  finished: z.boolean().optional(),
  /** The player has finished without winning, as after a wrong colour. */
  knockedOut: z.boolean().optional(),
  /** The player has no score to compare, as after a lost game of Memory. */
  failed: z.boolean().optional(),
  /** The player has not played: they made no move, or gave up with nothing scored. */
  idle: z.boolean().optional(),
  out: z.enum(["forfeit", "timeout", "left"]).optional(),
  /** How far the player has come in a game of fixed length. */
  completed: z.object({ done: z.number(), of: z.number() }).optional(),
  /** How long a win took, where time splits ties. */
  ms: z.number().optional(),
});

export type SeatStanding = z.infer<typeof SEAT_STANDING>;

/** A seat's place among these, from 1. Equal seats share a place. */
export function findPlace(seats: readonly SeatStanding[], seat: SeatStanding, best: Best): number {
  return 1 + seats.filter((other) => compare(other, seat, best) < 0).length;
}

export function listPlaces(seats: readonly SeatStanding[], best: Best): number[] {
  return seats.map((seat) => findPlace(seats, seat, best));
}

function compare(one: SeatStanding, other: SeatStanding, best: Best): number {
  const tier = findTier(one);
  if (tier !== findTier(other)) return tier - findTier(other);
  if (tier === SCORED)
    return sortKey(best, one.score) - sortKey(best, other.score) || (one.ms ?? 0) - (other.ms ?? 0);
  return tier === FAILED ? (other.completed?.done ?? 0) - (one.completed?.done ?? 0) : 0;
}

// A lower tier always places higher.
const [SCORED, FAILED, IDLE, OUT] = [0, 1, 2, 3];

function findTier({ out, idle, failed }: SeatStanding): number {
  if (out) return OUT;
  if (idle) return IDLE;
  return failed ? FAILED : SCORED;
}

export const areAllDone = (seats: readonly SeatStanding[]): boolean =>
  seats.every(({ finished, out }) => finished || out);
