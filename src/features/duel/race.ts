import type { BoardContext, ModeContext } from "../../engine/mode.ts";
import { childId } from "../../engine/session.ts";
import type { Game } from "../../games/game.ts";
import { describeScore, findScoring } from "../../games/game.ts";
import type { Block, Button, ButtonColour } from "../../ui/blocks.ts";
import { button, row, text } from "../../ui/blocks.ts";
import type { MessageKey, Text } from "../../ui/translator.ts";
import { msg } from "../../ui/translator.ts";
import { callOff } from "./lobby.ts";
import type { Match, MatchEnding, MatchSession, MatchStep, Seat } from "./match.ts";
import { RACE, variantOf, withSeat } from "./match.ts";
import type { Format, MatchMode } from "./mode.ts";
import { matchMode } from "./mode.ts";
import { settle } from "./placings.ts";
import { isRaceBoard, standingOf } from "./race-board.ts";
import { CALL_OFF, FORFEIT, MY_BOARD, matchCard, matchLink, nameAt, READY } from "./views.ts";

/** A match in which everyone plays one deal on a private board. Its message shows the standings. */
export const raceMode: MatchMode = {
  ...matchMode(RACE, raceFormat, raceView),
  // The players' own boards go on, even if the public message is deleted.
  outlivesBoard: true,
  children: {
    ids: ({ id, state }) =>
      state.phase === "playing" ? state.seats.map((_, seat) => childId(id, seat)) : [],
    lastFrame: (t) => [text(t("match.boardOver"))],
  },
};

function raceFormat(session: MatchSession, { game, children }: ModeContext): Format {
  const { id } = session;
  /** The boards are read with every event, so a race never ends on an outdated score. */
  const current = (match: Match): Match => ({
    ...match,
    seats: match.seats.map((seat, index) => {
      const board = children.find((child) => child.id === childId(id, index));
      return board && isRaceBoard(board) ? { ...seat, ...standingOf(game, board) } : seat;
    }),
  });
  const quit = (match: Match): MatchEnding =>
    match.phase === "playing"
      ? settle(current(match), findScoring(game, variantOf(game, session)).best)
      : callOff(match, "lapsed");

  const updateRace = (match: Match, isDeserted: boolean): MatchStep => {
    const next = current(match);
    const racers = next.seats.filter(({ out }) => !out);
    const finished = racers.filter((seat) => seat.finished).length;
    const isDecided =
      racers.length <= 1 || finished === racers.length || (isDeserted && finished > 0);
    return isDecided ? quit(next) : { state: next };
  };

  return {
    begin: (match) => ({ state: { ...match, phase: "ready" } }),
    giveUp: (match, seat, out) => updateRace(withSeat(match, seat, { out }), false),
    update(match, readySeats, isDeserted) {
      const step =
        match.phase === "ready"
          ? updateReady(match, readySeats, isDeserted)
          : updateRace(match, isDeserted);
      // An update that changes nothing must not cost an edit.
      return step.result || JSON.stringify(step.state) !== JSON.stringify(match) ? step : undefined;
    },
    rules: {
      play: () => ({ refuse: msg("match.refusal.ownBoards") }),
      quit,
      progress: () => ({ started: true }),
    },
  };
}

function updateReady(match: Match, readySeats: readonly number[], isDeserted: boolean): MatchStep {
  if (readySeats.length === 0 && isDeserted) return callOff(match, "lapsed");
  const seats = match.seats.map((seat, index) => ({
    ...seat,
    ready: readySeats.includes(index) || undefined,
  }));
  return {
    state: { ...match, seats, phase: seats.every(({ ready }) => ready) ? "playing" : "ready" },
  };
}

function raceView(session: MatchSession, game: Game, { t }: BoardContext): Block[] {
  const { state: match, result } = session;
  const variant = variantOf(game, session);
  const status = ({ score, ready, finished }: Seat): Text => {
    if (match.phase === "ready") return msg(ready ? "match.seat.ready" : "match.seat.notReady");
    if (result && (finished || match.seats.some(({ out }) => out)))
      return describeScore(game, variant, score);
    if (result) return msg("match.seat.unfinished", { score: describeScore(game, variant, score) });
    return msg(finished ? "match.seat.finished" : "match.seat.playing", {
      score: describeScore(game, variant, score),
    });
  };
  const standings = match.seats.map(
    (seat, index) => `${nameAt(session, index)}: ${t(status(seat))}`,
  );
  if (result) return [matchCard(t, game, session, ...standings)];

  const link = (name: string, label: MessageKey, colour?: ButtonColour): Button =>
    button(matchLink(session, name), { label: t(label), colour });
  const isRacing = match.phase === "playing";
  return [
    matchCard(
      t,
      game,
      session,
      ...standings,
      `-# ${t(isRacing ? "match.howToRace" : "match.howToReady")}`,
    ),
    isRacing
      ? row(link(MY_BOARD, "match.myBoard", "blue"), link(FORFEIT, "match.forfeit"))
      : row(link(READY, "match.ready", "blue"), link(CALL_OFF, "match.callOff")),
  ];
}
