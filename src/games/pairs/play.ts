import type { Question } from "../../ui/reply.ts";
import type { Text } from "../../ui/translator.ts";
import { msg } from "../../ui/translator.ts";
import type { Progress, Turns } from "../game.ts";
import type { Ending, Input, Reaction, Result } from "../rules.ts";
import { QUIT } from "../rules.ts";
import { lastTile } from "./board.ts";
import { MAX_TYPED_LENGTH, readPositions } from "./positions.ts";
import { pictureOf } from "./review.ts";
import { isDuel, obstacleTo, type Pairs, pick, reveal, waitingTile } from "./rules.ts";
import type { PairsVariant } from "./variant.ts";

/** The action of "Type position". A tile's action is its number. */
export const TYPE = "type";
const TILE_ACTION = /^\d+$/;

export function pairsTurns<State extends Pairs>(): Turns<State> {
  return {
    best: "highest",
    seat: (state) => state.seat,
    points: (state) => state.points,
    reveal: (state) => ({ ...state, outcome: state.outcome ?? "quit" }),
  };
}

export function pairsProgress(state: Pairs, variant: PairsVariant): Progress {
  const completed = { done: state.matches.length, of: variant.pairs };
  return { score: state.tries, variant: variant.id, started: true, completed };
}

export function playPairs<State extends Pairs>(
  state: State,
  variant: PairsVariant,
  { action, text }: Input,
): Reaction<State> {
  if (state.outcome) return { refuse: msg("pairs.over") };
  if (TILE_ACTION.test(action)) return pickAll(state, variant, [Number(action)]);
  if (action === QUIT) return quitPairs(state, variant);
  if (action !== TYPE) return { refuse: msg("pairs.unknownButton") };
  if (text === undefined) return { ask: positionQuestion(state, variant) };
  const typed = readPositions(text);
  return "refuse" in typed ? typed : pickAll(state, variant, typed.positions);
}

export function quitPairs<State extends Pairs>(state: State, variant: PairsVariant): Ending<State> {
  return { state: { ...state, outcome: "quit" }, result: resultOf(state, variant, "quit") };
}

function pickAll<State extends Pairs>(
  state: State,
  variant: PairsVariant,
  tiles: number[],
): Reaction<State> {
  const refuse = refusalOfAll(state, variant, tiles);
  if (refuse) return { refuse };
  const next = tiles.reduce((now, tile) => (now.outcome ? now : pick(now, variant, tile)), state);
  return { state: next, result: next.outcome && resultOf(next, variant, next.outcome) };
}

/** Both tiles are checked before either is played, so a refusal costs and reveals nothing. */
function refusalOfAll(
  state: Pairs,
  variant: PairsVariant,
  [first, second]: number[],
): Text | undefined {
  const refusal = first === undefined ? undefined : refusalOf(state, variant, first);
  if (refusal || first === undefined || second === undefined) return refusal;
  const waiting = waitingTile(state);
  // The second position would start a new try, and hide this one before it was seen.
  if (waiting) return msg("pairs.oneMore", { piece: variant.piece, tile: waiting });
  return refusalOf(reveal(state, first), variant, second);
}

function refusalOf(state: Pairs, variant: PairsVariant, tile: number): Text | undefined {
  const obstacle = obstacleTo(state, variant, tile);
  const last = lastTile(state.board);
  const { piece, maxTiles = last } = variant;
  return obstacle && msg(`pairs.obstacle.${obstacle}`, { piece, tile, last, maxTiles });
}

function positionQuestion(state: Pairs, { piece }: PairsVariant): Question {
  const tile = waitingTile(state);
  return {
    title: msg("pairs.type"),
    label: msg("pairs.form.label", { last: lastTile(state.board) }),
    description: tile ? msg("pairs.form.oneMore", { piece, tile }) : msg("pairs.form.oneOrTwo"),
    placeholder: msg(tile ? "pairs.form.exampleOne" : "pairs.form.exampleTwo"),
    maxLength: MAX_TYPED_LENGTH,
  };
}

function resultOf(state: Pairs, variant: PairsVariant, outcome: Result["outcome"]): Result {
  return {
    outcome,
    variant: variant.id,
    score: state.tries,
    ranked: outcome === "won" && !isDuel(state),
    picture: pictureOf(state),
  };
}
