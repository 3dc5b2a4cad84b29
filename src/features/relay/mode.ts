import type { Db } from "../../db/schema.ts";
import type { Change, Mode, ModeContext } from "../../engine/mode.ts";
import { asRelay, type Game, type Player } from "../../games/game.ts";
import { msg, type Text } from "../../ui/translator.ts";
import { keepSharedReplays } from "../duel/mode.ts";
import { requireElimination, type TurnRules, turnRules } from "../duel/turns.ts";
import {
  addMember,
  awaitHost,
  changePlayers,
  findMember,
  LAPSE_MS,
  mayGoAhead,
  removeMember,
} from "../party/lobby.ts";
import { shortName } from "../party/standings.ts";
import { dealRound, recordRound } from "../rounds/round.ts";
import { findLongestTune } from "./records.ts";
import type { RelayEnd, RelaySession, RelaySignal, RelayState, RelayStep } from "./relay.ts";
import { MAX_PLAYERS, MIN_PLAYERS, RELAY, RELAY_SCHEMA, toRound } from "./relay.ts";
import { relayView } from "./views.ts";

/** The party's open lobby, and then turns on one public board until one player is left. */
export const relayMode: Mode<RelaySession> = {
  id: RELAY,
  schema: RELAY_SCHEMA,
  // The command posts the message again.
  outlivesBoard: true,
  isAudible: ({ options }) => options.sound !== "false",
  render: relayView,

  rules({ state: { phase } }, { game }) {
    if (phase === "lobby") {
      return {
        play: () => ({ refuse: msg("router.unknown") }),
        progress: () => ({ started: true }),
        quit: (state) => ({ state, result: {} }),
      };
    }
    const rules = buildRules(game);
    if (phase === "playing") return rules;
    // The press that ends a pause is no move, so it is not recorded.
    const resume = (state: RelayState): RelayStep => ({
      state,
      ...rules.timer?.recover({ ...state, phase: "playing" }),
      playedFrom: undefined,
    });
    return { ...rules, play: resume };
  },

  wakeAt: ({ state }) => (state.phase === "playing" ? undefined : state.dueAt),
  afterDowntime: ({ state }, now) => ({ ...state, dueAt: now + LAPSE_MS }),

  // An early wake redraws the board, which a restart or another process may have changed.
  onWake(session, context) {
    const { state } = session;
    if (state.phase === "playing") return undefined;
    if (context.now < state.dueAt) return { state };
    return state.phase === "lobby" ? { state, result: {} } : buildRules(context.game).quit(state);
  },

  onSignal(session, signal: RelaySignal, context) {
    const { state, board, look } = session;
    if (state.phase !== "lobby")
      return findMember(state, signal.player.id)
        ? undefined
        : { refuse: msg("relay.refusal.begun") };
    const step = actInLobby(session, signal, context);
    if ("refuse" in step) return step;
    const { plain = look?.plain, narrow = look?.narrow } = signal.look ?? {};
    const changes = {
      ...changePlayers(session.players, step.state),
      look: { ...look, plain, narrow },
      // Once the command's token has expired, the message can be edited only by its id.
      board: { ...board, messageId: board.messageId ?? signal.messageId },
    };
    return { ...step, changes };
  },

  onLeave({ state, players }, seat, { game, now }) {
    const step =
      state.phase === "lobby"
        ? leave(state, players[seat]?.id ?? "")
        : removeSeat(game, { ...state, phase: "paused", dueAt: now + LAPSE_MS }, seat);
    // The recording starts afresh, so that it keeps no move of a player who has deleted their data.
    const changes = { ...changePlayers(players, step.state), recording: undefined };
    return { state: step.state, result: step.result, changes };
  },

  onCommit(change) {
    const winner = change.after.result?.winner;
    return winner === undefined ? undefined : (db) => recordRelay(db, change, winner);
  },
};

function buildRules(game: Game): TurnRules<RelayState, RelayEnd> {
  const relay = asRelay(game);
  const { findWinner } = requireElimination(relay);
  return turnRules<RelayState, RelayEnd>(relay, {
    end: (state) => ({ state, result: { winner: findWinner(state.board) } }),
  });
}

function removeSeat(game: Game, state: RelayState, seat: number): RelayStep {
  const left = removeMember(state, state.members[seat]?.id ?? "");
  const step = requireElimination(asRelay(game)).remove(state.board, seat);
  return buildRules(game).follow({ ...left, seats: state.seats.toSpliced(seat, 1) }, step);
}

export function openLobby({ id, name }: Player, now: number): RelayState {
  return { phase: "lobby", host: id, members: [{ id, name }], seats: [], ...awaitHost(now) };
}

function actInLobby(
  session: RelaySession,
  { type, player: { id, name } }: RelaySignal,
  { game, now }: ModeContext,
): RelayStep | { refuse: Text } {
  const { state } = session;
  const member = findMember(state, id);
  if (type === "join") {
    if (member) return { state };
    if (state.members.length >= MAX_PLAYERS)
      return { refuse: msg("relay.refusal.full", { max: MAX_PLAYERS }) };
    return { state: { ...addMember(state, { id, name }), dueAt: now + LAPSE_MS } };
  }
  if (!member) return { refuse: msg("relay.refusal.notIn") };
  if (type === "leave") return leave(state, id);
  if (!mayGoAhead(state, id, now)) {
    const host = shortName(findMember(state, state.host));
    return { refuse: msg("party.refusal.hostOnly", { host, action: type }) };
  }
  if (state.members.length < MIN_PLAYERS) return { refuse: msg("relay.refusal.tooFew") };

  // Whoever starts is the host, and plays first.
  const members = [member, ...state.members.filter((other) => other !== member)];
  const seats = members.map(() => ({ score: 0 }));
  const dealt = dealRound(asRelay(game), toRound(session).deal, members.length);
  return buildRules(game).follow({ ...state, phase: "playing", host: id, members, seats }, dealt);
}

function leave(lobby: RelayState, id: string): RelayStep {
  const state = removeMember(lobby, id);
  return state.members.length > 0 ? { state } : { state, result: {} };
}

async function recordRelay(
  db: Db,
  change: Change<RelaySession>,
  winner: number,
): Promise<RelaySession["data"]> {
  const { guildId } = change.after.board;
  const record = guildId === null ? undefined : ((await findLongestTune(db, guildId))?.score ?? 0);
  const played = { ...change, game: asRelay(change.game) };
  const round = toRound(change.after);
  const outcomes = round.entrants.map(({ board }) => (board === winner ? "won" : "lost"));
  await recordRound(db, played, round, outcomes);
  await keepSharedReplays(db, played, round);
  return { record };
}
