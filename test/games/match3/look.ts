import type { ViewContext } from "../../../src/games/game.ts";
import { type Gemfall, match3 } from "../../../src/games/match3/index.ts";
import type { Art, Piece } from "../../../src/ui/art.ts";
import { ICONS } from "../../../src/ui/icons.ts";
import { viewContext } from "../../support/games.ts";

const PIECES: Piece[] = [...(match3.art ?? []), ...Object.values(ICONS)];

function emojiFor(piece: Piece) {
  if (!PIECES.includes(piece)) throw new Error(`Not among the game's art: ${piece.layers}`);
  return { name: String(PIECES.indexOf(piece)).padStart(5, "0"), id: "9".repeat(20) };
}

/** Our art, under the longest names and ids that it can have. */
export const DRAWN: Art = {
  isDrawn: true,
  inText: (piece) => `<:${emojiFor(piece).name}:${emojiFor(piece).id}>`,
  onButton: (piece) => ({ emoji: emojiFor(piece) }),
};

/** The layers of each piece in this text or button name, such as "window ruby". */
export const layersIn = (text = "") =>
  [...text.matchAll(/(?<=^|<:)\d{5}/g)].map(([name]) =>
    PIECES[Number(name)].layers.map((layer) => layer.split("/").at(-1)).join(" "),
  );

interface Part {
  components?: Part[];
  accessory?: Part;
  content?: string;
  custom_id?: string;
  label?: string;
  emoji?: { name: string };
  style?: number;
  disabled?: boolean;
}

const flatten = (parts: Part[]): Part[] =>
  parts.flatMap((part) => [part, ...flatten((part.components ?? []).concat(part.accessory ?? []))]);
export const emojiIn = (text: string) =>
  [...new Intl.Segmenter().segment(text)]
    .map(({ segment }) => segment)
    .filter((glyph) => /\p{Emoji_Presentation}|\ufe0f/u.test(glyph));

export function look(state: Gemfall, changes: Partial<ViewContext> = {}) {
  const parts = flatten(match3.view(state, viewContext(changes)) as Part[]);
  const texts = parts.flatMap((part) => part.content ?? []);
  const text = texts.join("\n");
  const lines = text.split("\n");
  const header = lines.findIndex((line) => line.startsWith("🇦"));
  return {
    parts,
    texts,
    text,
    board: lines.slice(header, header + 12),
    labels: parts.flatMap((part) => part.label ?? []),
    button: (action: string) => parts.find((part) => part.custom_id === `move:${action}`),
  };
}
