import * as z from "zod";
import type { SessionEvent } from "../../engine/events.ts";
import type { StepOf } from "../../engine/mode.ts";
import type { Session } from "../../engine/session.ts";
import type { Best } from "../../games/game.ts";
import type { Random } from "../../games/random.ts";
import type { Ending, Rules } from "../../games/rules.ts";
import { MINUTE } from "../../lib/clock.ts";
import { type Link, linkId, parseLink } from "../../ui/custom-id.ts";
import { msg } from "../../ui/translator.ts";
import type { Round } from "../rounds/round.ts";
import { listPlaces, SEAT_STANDING } from "../rounds/standings.ts";

/** Names a match in buttons and metrics, and is the slot of its results. */
export const DUEL = "duel";
/** The ids of the two modes. */
export const TURNS = "turns";
export const RACE = "race";
/** The seat of the player who made the challenge. */
export const HOST = 0;

/** The moves on a challenge. */
export const ACCEPT = "accept";
export const DECLINE = "decline";

const INVITE_MS = 2 * MINUTE;
/** On a shared board, a player who takes longer than this over a move forfeits. */
export const TURN_MS = 1 * MINUTE;

const SEAT = SEAT_STANDING.extend({
  accepted: z.boolean(),
  /** In a race, the player is waiting for their board until this time. */
  readyUntil: z.number().optional(),
});

const MATCH = z.object({
  /** The lobby is "invited", and in a race "ready" too. A finished match keeps its last phase. */
  phase: z.enum(["invited", "ready", "playing"]),
  /** Every player gets the deal that comes from this. */
  random: z.array(z.number()).readonly(),
  /** When the invitation lapses, by Discord's clock. In a race, when it stops waiting for a player. */
  lapsesAt: z.number(),
  /** In a race, the scores are copied from the players' own boards at each event. */
  seats: z.array(SEAT).readonly(),
  /** The rest is a `TurnState`. */
  board: z.unknown().optional(),
  boardTimeoutMs: z.number().optional(),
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

export type Seat = z.infer<typeof SEAT>;
export type Match = z.infer<typeof MATCH>;
export type MatchEnd = z.infer<typeof MATCH_END>;
export type CalledOff = Extract<MatchEnd, { calledOff: string }>;
export type MatchSession = Session<null, Match, MatchEnd>;
export type MatchStep = StepOf<MatchSession>;
export type MatchEnding = Ending<Match, MatchEnd>;

/** The events of a match that are not moves on its message. */
export interface MatchSignal {
  type: "accept" | "ready" | "forfeit" | "callOff";
  seat: number;
}

export function matchEvent(signal: MatchSignal, wantsBoard = false): SessionEvent {
  return { type: "signal", signal, wantsBoard };
}

export function isMatch(session: Session | undefined): session is MatchSession {
  return session?.mode === TURNS || session?.mode === RACE;
}

/** Whether a player has deleted their data. */
export const hasLeaver = ({ seats }: Match): boolean => seats.some(({ out }) => out === "left");

export function withSeat(match: Match, seat: number, changes: Partial<Seat>): Match {
  return {
    ...match,
    seats: match.seats.map((it, index) => (index === seat ? { ...it, ...changes } : it)),
  };
}

/** A match in turns is dealt and recorded as a round too, though its players share one board. */
export function toRound(parent: MatchSession): Round {
  const { state, options, players } = parent;
  const entrants = state.seats.map((seat, board) => ({
    player: players[board] ?? players[0],
    board,
    seat,
  }));
  return { parent, deal: { slot: DUEL, random: state.random, options }, entrants };
}

export function invite(seatCount: number, random: Random, at: number): MatchStep {
  const seats = Array.from({ length: seatCount }, (_, seat) => ({
    score: 0,
    accepted: seat === HOST,
  }));
  return { state: { phase: "invited", random, lapsesAt: at + INVITE_MS, seats } };
}

/** What happens once every player has accepted. */
export type Begin = (match: Match) => MatchStep;

/** The rules of a match until everyone has accepted it. */
export function inviteRules(begin: Begin): Rules<Match, unknown, MatchEnd> {
  return {
    play(match, { action, seat, at }) {
      if (at > match.lapsesAt) return callOff(match, "lapsed");
      if (action === DECLINE) return callOff(match, seat === HOST ? "withdrawn" : "declined", seat);
      if (action === ACCEPT && !match.seats[seat]?.accepted) return accept(match, seat, begin);
      return { refuse: msg("match.refusal.notInvited") };
    },
    quit: (match) => callOff(match, "lapsed"),
    progress: () => ({ started: false }),
  };
}

export function accept(match: Match, seat: number, begin: Begin): MatchStep {
  const next = withSeat(match, seat, { accepted: true });
  return next.seats.every(({ accepted }) => accepted) ? begin(next) : { state: next };
}

export function callOff(match: Match, calledOff: CalledOff["calledOff"], by?: number): MatchEnding {
  return { state: match, result: { calledOff, by } };
}

/** Ends a match as it stands. */
export function settle(match: Match, best: Best): MatchEnding {
  return { state: match, result: { places: listPlaces(match.seats, best) } };
}

export function findOutcome(places: readonly number[], seat: number): "won" | "drawn" | "lost" {
  if (places[seat] !== 1) return "lost";
  return places.filter((place) => place === 1).length === 1 ? "won" : "drawn";
}

/** These buttons are links and not moves, because the message changes under every player's finger. */
const MATCH_BUTTONS = ["ready", "off", "board", "forfeit", "rematch"] as const;

export type MatchButton = (typeof MATCH_BUTTONS)[number];

export function matchId({ id, game, players, options }: MatchSession, button: MatchButton): string {
  const link = { button, owner: players[0].id, sessionId: id, options: { ...options, game } };
  return linkId(DUEL, link);
}

export function parseMatchId(args: string[]): (Link & { button: MatchButton }) | undefined {
  const link = parseLink(args);
  const button = MATCH_BUTTONS.find((it) => it === link?.button);
  return link && button && { ...link, button };
}
