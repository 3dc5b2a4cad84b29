import type { Db } from "../../db/schema.ts";
import type { Changes } from "../../engine/events.ts";
import type { Change, Mode, ModeContext } from "../../engine/mode.ts";
import { childId } from "../../engine/session.ts";
import { dmScope } from "../../lib/scope.ts";
import { row, text } from "../../ui/blocks.ts";
import { msg } from "../../ui/translator.ts";
import { hasScored } from "../duel/placings.ts";
import { keepBoardReplay } from "../duel/replays.ts";
import { recordResult } from "../results/record.ts";
import { reviewButtons } from "../review/links.ts";
import {
  memberOf,
  PARTY,
  PARTY_SCHEMA,
  type Party,
  type PartySession,
  type PartySignal,
  type PartyStep,
  STANDINGS_MS,
  seated,
} from "./party.ts";
import { endRound, ranked, withStandings } from "./round.ts";
import { act, advance, afterDowntime, without } from "./rules.ts";
import { partyView } from "./views.ts";

/** An evening of races. One session lasts for all its rounds, and each player's board is a child. */
export const partyMode: Mode<PartySession> = {
  id: PARTY,
  tag: PARTY,
  schema: PARTY_SCHEMA,
  editGapMs: STANDINGS_MS,
  // The players' own boards go on, and /party posts the message again.
  outlivesBoard: true,
  render: partyView,

  children: {
    ids: ({ id, state }) =>
      state.phase === "playing"
        ? seated(state).flatMap(({ seat, hasLeft }) =>
            hasLeft || seat.out ? [] : childId(id, seat.board),
          )
        : [],
    lastFrame(t, { state }, board, game) {
      const member = memberOf(state, board.players[0].id);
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
        ? endRound(current(session, context), context.game, context.now)
        : party;
      return { state, result: "lapsed" };
    },
  }),

  onSignal(session, signal: PartySignal, context) {
    const { game, now } = context;
    const party = current(session, context);
    const acted = act(signal.wasDown ? afterDowntime(party, now) : party, signal, now);
    if ("refuse" in acted) return acted;
    const step = acted.result ? acted : advance(acted.state, game, now);
    // A tick that changes nothing must not cost an edit.
    const isSame = !step.result && JSON.stringify(step.state) === JSON.stringify(session.state);
    if (signal.type === "tick" && !signal.wasDown && isSame) return undefined;
    const changes = { ...playersAfter(session, step), ...changesBy(signal, session) };
    return { ...step, state: { ...step.state, seenAt: now }, changes };
  },

  onLeave(session, seat, context) {
    const party = without(current(session, context), session.players[seat]?.id ?? "");
    // Only the process that runs the party knows whether its time is really up.
    const step = advance(party, context.game, context.now, false);
    return { ...step, changes: playersAfter(session, step) };
  },

  onCommit(change) {
    if (change.before.state.phase !== "playing") return undefined;
    return (db) => recordBoards(db, change).then(() => null);
  },
};

/** The boards are read with every event, so a round never ends on an outdated score. */
function current({ id, state }: PartySession, { game, children }: ModeContext): Party {
  return withStandings(state, id, game, children);
}

/** A session's players are how deletion and export find it, so they include those who left. */
function playersAfter({ players }: PartySession, { state }: PartyStep): Changes {
  const [first, ...others] = state.members.map(({ id, name }) => ({ id, name }));
  const isSame = JSON.stringify([first, ...others]) === JSON.stringify(players);
  return first && !isSame ? { players: [first, ...others] } : {};
}

function changesBy(signal: PartySignal, { board, look, state }: PartySession): Changes {
  const changes: Changes = {};
  // Once the command's token has expired, the message can be edited only by its id.
  if (!board.messageId && signal.messageId)
    changes.board = { ...board, messageId: signal.messageId };
  if (signal.type === "join" && signal.wantsPlain) changes.look = { ...look, plain: true };
  if (signal.type !== "choose" || state.phase !== "lobby") return changes;
  return { ...changes, game: signal.choice.game, options: signal.choice.options };
}

/** Keeps the replays of the boards that this step cuts short, and the results of a round that it ends. */
async function recordBoards(
  db: Db,
  { game, after, children, now }: Change<PartySession>,
): Promise<void> {
  const isOver = after.state.phase !== "playing";
  for (const { id: player, name, seat, place } of ranked(after.state, game)) {
    const id = childId(after.id, seat.board);
    const board = children.find((child) => child.id === id);
    if (board && !board.result && (isOver || seat.out))
      await keepBoardReplay(db, game, board, now, PARTY);
    if (!isOver) continue;
    await recordResult(db, {
      id,
      scope: after.board.guildId ?? dmScope(player),
      game: game.id,
      variant: after.state.variant,
      slot: PARTY,
      player,
      name,
      outcome: place === 1 && hasScored(seat) ? "won" : "lost",
      score: seat.score,
      sort: null,
      at: now,
      day: null,
      stars: null,
      picture: "",
    });
  }
}
