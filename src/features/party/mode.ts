import type { Db } from "../../db/schema.ts";
import type { Effect } from "../../engine/effects.ts";
import type { Change, Mode, ModeContext } from "../../engine/mode.ts";
import { childId } from "../../engine/session.ts";
import { SECOND } from "../../lib/clock.ts";
import { row, text } from "../../ui/blocks.ts";
import { msg } from "../../ui/translator.ts";
import { reviewButtons } from "../review/links.ts";
import {
  findBoard,
  keepUnfinishedReplays,
  listBoardIds,
  recordRound,
  startBoards,
  updateSeat,
} from "../rounds/round.ts";
import { changePlayers, findMember, listPresent, removeMember } from "./lobby.ts";
import type { Party, PartySession, PartySignal, PartyStep } from "./party.ts";
import { listPlaced, PARTY, PARTY_SCHEMA, toRound } from "./party.ts";
import { act, advance, endRound } from "./rules.ts";
import { boardCaption } from "./standings.ts";
import { partyView, waitingView } from "./views.ts";

/** The public message changes at most this often. */
const EDIT_GAP_MS = 2 * SECOND;
/** A running round notes this often that the bot is up. A restart adds no more than this to it. */
const HEARTBEAT_MS = 5 * SECOND;
/** After a restart in mid-round, players need this long to get their boards back. */
const LEAST_AFTER_RESTART = 30 * SECOND;

/** An evening of races. One session lasts for all its rounds, and each player's board is a child. */
export const partyMode: Mode<PartySession> = {
  id: PARTY,
  tag: PARTY,
  schema: PARTY_SCHEMA,
  editGapMs: EDIT_GAP_MS,
  // The players' own boards go on, and /party posts the message again.
  outlivesBoard: true,
  render: partyView,
  effects: listEffects,

  children: {
    ids: (party) => (party.state.phase === "playing" ? listBoardIds(toRound(party)) : []),
    caption: boardCaption,
    endNotice: "party.refusal.over",
    lastFrame(t, { state }, board, game) {
      const member = findMember(state, board.players[0].id);
      if (!member) return [text(t("party.left"))];
      const review = member.seat?.idle ? [] : reviewButtons(t, game, board);
      return [text(t("party.board.roundOver")), ...(review.length > 0 ? [row(...review)] : [])];
    },
  },

  rules: (session, context) => ({
    play: () => ({ refuse: msg("router.unknown") }),
    progress: () => ({ started: true }),
    quit(party) {
      const isPlaying = party.phase === "playing";
      const state = isPlaying
        ? endRound(withStandings(session, context), context.game, context.now)
        : party;
      return { state, result: "lapsed" };
    },
  }),

  wakeAt: ({ state: { phase, dueAt, seenAt } }) =>
    phase === "playing" ? Math.min(dueAt, seenAt + HEARTBEAT_MS) : dueAt,

  onWake(session, context) {
    const step = advance(withStandings(session, context), context.game, context.now);
    const isSilent =
      !step.result &&
      !context.wasDown &&
      JSON.stringify(step.state) === JSON.stringify(session.state);
    return { ...completeStep(session, step, context), isSilent };
  },

  afterDowntime({ state: party }, now) {
    const least = party.phase === "playing" ? LEAST_AFTER_RESTART : 0;
    return { ...party, seenAt: now, dueAt: now + Math.max(least, party.dueAt - party.seenAt) };
  },

  onSignal(session, signal: PartySignal, context) {
    const acted = act(withStandings(session, context), signal, context.now);
    if ("refuse" in acted) return acted;
    const next = acted.result ? acted : advance(acted.state, context.game, context.now);
    const step = completeStep(session, next, context);
    return { ...step, changes: { ...step.changes, ...listChanges(signal, session) } };
  },

  // The wake that follows moves the party on, in the process that can edit its messages.
  onLeave(session, seat, context) {
    const state = removeMember(withStandings(session, context), session.players[seat]?.id ?? "");
    if (listPresent(state).length === 0) return advance(state, context.game, context.now);
    return { state, changes: changePlayers(session.players, state) };
  },

  onCommit(change) {
    const { before, after } = change;
    const countOut = ({ state }: PartySession): number =>
      state.members.filter(({ seat }) => seat?.out).length;
    if (before.state.phase !== "playing") return undefined;
    if (after.state.phase === "playing" && countOut(after) <= countOut(before)) return undefined;
    return (db) => recordBoards(db, change).then(() => null);
  },
};

function withStandings({ id, state }: PartySession, { game, children }: ModeContext): Party {
  if (state.phase !== "playing") return state;
  const members = state.members.map((member) => {
    const { seat } = member;
    if (!seat) return member;
    return {
      ...member,
      seat: updateSeat(game, seat, findBoard(children, childId(id, seat.board))),
    };
  });
  return { ...state, members };
}

function completeStep({ players }: PartySession, step: PartyStep, { now }: ModeContext): PartyStep {
  const state = { ...step.state, seenAt: now };
  return { ...step, state, changes: changePlayers(players, state) };
}

function listChanges(
  signal: PartySignal,
  { board, look, state }: PartySession,
): PartyStep["changes"] {
  const changes: PartyStep["changes"] = {};
  // Once the command's token has expired, the message can be edited only by its id.
  if (!board.messageId && signal.messageId)
    changes.board = { ...board, messageId: signal.messageId };
  if (signal.type === "join" && signal.wantsPlain) changes.look = { ...look, plain: true };
  if (signal.type !== "choose" || state.phase !== "lobby") return changes;
  return { ...changes, game: signal.choice.game, options: signal.choice.options };
}

/** Keeps each player's private message in step with the party. */
function listEffects({ game, before, after, now }: Change<PartySession>): Effect[] {
  const [was, is] = [before.state.phase, after.state.phase];
  const effects = listPresent(before.state)
    .filter(({ id }) => !findMember(after.state, id))
    .map(({ id }): Effect => ({ type: "dismiss", playerId: id, notice: "party.left" }));
  if (after.result || was === is) return effects;
  if (is === "playing") return [...effects, ...startBoards(game, toRound(after), now)];
  // A message that has been a board keeps its ending until the next countdown.
  if (is !== "countdown" && was !== "countdown") return effects;
  for (const { id } of listPresent(after.state))
    effects.push({ type: "showWaiting", playerId: id, draw: (t) => waitingView(t, after) });
  return effects;
}

/** Keeps the replays of the boards that this step cuts short, and the results of a round that it ends. */
async function recordBoards(db: Db, change: Change<PartySession>): Promise<void> {
  const { game, after } = change;
  const isOver = after.state.phase !== "playing";
  const round = toRound(after);
  await keepUnfinishedReplays(db, change, round, isOver);
  if (!isOver) return;
  // Whoever has the podium's gold medal has won, and a round that was not played does not count.
  const outcomes = listPlaced(after.state, game).map(({ seat, place }) => {
    if (seat.idle) return undefined;
    return place === 1 && seat.gained ? "won" : "lost";
  });
  await recordRound(db, change, round, outcomes);
}
