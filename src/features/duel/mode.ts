import { LRUCache } from "lru-cache";
import type { Db } from "../../db/schema.ts";
import type { Effect } from "../../engine/effects.ts";
import type { Change, Mode, ModeContext } from "../../engine/mode.ts";
import { childId, type Session } from "../../engine/session.ts";
import type { Rules } from "../../games/rules.ts";
import { MINUTE } from "../../lib/clock.ts";
import { dmScope } from "../../lib/shards.ts";
import { msg } from "../../ui/translator.ts";
import type { App } from "../app.ts";
import { keepReplay } from "../review/replays.ts";
import { findVariant, keepUnfinishedReplays, type Round, recordRound } from "../rounds/round.ts";
import type { Begin, Match, MatchEnd, MatchSession, MatchSignal, MatchStep } from "./match.ts";
import {
  accept,
  callOff,
  DUEL,
  findOutcome,
  hasLeaver,
  inviteRules,
  MATCH_SCHEMA,
  toRound,
  withSeat,
} from "./match.ts";
import { calledOffView, inviteView, placingsView } from "./views.ts";

/** After a challenge is declined or taken back, its host cannot ping those players for this long. */
const QUIET_MS = 10 * MINUTE;
const MAX_PING_LIMITS = 10_000;

/** How a match is played once its lobby is over: in turns, or as a race. */
export interface Format {
  /** Every player has accepted. */
  begin: Begin;
  rules: Rules<Match, unknown, MatchEnd>;
  forfeit(match: Match, seat: number): MatchStep;
  ready?(match: Match, seat: number): MatchStep;
}

export type MatchMode = Mode<MatchSession>;

/** What every match has: a challenge before its format, and placings after it. */
export function matchMode(
  id: string,
  buildFormat: (session: MatchSession, context: ModeContext) => Format,
  view: MatchMode["render"],
): MatchMode & Required<Pick<MatchMode, "wakeAt" | "onWake" | "effects">> {
  return {
    id,
    tag: DUEL,
    schema: MATCH_SCHEMA,

    rules(session, context) {
      const { begin, rules } = buildFormat(session, context);
      return session.state.phase === "invited" ? inviteRules(begin) : rules;
    },

    wakeAt: ({ state }) => (state.phase === "invited" ? state.lapsesAt : undefined),
    onWake: ({ state }, { now }) =>
      state.phase === "invited" && now >= state.lapsesAt ? callOff(state, "lapsed") : undefined,

    onSignal(session, { type, seat }: MatchSignal, context) {
      const { state: match } = session;
      const format = buildFormat(session, context);
      const hasBegun = match.phase === "playing";
      switch (type) {
        case "accept":
          return match.phase === "invited" ? accept(match, seat, format.begin) : undefined;
        case "ready":
          return match.phase === "ready" ? format.ready?.(match, seat) : undefined;
        case "callOff":
          return hasBegun
            ? { refuse: msg("match.refusal.begun") }
            : callOff(match, "withdrawn", seat);
        case "forfeit":
          return hasBegun ? format.forfeit(match, seat) : callOff(match, "withdrawn", seat);
      }
    },

    onLeave(session, seat, context) {
      const { state: match } = session;
      if (match.phase !== "playing") return callOff(match, "left", seat);
      return buildFormat(session, context).rules.quit(withSeat(match, seat, { out: "left" }));
    },

    onCommit(change) {
      const { result } = change.after;
      if (!result || !("places" in result)) return undefined;
      return (db) => recordMatch(db, change, result.places).then(() => null);
    },

    effects: ({ after }) => limitPings(after),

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

/** Writes the results, and keeps the replays of the shared board or of the boards still in play. */
async function recordMatch(
  db: Db,
  change: Change<MatchSession>,
  places: readonly number[],
): Promise<void> {
  const { after: match } = change;
  const round = toRound(match);
  await recordRound(
    db,
    change,
    round,
    places.map((_, seat) => findOutcome(places, seat)),
  );
  await keepUnfinishedReplays(db, change, round, true);
  // A shared board would go on showing the moves of a player who is deleting their data.
  if (!hasLeaver(match.state)) await keepSharedReplays(db, change, round);
}

/** Each player of a shared board gets its recording. */
export async function keepSharedReplays(
  db: Db,
  { game, now: at }: Change<Session>,
  { parent, deal, entrants }: Round,
): Promise<void> {
  if (!parent.recording) return;
  const variant = findVariant(game, deal);
  for (const { player, board, seat } of entrants) {
    const scope = parent.board.guildId ?? dmScope(player.id);
    const filed = { scope, game: game.id, variant, day: null, player: player.id, at };
    const own = { ...parent, id: childId(parent.id, board) };
    await keepReplay(db, own, { ...filed, slot: deal.slot, score: seat.score }, board);
  }
}

/** Until when each host may not ping each player. A restart forgets it. */
export const newPingLimits = (): App["pingLimits"] =>
  new LRUCache({ max: MAX_PING_LIMITS, ttl: QUIET_MS });

export const mayPing = ({ pingLimits, clock }: App, host: string, invited: string): boolean =>
  (pingLimits.get(`${host}:${invited}`) ?? 0) <= clock.now();

function limitPings({ result, players: [host, ...invited] }: MatchSession): Effect[] {
  const why = result && "calledOff" in result ? result.calledOff : undefined;
  if (why !== "declined" && why !== "withdrawn") return [];
  return invited.map(({ id }) => ({
    type: "call",
    run: ({ pingLimits, clock }: App) => pingLimits.set(`${host.id}:${id}`, clock.now() + QUIET_MS),
  }));
}

declare module "../app.ts" {
  interface App {
    pingLimits: LRUCache<string, number>;
  }
}
