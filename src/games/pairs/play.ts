import type { Question } from "../../ui/reply.ts";
import { plain } from "../../ui/text.ts";
import { msg, type Text } from "../../ui/translator.ts";
import type { Progress, Turns } from "../game.ts";
import { type Ending, type Input, QUIT, type Reaction, type Result } from "../rules.ts";
import { lastTile, listTiles } from "./board.ts";
import { countStars } from "./deal.ts";
import {
  awaitsLook,
  countFound,
  findObstacle,
  isDuel,
  listMarks,
  listWaiting,
  MARKS,
  PAIR,
  type Pairs,
  type PairsVariant,
  pick,
  reveal,
} from "./rules.ts";

/** The action of "Type position". A tile's action is its number. */
export const TYPE = "type";
const TILE_ACTION = /^\d{1,3}$/;

/** The cue of the frame that shows the whole board. */
export const LOOK = "look";
const SECOND = 1000;

const MAX_TYPED_LENGTH = 40;
// A dash is a minus sign only at the very start. Anywhere else it separates: "3-7".
const WORDS = /^-\d+|[\p{L}\p{N}]+/gu;
const WHOLE_NUMBER = /^-?\d+$/;
const AND = /(?<=\d\s*)and(?=\s*\d)/i;

/** Two lines of a phone. */
const MAX_PICTURED_TRIES = 21;
const SQUARES: Record<string, string> = {
  [MARKS.match]: "🟩",
  [MARKS.miss]: "🟨",
  [MARKS.slip]: "🟥",
};

export function pairsTurns<State extends Pairs>(): Turns<State> {
  return {
    best: "highest",
    seat: (state) => state.seat,
    points: (state) => state.points,
    reveal: (state) => ({ ...state, outcome: state.outcome ?? "quit" }),
  };
}

export function pairsProgress(state: Pairs, variant: PairsVariant): Progress {
  const completed = { done: countFound(state), of: variant.sets };
  return { score: state.tries, variant: variant.id, started: true, completed };
}

export function playPairs<State extends Pairs>(
  state: State,
  variant: PairsVariant,
  { action, text }: Input,
): Reaction<State> {
  if (state.outcome) return { refuse: msg("pairs.over") };
  if (TILE_ACTION.test(action)) return pickAll(state, variant, [BigInt(action)]);
  if (action === QUIT) return quitPairs(state, variant);
  if (action !== TYPE) return { refuse: msg("pairs.unknownButton") };
  if (text === undefined) return { ask: askPosition(state, variant) };
  const typed = readPositions(text);
  return "refuse" in typed ? typed : pickAll(state, variant, typed.positions);
}

export function quitPairs<State extends Pairs>(state: State, variant: PairsVariant): Ending<State> {
  return { state: { ...state, outcome: "quit" }, result: buildResult(state, variant, "quit") };
}

/**
 * Reads one number or two. Whether the board has such tiles is for the rules to say. They are
 * bigints so that a refusal can quote a number of any length as it was typed.
 */
export function readPositions(typed: string): { positions: bigint[] } | { refuse: Text } {
  const tidy = typed.normalize("NFKC").trim();
  if (tidy === "") return { refuse: msg("pairs.typed.nothing") };
  const words = tidy.replace(AND, " ").match(WORDS) ?? [tidy];
  const stray = words.find((word) => !WHOLE_NUMBER.test(word));
  if (stray !== undefined) {
    const shown = plain(stray.slice(0, MAX_TYPED_LENGTH));
    return { refuse: msg("pairs.typed.notNumber", { typed: shown }) };
  }
  if (words.length > PAIR) return { refuse: msg("pairs.typed.tooMany", { count: words.length }) };
  return { positions: words.map(BigInt) };
}

/** Both tiles are checked before either is played, so a refusal costs and reveals nothing. */
function pickAll<State extends Pairs>(
  state: State,
  variant: PairsVariant,
  positions: bigint[],
): Reaction<State> {
  const [first = 0n, second] = positions;
  const refuse =
    refuseTile(state, variant, first) ??
    (second === undefined ? undefined : refuseSecond(state, variant, first, second));
  if (refuse) return { refuse };
  if (variant.look && awaitsLook(state, variant)) {
    const frames = [{ cue: LOOK, ms: variant.look.seconds * SECOND }];
    return { state: { ...state, seen: listTiles(state.board) }, frames };
  }
  const next = positions.reduce(
    (now, tile) => (now.outcome ? now : pick(now, variant, Number(tile))),
    state,
  );
  return { state: next, result: next.outcome && buildResult(next, variant, next.outcome) };
}

function refuseSecond(
  state: Pairs,
  variant: PairsVariant,
  first: bigint,
  second: bigint,
): Text | undefined {
  const [tile] = listWaiting(state, variant);
  // The second position could start a new try, and hide this one before it was seen.
  if (tile) return msg("pairs.oneMore", { piece: variant.piece, tile });
  return refuseTile(reveal(state, variant, Number(first)), variant, second);
}

function refuseTile(state: Pairs, variant: PairsVariant, tile: bigint): Text | undefined {
  const obstacle = findObstacle(state, variant, Number(tile));
  if (!obstacle) return undefined;
  const last = lastTile(state.board);
  const { piece, maxTiles = last } = variant;
  return msg(`pairs.obstacle.${obstacle}`, { piece, tile: String(tile), last, maxTiles });
}

function askPosition(state: Pairs, variant: PairsVariant): Question {
  const [tile] = listWaiting(state, variant);
  const { piece } = variant;
  return {
    title: msg("pairs.type"),
    label: msg("pairs.form.label", { last: lastTile(state.board) }),
    description: tile ? msg("pairs.form.oneMore", { piece, tile }) : msg("pairs.form.oneOrTwo"),
    placeholder: msg(tile ? "pairs.form.exampleOne" : "pairs.form.exampleTwo"),
    maxLength: MAX_TYPED_LENGTH,
  };
}

function buildResult(state: Pairs, variant: PairsVariant, outcome: Result["outcome"]): Result {
  const { level, par = 0, tries } = state;
  const ranked = outcome === "won" && !isDuel(state);
  return {
    outcome,
    variant: variant.id,
    score: tries,
    ranked,
    ...(level && { stars: ranked ? countStars(level, par, tries) : 0 }),
    picture: drawPicture(state),
  };
}

/** A square for each try. It names no face and no place. A long game leaves out its last misses. */
function drawPicture(state: Pairs): string {
  let room = MAX_PICTURED_TRIES - countFound(state);
  const marks = [...listMarks(state)].filter((mark) => mark === MARKS.match || room-- > 0);
  const squares = marks.map((mark) => SQUARES[mark]).join("");
  return room < 0 ? `${squares}➕` : squares || "🏳️";
}
