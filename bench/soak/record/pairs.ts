import { ButtonStyle } from "discord-api-types/v10";
import { facesMatch, readFace } from "../../../playground/simulated/pairs.ts";
import { chunks } from "../../../src/lib/collections.ts";
import { readDuel } from "./duel.ts";
import { actionOf, type Move, numberIn, type Reader, type Sight } from "./sight.ts";

const CLASSIC_TRIES = 9;
const LEVEL_COLUMNS = 4;

type Look = "down" | "up" | "missed" | "matched";

const LOOKS: Partial<Record<ButtonStyle, Look>> = {
  [ButtonStyle.Primary]: "up",
  [ButtonStyle.Danger]: "missed",
  [ButtonStyle.Success]: "matched",
};

/** Memory or Concentration, alone or in turns. The score is tries. Tile n is at index n - 1. */
export interface PairsSight extends Sight {
  looks: Look[];
  faces: (string | undefined)[];
  /** The words above the board, which hold a level's rule. */
  rule: string;
  /** Whether the look at the whole board is still to come, or is on show. */
  look: "due" | "showing" | undefined;
  /** The two tiles that the last miss swapped. */
  swapped: number[];
}

export const pairs: Reader<PairsSight> = {
  read({ text, buttons }) {
    const tiles = buttons.filter(({ customId }) => /^\d+$/.test(actionOf(customId)));
    // A large board ends as text, with no buttons.
    if (tiles.length === 0 && !/\d+ of \d+ (?:pairs|triples) · \d+ tr/.test(text)) return undefined;
    const look = text.includes("Tap any tile")
      ? "due"
      : text.includes("Look!")
        ? "showing"
        : undefined;
    const faces = tiles.map(readFace);
    const isMirrored = look === "showing" && text.includes("left and right");
    const swapped = /(\d+)\*\* and \*\*(\d+)\*\* changed places/.exec(text)?.slice(1) ?? [];
    const left = numberIn(text, /· (\d+) tr(?:y|ies) left/);
    const used = numberIn(text, /(?:pairs ·|triples ·|left ·|won\*\* in|after|all) (\d+) tr/);
    return {
      score: left === undefined ? used : CLASSIC_TRIES - left,
      ended: !buttons.some(({ label }) => label === "Quit"),
      interrupted: text.includes("Interrupted"),
      duel: readDuel(text),
      looks: tiles.map(({ style }, index) => (faces[index] ? (LOOKS[style] ?? "down") : "down")),
      faces: isMirrored ? chunks(faces, LEVEL_COLUMNS).flatMap((row) => row.toReversed()) : faces,
      rule: text,
      look,
      swapped: swapped.map((tile) => Number(tile) - 1),
    };
  },

  follow(before, [move], after) {
    const faces = before.faces.map((face, index) => after.faces[index] ?? face);
    if (before.faces.some((face, index) => face && face !== faces[index])) return undefined;
    // In Nine tiles, the first of two typed positions can end the game.
    const tiles = listTiles(before, move).slice(
      0,
      after.ended && after.looks.includes("up") ? 1 : 2,
    );
    // A level's first tap only starts the look.
    if (before.look === "due" && !after.ended && (after.look === "due") === tiles.length > 0)
      return undefined;
    const expected = (before.look === "due" ? [] : tiles).reduce(turnOver, { ...before, faces });
    if (after.looks.length === 0) {
      const tries = (before.score ?? 0) + (tiles.length > 0 ? 1 : 0);
      return after.score === tries ? after : undefined;
    }
    const agrees =
      expected.looks.join() === after.looks.join() &&
      (after.score ?? expected.score) === expected.score &&
      JSON.stringify(expected.duel?.sides) === JSON.stringify(after.duel?.sides) &&
      (after.ended || expected.duel?.turn === after.duel?.turn);
    const [one, other] = expected.score === before.score ? [] : after.swapped;
    const moved =
      one === undefined || other === undefined
        ? faces
        : faces.with(one, faces[other]).with(other, faces[one]);
    return agrees ? { ...after, faces: moved, score: expected.score } : undefined;
  },

  couldScore: ({ score: tries = 0 }, unanswered, score) =>
    score === tries || (score === tries + 1 && unanswered.length > 0),
};

function listTiles({ duel }: PairsSight, move: Move | undefined): number[] {
  if (!move || (duel && duel.turn !== move.by)) return [];
  return ((move.typed ?? move.action).match(/\d+/g) ?? []).map((tile) => Number(tile) - 1);
}

function turnOver(sight: PairsSight, tile: number): PairsSight {
  const { faces, duel, rule, score = 0 } = sight;
  const first = sight.looks.indexOf("up");
  const looks = sight.looks.map((look) => (look === "missed" ? "down" : look));
  if (first === -1) return { ...sight, looks: looks.with(tile, "up") };

  const match = facesMatch(rule, faces[first], faces[tile]);
  const needsThird = /triple|three of each/.test(rule) && first === sight.looks.lastIndexOf("up");
  if (match && needsThird) return { ...sight, looks: looks.with(tile, "up") };
  const look = match ? "matched" : "missed";
  return {
    ...sight,
    score: score + 1,
    looks: looks.map((old, index) => (old === "up" || index === tile ? look : old)),
    duel: duel && {
      ...duel,
      turn: match ? duel.turn : duel.sides.find(({ name }) => name !== duel.turn)?.name,
      sides: duel.sides.map((side) =>
        match && side.name === duel.turn ? { ...side, score: side.score + 1 } : side,
      ),
    },
  };
}
