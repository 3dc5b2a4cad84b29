import type { AnyStep } from "../../engine/events.ts";
import type { BoardContext, ModeContext } from "../../engine/mode.ts";
import type { Game, Turns } from "../../games/game.ts";
import type { Input } from "../../games/rules.ts";
import { QUIT } from "../../games/rules.ts";
import { SECOND } from "../../lib/clock.ts";
import type { Block } from "../../ui/blocks.ts";
import { text } from "../../ui/blocks.ts";
import { countdown } from "../../ui/text.ts";
import { msg } from "../../ui/translator.ts";
import { viewContext } from "../boards/links.ts";
import type { Match, MatchEnding, MatchReaction, MatchSession, MatchStep } from "./match.ts";
import { DUEL, dealFor, hasLeaver, TURN_MS, TURNS, withSeat } from "./match.ts";
import type { Format } from "./mode.ts";
import { matchMode } from "./mode.ts";
import { settle } from "./placings.ts";
import { matchCard, nameAt } from "./views.ts";

/** A match on one board. The game says whose turn it is, and who has how many points. */
export const turnsMode = matchMode(TURNS, turnsFormat, turnsView);

function turnsOf(game: Game): Turns<unknown> {
  if (!game.turns) throw new Error(`${game.id} cannot be played in turns`);
  return game.turns;
}

function turnsFormat({ options }: MatchSession, { game }: ModeContext): Format {
  const turns = turnsOf(game);
  const { timer, animation } = game;

  /** Passes the game's own frames and time limit on, within the limit of a turn. */
  const follow = (
    match: Match,
    { state: board, frames, timeoutMs, result, recorded }: AnyStep,
  ): MatchStep & AnyStep => {
    const points = turns.points(board);
    const seats = match.seats.map((seat, index) => ({ ...seat, score: points[index] ?? 0 }));
    const next = { ...match, board, seats, boardTimeoutMs: timeoutMs, interrupted: undefined };
    if (result) return { ...settle(next, turns.best), frames, recorded };
    return { state: next, frames, timeoutMs: turnLimit(next), recorded };
  };
  const quit = (match: Match): MatchEnding =>
    settle({ ...match, board: turns.reveal(match.board) }, turns.best);
  const giveUp: Format["giveUp"] = (match, seat, out) => quit(withSeat(match, seat, { out }));

  const play = (match: Match, input: Input): MatchReaction => {
    if (input.action === QUIT) return giveUp(match, input.seat, "forfeit");
    if (input.seat !== turns.seat(match.board)) return { refuse: msg("match.refusal.notYourTurn") };
    const reaction = game.play(match.board, input);
    return "state" in reaction ? follow(match, reaction) : reaction;
  };
  const expire = (match: Match): MatchStep =>
    timer && match.boardTimeoutMs === turnLimit(match)
      ? follow(match, timer.expire(match.board))
      : giveUp(match, turns.seat(match.board), "timeout");
  const recover = (match: Match): MatchStep => {
    const own = match.boardTimeoutMs === undefined ? undefined : timer?.recover(match.board);
    const step = follow(match, own ?? { state: match.board, timeoutMs: match.boardTimeoutMs });
    return { ...step, state: { ...step.state, interrupted: true } };
  };
  const lighter = animation?.onThrottled;

  return {
    begin: (match) => follow({ ...match, phase: "playing" }, dealFor(game, match, options)),
    giveUp,
    rules: {
      play,
      quit,
      progress: () => ({ started: true }),
      timer: { expire, recover },
      animation: animation && {
        ...animation,
        onThrottled: lighter && ((match) => follow(match, lighter(match.board))),
      },
    },
  };
}

const turnLimit = ({ boardTimeoutMs = TURN_MS }: Match): number =>
  Math.min(boardTimeoutMs, TURN_MS);

function turnsView(session: MatchSession, game: Game, context: BoardContext): Block[] {
  const { t, now, elapsed } = context;
  const { state: match, result } = session;
  // The board would go on showing the moves of a player who has deleted their data.
  if (hasLeaver(match)) return [matchCard(t, game, session)];
  const board = game.view(match.board, viewContext(session, DUEL, context));
  if (result) return board;
  const limit = turnLimit(match);
  const clock = {
    seconds: Math.round(limit / SECOND),
    countdown: countdown(now + limit - elapsed),
  };
  const turn = t("match.turn", { name: nameAt(session, turnsOf(game).seat(match.board)) });
  // It goes beneath the board, which therefore stays in place when the match ends.
  return [
    ...board,
    text(turn, `-# ${t(match.interrupted ? "match.turnClockAgain" : "match.turnClock", clock)}`),
  ];
}
