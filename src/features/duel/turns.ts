import * as z from "zod";
import type { BoardContext, ModeContext, StepExtras } from "../../engine/mode.ts";
import type { Elimination, Game, Turns } from "../../games/game.ts";
import { type Ending, QUIT, type Rules, type Step } from "../../games/rules.ts";
import { SECOND } from "../../lib/clock.ts";
import { type Block, card, text } from "../../ui/blocks.ts";
import { countdown } from "../../ui/text.ts";
import { msg } from "../../ui/translator.ts";
import { viewContext } from "../boards/links.ts";
import { dealRound } from "../rounds/round.ts";
import { SEAT_STANDING } from "../rounds/standings.ts";
import type { Match, MatchEnding, MatchSession } from "./match.ts";
import {
  DUEL,
  HOST,
  hasLeaver,
  matchId,
  settle,
  TURN_MS,
  TURNS,
  toRound,
  withSeat,
} from "./match.ts";
import { type Format, matchMode } from "./mode.ts";
import { matchCard, nameAt } from "./views.ts";

/** The part of a session's state that taking turns on one board needs. */
export const TURN_STATE = z.object({
  seats: z.array(SEAT_STANDING).readonly(),
  /** The game's state, and the time limit that its last step asked for. */
  board: z.unknown().optional(),
  boardTimeoutMs: z.number().optional(),
  /** The turn's clock was lost, and has begun again. */
  interrupted: z.boolean().optional(),
});

export type TurnState = z.infer<typeof TURN_STATE>;

/** What differs between the modes that take turns. */
export interface TurnPolicy<State, End> {
  /** Ends the session as it stands, because the game is over or must stop. */
  end(state: State): Ending<State, End>;
  /** A player has given up or run out of time. A game with elimination needs none of this. */
  takeOut?(state: State, seat: number, why: "forfeit" | "timeout"): Step<State, unknown, End>;
}

export interface TurnRules<State, End> extends Rules<State, unknown, End> {
  /** Takes on a step of the game, such as its deal. Give `playedFrom` to have the step recorded. */
  follow(state: State, step: Step<unknown>, playedFrom?: unknown): Step<State, unknown, End>;
}

function requireTurns(game: Game): Turns<unknown> {
  if (!game.turns) throw new Error(`${game.id} cannot be played in turns`);
  return game.turns;
}

export function requireElimination(game: Game): Elimination<unknown> {
  const { elimination } = requireTurns(game);
  if (!elimination) throw new Error(`${game.id} puts no players out`);
  return elimination;
}

/** Runs a game on a shared board. The game says whose turn it is, and who has how many points. */
export function turnRules<State extends TurnState, End>(
  game: Game,
  { end, takeOut }: TurnPolicy<State, End>,
): TurnRules<State, End> {
  const turns = requireTurns(game);
  const { timer, animation } = game;

  const follow = (
    state: State,
    { state: board, frames, tone, tune, timeoutMs, result }: Step<unknown>,
    playedFrom?: unknown,
  ): Step<State, unknown, End> & StepExtras => {
    const points = turns.points(board);
    const seats = state.seats.map((seat, index) => ({ ...seat, score: points[index] ?? 0 }));
    const next = { ...state, board, seats, boardTimeoutMs: timeoutMs, interrupted: undefined };
    const step = result ? end(next) : { state: next, timeoutMs: findTurnLimit(next) };
    return { ...step, frames, tone, tune, playedFrom };
  };
  const lighter = animation?.onThrottled;

  return {
    follow,
    play(state, input) {
      if (takeOut && input.action === QUIT) return takeOut(state, input.seat, "forfeit");
      if (input.seat !== turns.seat(state.board))
        return { refuse: msg("match.refusal.notYourTurn") };
      const reaction = game.play(state.board, input);
      return "state" in reaction ? follow(state, reaction, state.board) : reaction;
    },
    quit: (state) => end({ ...state, board: turns.reveal(state.board) }),
    progress: () => ({ started: true }),
    timer: {
      expire: (state) =>
        timer && state.boardTimeoutMs === findTurnLimit(state)
          ? follow(state, timer.expire(state.board), state.board)
          : (takeOut ?? end)(state, turns.seat(state.board), "timeout"),
      recover(state) {
        const { board, boardTimeoutMs: timeoutMs } = state;
        const own = timeoutMs === undefined ? undefined : timer?.recover(board);
        const step = own ? follow(state, own, board) : follow(state, { state: board, timeoutMs });
        return { ...step, state: { ...step.state, interrupted: true } };
      },
    },
    animation: animation && {
      ...animation,
      onThrottled: lighter && ((state) => follow(state, lighter(state.board), state.board)),
    },
  };
}

/** The game's own time limit counts, within the limit of a turn. */
export const findTurnLimit = ({ boardTimeoutMs = TURN_MS }: TurnState): number =>
  Math.min(boardTimeoutMs, TURN_MS);

/** The card that names the player to move changes colour with the turn. */
const [HOST_ACCENT, GUEST_ACCENT] = [0x3d96ff, 0xe67e22];

/** A duel on one board. */
export const turnsMode = matchMode(TURNS, turnsFormat, turnsView);

function turnsFormat(session: MatchSession, { game }: ModeContext): Format {
  const takeOut = (match: Match, seat: number, out: "forfeit" | "timeout"): MatchEnding =>
    rules.quit(withSeat(match, seat, { out }));
  const end = (match: Match): MatchEnding => settle(match, requireTurns(game).best);
  const rules = turnRules(game, { end, takeOut });
  return {
    rules,
    forfeit: (match, seat) => takeOut(match, seat, "forfeit"),
    begin: (match) =>
      rules.follow(
        { ...match, phase: "playing" },
        dealRound(game, toRound(session).deal, match.seats.length),
      ),
  };
}

function turnsView(session: MatchSession, game: Game, context: BoardContext): Block[] {
  const { t, now, elapsed } = context;
  const { state: match, result } = session;
  // The board would go on showing the moves of a player who has deleted their data.
  if (hasLeaver(match)) return [matchCard(t, game, session)];
  // Quit forfeits, so it asks first.
  const move = (action: string): string =>
    action === QUIT ? matchId(session, "forfeit") : context.move(action);
  const board = game.view(match.board, viewContext(session, DUEL, { ...context, move }));
  if (result) return board;
  const limit = findTurnLimit(match);
  const clock = {
    seconds: Math.round(limit / SECOND),
    countdown: countdown(now + limit - elapsed),
  };
  const seat = requireTurns(game).seat(match.board);
  const turn = text(
    `### ${t("match.turn", { name: nameAt(session, seat) })}`,
    `-# ${t(match.interrupted ? "match.turnClockAgain" : "match.turnClock", clock)}`,
  );
  // It goes beneath the board, which therefore stays in place when the match ends.
  return [...board, card(seat === HOST ? HOST_ACCENT : GUEST_ACCENT, turn)];
}
