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
import { type Face, faceAt, lastTile, listTiles } from "./board.ts";
import { countPerfectTries } from "./deal.ts";
import {
  findSlip,
  isDuel,
  isMatched,
  listKnown,
  listWaiting,
  type Pairs,
  type PairsVariant,
  reveal,
  type Slip,
} from "./rules.ts";
import { findBack, fitColumns } from "./view.ts";

/** A deal within so many tries of the average is an ordinary one. */
const ORDINARY_MARGIN = 0.5;

/** What one pairs game brings to the coach that they share. */
export interface PairsCoaching<State> {
  findVariant(state: State): PairsVariant;
  front(face: Face): Piece;
  nameFace(face: Face): Text | string;
  /** The player has looked at tiles without turning them, so memory cannot be judged. */
  hasCheated?(state: State): boolean;
}

/** "lucky" and "blind" are a match and a miss on a guess. "shown" is any try after the cheat. */
type Kind = "recalled" | "forced" | "lucky" | "blind" | "shown" | Slip["kind"];

export interface Try {
  kind: Kind;
  /** The game with the try's tiles up, before a miss has swapped any others. */
  shown: Pairs;
  slip?: Slip;
}

const WEIGHTS: Partial<Record<Kind, number>> = { forgot: 4, repeated: 3, reopened: 2, lucky: 1 };

export function pairsCoach<State extends Pairs>(game: PairsCoaching<State>): Coach<State, Try> {
  return {
    move: "try",
    skill: { measure: "coach.pairs.skill", amount: "coach.percent" },
    judge: (latest) => judge(game, latest),
    summarise: (tries, _, last) =>
      game.hasCheated?.(last)
        ? { lines: [msg("coach.pairs.cheated")] }
        : summarise(tries, last, game.findVariant(last)),
    view: (scene, context) => view(game.front, scene, context),
  };
}

function judge<State extends Pairs>(
  game: PairsCoaching<State>,
  { before, after }: Turn<State>,
): MoveComment<Try> | undefined {
  if (after.tries === before.tries) return undefined;
  const variant = game.findVariant(after);
  const shown = after.swapped?.length ? turnAgain(before, variant, after.picked) : after;
  const scene: Try = game.hasCheated?.(after) ? { kind: "shown", shown } : classify(shown, variant);
  const list = ([tile = 0, ...rest]: readonly number[]): Text => {
    const one = msg("coach.pairs.tile", { face: game.nameFace(faceAt(shown.board, tile)), tile });
    if (rest.length === 0) return one;
    return msg(rest.length > 1 ? "coach.pairs.comma" : "coach.pairs.and", {
      one,
      rest: list(rest),
    });
  };
  const { kind, slip } = scene;
  const { picked } = shown;
  const comment = msg(`coach.pairs.try.${kind}`, {
    turned: list(picked),
    wanted: slip?.wanted.length ? list(slip.wanted) : "",
    tile: picked.at(kind === "reopened" ? 0 : -1) ?? 0,
  });
  return { scene, comment, isMistake: slip !== undefined, weight: WEIGHTS[kind] ?? 0 };
}

/** Turns up those tiles of a try that the last move turned. One typed move can turn two. */
function turnAgain(before: Pairs, variant: PairsVariant, picked: readonly number[]): Pairs {
  const rest = picked.slice(listWaiting(before, variant).length);
  return rest.reduce((state, tile) => reveal(state, variant, tile), before);
}

function classify(shown: Pairs, variant: PairsVariant): Try {
  const [first = 0, ...rest] = shown.picked;
  if (!isMatched(shown, first)) {
    const slip = findSlip(shown, variant);
    return { kind: slip?.kind ?? "blind", shown, slip };
  }
  const known = listKnown(shown);
  if (rest.every((tile) => known.includes(tile))) return { kind: "recalled", shown };
  return { kind: shown.seen.length === lastTile(shown.board) ? "forced" : "lucky", shown };
}

function summarise(tries: readonly Try[], last: Pairs, variant: PairsVariant): Summary {
  if (tries.length === 0) return { lines: [] };
  const slips = tries.filter(({ slip }) => slip).length;
  const lucky = tries.filter(({ kind }) => kind === "lucky").length;
  const skill = percent(tries.length - slips, tries.length);
  // A game that was lost or given up before any slip has not shown that memory was perfect.
  const isProven = slips > 0 || last.outcome === "won" || isDuel(last);
  const lines = [
    msg(isProven ? "coach.pairs.slips" : "coach.pairs.unfinished", {
      slips,
      tries: tries.length,
      skill,
    }),
    // A level's par already allows for every lucky guess.
    ...(last.level ? [] : [msg("coach.pairs.guesses", { lucky })]),
    ...(isDuel(last) ? [] : [compareWithPerfect(last, variant)]),
  ];
  return { skill: isProven ? skill : undefined, lines };
}

/** The faces in the order in which the player first turned them, and then the rest. */
export function listFacesMet({ board, seen, order }: Pairs): readonly Face[] {
  const tiles = [...seen, ...listTiles(board).filter((tile) => !seen.includes(tile))];
  return order ?? tiles.map((tile) => faceAt(board, tile));
}

function compareWithPerfect(last: Pairs, variant: PairsVariant): Text {
  if (last.par) return msg("pairs.par", { count: last.par });
  const perfect = countPerfectTries(listFacesMet(last), variant);
  if (perfect === undefined) return msg("coach.pairs.unwinnable");
  if (last.order) return msg("coach.pairs.perfectFair", { perfect });
  const average = variant.averageTries ?? perfect;
  const luck = average - perfect;
  const deal = Math.abs(luck) <= ORDINARY_MARGIN ? "ordinary" : luck > 0 ? "easy" : "hard";
  return msg("coach.pairs.perfect", { perfect, average, deal });
}

/** It shows the faces that were up after the try, and any that were forgotten. */
function view(front: (face: Face) => Piece, { shown, slip }: Try, context: SceneContext): Block[] {
  const { art, narrow, inert } = context;
  const findColour = (tile: number): ButtonColour | undefined => {
    if (shown.picked.includes(tile)) return isMatched(shown, tile) ? "green" : "red";
    if (isMatched(shown, tile)) return "grey";
    return slip?.wanted.includes(tile) ? "blue" : undefined;
  };
  const tiles = listTiles(shown.board).map((tile) => {
    const colour = findColour(tile);
    const piece = colour ? front(faceAt(shown.board, tile)) : findBack(tile);
    return button(inert(String(tile)), { colour, ...art.onButton(piece) });
  });
  return rows(tiles, fitColumns(shown, narrow));
}
