import type { Piece } from "../../ui/art.ts";
import { type Block, type ButtonColour, button, rows } from "../../ui/blocks.ts";
import { msg, type Text } from "../../ui/translator.ts";
import {
  type Coach,
  type MoveComment,
  percent,
  type SceneContext,
  type Summary,
  type Turn,
} from "../coach.ts";
import { backOf } from "./art.ts";
import { type Face, FIRST_TILE, faceOf, isPair, lastTile } from "./board.ts";
import { orderMet, perfectTries } from "./perfect.ts";
import { isDuel, type Pairs } from "./rules.ts";
import type { PairsVariant } from "./variant.ts";

const NARROW_COLUMNS = 4;
/** A deal within so many tries of the average is an ordinary one. */
const ORDINARY_MARGIN = 0.5;

/** What one pairs game brings to the coach that they share. */
export interface PairsCoaching<State> {
  variantOf(state: State): PairsVariant;
  front(face: Face): Piece;
  nameOf(face: Face): Text | string;
  /** The player has looked at tiles without turning them, so memory cannot be judged. */
  hasCheated?(state: State): boolean;
}

/**
 * "forgot" is a miss when the first tile's twin had been seen, and "repeated" is one whose second
 * tile had been seen not to match. "lucky" and "blind" are a match and a miss on a guess.
 */
type Kind = "recalled" | "forced" | "lucky" | "blind" | "forgot" | "repeated";

export interface Try {
  kind: Kind;
  after: Pairs;
  /** The seen tile that would have made the pair. */
  twin?: number;
}

const WEIGHTS: Partial<Record<Kind, number>> = { forgot: 3, repeated: 2, lucky: 1 };
const isSlip = (kind: Kind): boolean => kind === "forgot" || kind === "repeated";

export function pairsCoach<State extends Pairs>(game: PairsCoaching<State>): Coach<State, Try> {
  return {
    move: "try",
    skill: { measure: "coach.pairs.skill", amount: "coach.percent" },
    judge: (latest, turns) => judge(game, latest, turns),
    summarise: (tries, _, last) =>
      game.hasCheated?.(last)
        ? { lines: [msg("coach.pairs.cheated")] }
        : summarise(tries, last, game.variantOf(last)),
    view: (scene, context) => view(game.front, scene, context),
  };
}

function judge<State extends Pairs>(
  { variantOf, nameOf }: PairsCoaching<State>,
  { before, after }: Turn<State>,
  turns: readonly Turn<State>[],
): MoveComment<Try> | undefined {
  const [first, second] = after.picked;
  if (after.tries === before.tries || first === undefined || second === undefined) return undefined;
  const { seen } = turns[0]?.before ?? before;
  const twin = seen.find((tile) => isPair(after.board, first, tile));
  const kind = kindOf(after, variantOf(after), new Set([...seen, first]), twin);
  const [face, otherFace] = [faceOf(after.board, first), faceOf(after.board, second)];
  const tiles = {
    face: nameOf(face),
    otherFace: nameOf(otherFace),
    first,
    second,
    twin: twin ?? 0,
  };
  return {
    scene: { kind, after, twin },
    comment: msg(`coach.pairs.try.${kind}`, tiles),
    isMistake: isSlip(kind),
    weight: WEIGHTS[kind] ?? 0,
  };
}

/** `seen` holds the tiles that had been turned when the second one was chosen. */
function kindOf(after: Pairs, { maxTiles }: PairsVariant, seen: Set<number>, twin?: number): Kind {
  const [first = 0, second = 0] = after.picked;
  if (isPair(after.board, first, second)) {
    if (twin) return "recalled";
    return lastTile(after.board) - seen.size === 1 ? "forced" : "lucky";
  }
  if (twin) return "forgot";
  // In a duel it can be wise to show the opponent nothing new.
  const hadBetter = seen.size !== maxTiles && !isDuel(after);
  return seen.has(second) && hadBetter ? "repeated" : "blind";
}

function summarise(tries: readonly Try[], last: Pairs, variant: PairsVariant): Summary {
  if (tries.length === 0) return { lines: [] };
  const slips = tries.filter(({ kind }) => isSlip(kind)).length;
  const lucky = tries.filter(({ kind }) => kind === "lucky").length;
  const skill = percent(tries.length - slips, tries.length);
  const lines = [
    msg("coach.pairs.slips", { slips, tries: tries.length, skill }),
    msg("coach.pairs.guesses", { lucky }),
  ];
  return { skill, lines: isDuel(last) ? lines : [...lines, perfectLine(last, variant)] };
}

function perfectLine(last: Pairs, variant: PairsVariant): Text {
  const perfect = perfectTries(orderMet(last), variant);
  if (perfect === undefined) return msg("coach.pairs.unwinnable");
  if (last.order) return msg("coach.pairs.perfectFair", { perfect });
  const average = variant.perfectTries;
  const luck = average - perfect;
  const deal = Math.abs(luck) <= ORDINARY_MARGIN ? "ordinary" : luck > 0 ? "easy" : "hard";
  return msg("coach.pairs.perfect", { perfect, average, deal });
}

/** It shows the faces that were up after the try, and a forgotten twin. Others stay face down. */
function view(
  front: (face: Face) => Piece,
  { kind, after, twin }: Try,
  context: SceneContext,
): Block[] {
  const { art, narrow, inert } = context;
  const colourOf = (tile: number, face: Face): ButtonColour | undefined => {
    if (after.picked.includes(tile)) return after.matches.includes(face) ? "green" : "red";
    if (after.matches.includes(face)) return "grey";
    return kind === "forgot" && tile === twin ? "blue" : undefined;
  };
  const tiles = after.board.flat().map((face, index) => {
    const tile = index + FIRST_TILE;
    const colour = colourOf(tile, face);
    const shown = colour ? front(face) : backOf(tile, false);
    return button(inert(String(tile)), { colour, ...art.onButton(shown) });
  });
  return rows(tiles, narrow ? NARROW_COLUMNS : tiles.length / after.board.length);
}
