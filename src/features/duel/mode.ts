import type { Mode, ModeContext } from "../../engine/mode.ts";
import type { Rules } from "../../games/rules.ts";
import { msg } from "../../ui/translator.ts";
import type { Begin } from "./lobby.ts";
import { accept, callOff, lobbyRules } from "./lobby.ts";
import type { Match, MatchEnd, MatchSession, MatchSignal, MatchStep, Seat } from "./match.ts";
import { DUEL, MATCH_SCHEMA, withSeat } from "./match.ts";
import { recordPlacings } from "./placings.ts";
import { keepMatchReplays } from "./replays.ts";
import { calledOffView, inviteView, placingsView } from "./views.ts";

/** How a match is played once its lobby is over: in turns, or as a race. */
export interface Format {
  /** Every player has accepted. */
  begin: Begin;
  rules: Rules<Match, unknown, MatchEnd>;
  /** Takes a player out of a match that has begun. */
  giveUp(match: Match, seat: number, why: NonNullable<Seat["out"]>): MatchStep;
  update?(match: Match, readySeats: readonly number[], isDeserted: boolean): MatchStep | undefined;
}

export type MatchMode = Mode<MatchSession>;

/** What every match has: a lobby before its format, and placings after it. */
export function matchMode(
  id: string,
  formatOf: (session: MatchSession, context: ModeContext) => Format,
  view: MatchMode["render"],
): MatchMode {
  return {
    id,
    tag: DUEL,
    schema: MATCH_SCHEMA,

    rules(session, context) {
      const { begin, rules } = formatOf(session, context);
      return session.state.phase === "invited" ? lobbyRules(begin) : rules;
    },

    onSignal(session, signal: MatchSignal, context) {
      const { state: match } = session;
      const format = formatOf(session, context);
      const hasBegun = match.phase === "playing";
      switch (signal.type) {
        case "accept":
          return match.phase === "invited"
            ? accept(match, signal.seat, context.now, format.begin)
            : undefined;
        case "callOff":
          return hasBegun
            ? { refuse: msg("match.refusal.begun") }
            : callOff(match, "withdrawn", signal.seat);
        case "forfeit":
          return hasBegun
            ? format.giveUp(match, signal.seat, "forfeit")
            : callOff(match, "withdrawn", signal.seat);
        case "update":
          if (match.phase !== "invited")
            return format.update?.(match, signal.readySeats, signal.isDeserted);
          // A restart has stopped the timer that would have done this.
          return context.clock.isInterrupted && context.now > match.lapsesAt
            ? callOff(match, "lapsed")
            : undefined;
      }
    },

    onLeave(session, seat, context) {
      const { state: match } = session;
      if (match.phase !== "playing") return callOff(match, "left", seat);
      return formatOf(session, context).rules.quit(withSeat(match, seat, { out: "left" }));
    },

    onCommit({ game, after, step: { result }, children, now }) {
      if (!result || !("places" in result)) return undefined;
      return async (db) => {
        await recordPlacings(db, game, after, result.places, now);
        await keepMatchReplays(db, game, after, children, now);
        return null;
      };
    },

    render(session, game, context) {
      const { state, result } = session;
      if (result && "calledOff" in result) return calledOffView(context.t, game, session, result);
      if (state.phase === "invited") return inviteView(game, session, context);
      return [
        ...view(session, game, context),
        ...(result ? placingsView(context.t, game, session, result.places) : []),
      ];
    },
  };
}
