import { ButtonStyle } from "discord-api-types/v10";
import { readDuel } from "./duel.ts";
import { actionOf, type Move, numberIn, type Reader, type Sight } from "./sight.ts";

const CLASSIC_TRIES = 9;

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
}

export const pairs: Reader<PairsSight> = {
  read({ text, buttons }) {
    const tiles = buttons.filter(({ customId }) => /^\d+$/.test(actionOf(customId)));
    if (tiles.length === 0) return undefined;
    const left = numberIn(text, /· (\d+) tr(?:y|ies) left/);
    const used = numberIn(text, /(?:pairs ·|left ·|won\*\* in|after|all) (\d+) (?:tr|attempt)/);
    return {
      score: left === undefined ? used : CLASSIC_TRIES - left,
      ended: !buttons.some(({ label }) => label === "Quit"),
      interrupted: text.includes("Interrupted"),
      duel: readDuel(text),
      looks: tiles.map(({ style }) => LOOKS[style] ?? "down"),
      faces: tiles.map(({ emoji, label }) => (emoji ? emoji + label : undefined)),
    };
  },

  follow(before, [move], after) {
    const faces = after.faces.map((face, index) => face ?? before.faces[index]);
    if (before.faces.some((face, index) => face && face !== faces[index])) return undefined;
    // In Nine tiles, the first of two typed positions can end the game.
    const tiles = tilesOf(before, move).slice(0, after.ended && after.looks.includes("up") ? 1 : 2);
    const expected = tiles.reduce(turnOver, { ...before, faces });
    const agrees =
      expected.looks.join() === after.looks.join() &&
      (after.score ?? expected.score) === expected.score &&
      JSON.stringify(expected.duel?.sides) === JSON.stringify(after.duel?.sides) &&
      (after.ended || expected.duel?.turn === after.duel?.turn);
    return agrees ? { ...after, faces, score: expected.score } : undefined;
  },

  couldScore: ({ score: tries = 0 }, unanswered, score) =>
    score === tries || (score === tries + 1 && unanswered.length > 0),
};

function tilesOf({ duel }: PairsSight, move: Move | undefined): number[] {
  if (!move || (duel && duel.turn !== move.by)) return [];
  return ((move.typed ?? move.action).match(/\d+/g) ?? []).map((tile) => Number(tile) - 1);
}

function turnOver(sight: PairsSight, tile: number): PairsSight {
  const { faces, duel, score = 0 } = sight;
  const first = sight.looks.indexOf("up");
  const looks = sight.looks.map((look) => (look === "missed" ? "down" : look));
  if (first === -1) return { ...sight, looks: looks.with(tile, "up") };

  const match = faces[first] === faces[tile];
  const look = match ? "matched" : "missed";
  return {
    ...sight,
    score: score + 1,
    looks: looks.map((old, index) => (index === first || index === tile ? look : old)),
    duel: duel && {
      ...duel,
      turn: match ? duel.turn : duel.sides.find(({ name }) => name !== duel.turn)?.name,
      sides: duel.sides.map((side) =>
        match && side.name === duel.turn ? { ...side, score: side.score + 1 } : side,
      ),
    },
  };
}
