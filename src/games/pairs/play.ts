import type { Question } from "../../ui/blocks.ts";
import { type Ending, type Input, QUIT, type Reaction, type Result, type Turns } from "../game.ts";
import { FIRST_TILE, lastTile } from "./board.ts";
import type { Mode } from "./mode.ts";
import { MAX_TYPED_LENGTH, readPositions } from "./positions.ts";
import { pictureOf } from "./review.ts";
import { isDuel, obstacleTo, type Pairs, pick, reveal, waitingTile } from "./rules.ts";

/** The action of "Type position". A tile's action is its number. */
export const TYPE = "type";
const TILE_ACTION = /^\d+$/;

export const turns: Turns<Pairs> = {
  seat: (state) => state.seat,
  points: (state) => state.points,
};

export function playPairs<State extends Pairs>(
  state: State,
  mode: Mode,
  { action, text }: Input,
): Reaction<State> {
  if (state.outcome) return { refuse: "This game is over." };
  if (TILE_ACTION.test(action)) return pickAll(state, mode, [Number(action)]);
  if (action === QUIT) return quitPairs(state, mode);
  if (action !== TYPE) return { refuse: "That button is not part of this game." };
  if (text === undefined) return { ask: positionQuestion(state, mode) };
  const typed = readPositions(text);
  return "refuse" in typed ? typed : pickAll(state, mode, typed.positions);
}

export function quitPairs<State extends Pairs>(state: State, mode: Mode): Ending<State> {
  return { state: { ...state, outcome: "quit" }, result: resultOf(state, mode, "quit") };
}

function pickAll<State extends Pairs>(state: State, mode: Mode, tiles: number[]): Reaction<State> {
  const refuse = refusalOfAll(state, mode, tiles);
  if (refuse) return { refuse };
  const next = tiles.reduce((now, tile) => (now.outcome ? now : pick(now, mode, tile)), state);
  return { state: next, result: next.outcome && resultOf(next, mode, next.outcome) };
}

/** Both tiles are checked before either is played, so a refusal costs and reveals nothing. */
function refusalOfAll(state: Pairs, mode: Mode, [first, second]: number[]): string | undefined {
  const refusal = first === undefined ? undefined : refusalOf(state, mode, first);
  if (refusal || first === undefined || second === undefined) return refusal;
  const waiting = waitingTile(state);
  // The second position would start a new try, and hide this one before it was seen.
  if (waiting) return `You have ${mode.piece} ${waiting} up, so type just one more position.`;
  return refusalOf(reveal(state, first), mode, second);
}

function refusalOf(state: Pairs, mode: Mode, tile: number): string | undefined {
  const { piece } = mode;
  switch (obstacleTo(state, mode, tile)) {
    case "outOfRange":
      return `${tile} is out of range: the ${piece}s are ${range(state)}.`;
    case "matched":
      return `The ${piece} at ${tile} is already matched. Pick another.`;
    case "alreadyUp":
      return `${tile} is already the first ${piece} of this try. Pick a different one.`;
    case "locked":
      return `The ${piece} at ${tile} is locked: only ${mode.maxTiles} different ${piece}s may be turned.`;
    default:
      return undefined;
  }
}

function range(state: Pairs): string {
  return `${FIRST_TILE} to ${lastTile(state.board)}`;
}

function positionQuestion(state: Pairs, mode: Mode): Question {
  const waiting = waitingTile(state);
  return {
    title: "Type position",
    label: `Position, ${range(state)}`,
    description: waiting
      ? `You have ${mode.piece} ${waiting} up. Type one more position.`
      : "One position, or two for a whole try.",
    placeholder: waiting ? "7" : "3 7",
    maxLength: MAX_TYPED_LENGTH,
  };
}

function resultOf(state: Pairs, mode: Mode, outcome: Result["outcome"]): Result {
  return {
    outcome,
    variant: mode.id,
    score: state.tries,
    ranked: outcome === "won" && !isDuel(state),
    picture: pictureOf(state),
  };
}
