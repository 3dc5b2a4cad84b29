import { z } from "zod";
import type { SessionEvent } from "../../engine/events.ts";
import type { Session } from "../../engine/session.ts";
import type { Game, Options } from "../../games/game.ts";
import type { Ending, Reaction, Step } from "../../games/rules.ts";
import { MINUTE } from "../../lib/clock.ts";

/** Names a match in buttons and metrics, and is the slot of its results. */
export const DUEL = "duel";
/** The seat of the player who made the challenge. */
export const HOST = 0;

/** How one player stands. Placings come from this alone. */
export const SEAT_STANDING = z.object({
  score: z.number(),
  finished: z.boolean().optional(),
  /** The player has no score to compare, as after a lost game of Memory. */
  failed: z.boolean().optional(),
  /** The player never made a move, in a game where doing nothing would give the best score. */
  idle: z.boolean().optional(),
  out: z.enum(["forfeit", "timeout", "left"]).optional(),
  /** In a party: how far the player has come, and how long a win took where time splits ties. */
  completed: z.object({ done: z.number(), of: z.number() }).optional(),
  ms: z.number().optional(),
});

const SEAT = SEAT_STANDING.extend({
  accepted: z.boolean(),
  /** In a race, the player is waiting for their board. */
  ready: z.boolean().optional(),
});

const MATCH = z.object({
  /** The lobby is "invited", and in a race "ready" too. A finished match keeps its last phase. */
  phase: z.enum(["invited", "ready", "playing"]),
  /** Every player gets the deal that comes from this. */
  random: z.array(z.number()).readonly(),
  /** When the invitation lapses, by Discord's clock. */
  lapsesAt: z.number(),
  /** In a race, the scores are copied from the players' own boards at each event. */
  seats: z.array(SEAT).readonly(),
  /** In turns: the game's state, and the time limit that its last step asked for. */
  board: z.unknown().optional(),
  boardTimeoutMs: z.number().optional(),
  /** In turns: the turn's clock was lost, and has begun again. */
  interrupted: z.boolean().optional(),
});

const MATCH_END = z.union([
  /** Each seat's place, from 1. Equal seats share a place. */
  z.object({ places: z.array(z.number()) }),
  /** It never began, so it counts for no one. `by` is the seat that ended it. */
  z.object({
    calledOff: z.enum(["declined", "withdrawn", "lapsed", "left"]),
    by: z.number().optional(),
  }),
]);

export const MATCH_SCHEMA = z.object({
  data: z.null(),
  state: MATCH,
  result: MATCH_END.optional(),
});

export type SeatStanding = z.infer<typeof SEAT_STANDING>;
export type Seat = z.infer<typeof SEAT>;
export type Match = z.infer<typeof MATCH>;
export type MatchEnd = z.infer<typeof MATCH_END>;
export type MatchSession = Session<null, Match, MatchEnd>;
export type MatchStep = Step<Match, unknown, MatchEnd>;
export type MatchEnding = Ending<Match, MatchEnd>;
export type MatchReaction = Reaction<Match, unknown, MatchEnd>;

/** The events of a match that are not moves on its message. */
export type MatchSignal =
  | { type: "accept" | "forfeit" | "callOff"; seat: number }
  /** Catches up with the time and the boards. `isDeserted` says that nobody has acted for long. */
  | { type: "update"; readySeats: readonly number[]; isDeserted: boolean };

/** On a shared board, a player who takes longer than this over a move forfeits. */
export const TURN_MS = 1 * MINUTE;

export const TURNS = "turns";
export const RACE = "race";

export function isMatch(session: Session | undefined): session is MatchSession {
  return session?.mode === TURNS || session?.mode === RACE;
}

/** Whether a player has deleted their data. */
export const hasLeaver = ({ seats }: Match): boolean => seats.some(({ out }) => out === "left");

export function matchEvent(signal: MatchSignal, wantsBoard = false): SessionEvent {
  return { type: "signal", signal, wantsBoard };
}

export function withSeat(match: Match, seat: number, changes: Partial<Seat>): Match {
  return {
    ...match,
    seats: match.seats.map((it, index) => (index === seat ? { ...it, ...changes } : it)),
  };
}

export function dealFor(game: Game, { random, seats }: Match, options: Options): Step<unknown> {
  return game.deal({
    random,
    options,
    slot: DUEL,
    seats: game.turns ? seats.length : 1,
    skipTitleScreen: true,
  });
}

export function variantOf(game: Game, { state, options }: MatchSession): string {
  return game.progress(dealFor(game, state, options).state).variant;
}
