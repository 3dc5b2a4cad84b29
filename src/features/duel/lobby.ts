import type { Random } from "../../games/random.ts";
import type { Rules } from "../../games/rules.ts";
import { MINUTE } from "../../lib/clock.ts";
import { msg } from "../../ui/translator.ts";
import type { Match, MatchEnd, MatchEnding, MatchStep } from "./match.ts";
import { HOST, withSeat } from "./match.ts";

const INVITE_MS = 2 * MINUTE;

export const ACCEPT = "accept";
export const DECLINE = "decline";

/** What happens once every player has accepted. */
export type Begin = (match: Match) => MatchStep;

export function invite(seatCount: number, random: Random, at: number): MatchStep {
  const seats = Array.from({ length: seatCount }, (_, seat) => ({
    score: 0,
    accepted: seat === HOST,
  }));
  return {
    state: { phase: "invited", random, lapsesAt: at + INVITE_MS, seats },
    timeoutMs: INVITE_MS,
  };
}

/** The rules of a match until everyone has accepted it. */
export function lobbyRules(begin: Begin): Rules<Match, unknown, MatchEnd> {
  return {
    play(match, { action, seat, at }) {
      if (at > match.lapsesAt) return callOff(match, "lapsed");
      if (action === DECLINE) return callOff(match, seat === HOST ? "withdrawn" : "declined", seat);
      if (action === ACCEPT && !match.seats[seat]?.accepted) return accept(match, seat, at, begin);
      return { refuse: msg("match.refusal.notInvited") };
    },
    quit: (match) => callOff(match, "lapsed"),
    progress: () => ({ started: false }),
    timer: { expire: (match) => callOff(match, "lapsed"), recover: () => undefined },
  };
}

export function accept(match: Match, seat: number, now: number, begin: Begin): MatchStep {
  const next = withSeat(match, seat, { accepted: true });
  return next.seats.every(({ accepted }) => accepted)
    ? begin(next)
    : { state: next, timeoutMs: match.lapsesAt - now };
}

export function callOff(
  match: Match,
  calledOff: Extract<MatchEnd, { calledOff: string }>["calledOff"],
  by?: number,
): MatchEnding {
  return { state: match, result: { calledOff, by } };
}
