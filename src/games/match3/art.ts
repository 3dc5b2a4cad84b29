import { type Piece, piece } from "../../ui/art.ts";
import { COLUMN_LETTERS, type Gem, isPower, MAX_KINDS, toKind } from "./grid.ts";

// Each kind has a shape and a colour of its own. In Unicode, its power gem is the like on a tile.
// All of those date from Unicode 6.0 or earlier, so old phones have them.
const LOOKS = [
  { file: "ruby", plain: "🔴", power: "🅾️" },
  { file: "diamond", plain: "💎", power: "💠" },
  { file: "clover", plain: "🍀", power: "❇️" },
  { file: "star", plain: "⭐", power: "🌠" },
  { file: "heart", plain: "💜", power: "💟" },
  { file: "amber", plain: "🔶", power: "✴️" },
  { file: "cloud", plain: "☁️", power: "🌁" },
  { file: "blossom", plain: "🌸", power: "🎆" },
] as const;

const findLook = (gem: Gem): (typeof LOOKS)[number] => LOOKS[toKind(gem)] ?? LOOKS[0];

export const toEmoji = (gem: Gem): string =>
  isPower(gem) ? findLook(gem).power : findLook(gem).plain;

/** The layers under and over a gem. Each mark is sixteen more emoji to upload, so there are few. */
const MARKS = {
  none: { under: [], over: [] },
  changed: { under: [], over: ["changed"] },
  window: { under: ["window"], over: [] },
  hint: { under: ["window"], over: ["hint"] },
  picked: { under: ["picked"], over: [] },
} as const;

export type Mark = keyof typeof MARKS;

function marked(gem: Gem, { under, over }: (typeof MARKS)[Mark]): Piece {
  const layers = (marks: readonly string[]): string[] => marks.map((it) => `gems/marks/${it}`);
  const top = isPower(gem) ? [...over, "power"] : over;
  return piece([...layers(under), `gems/${findLook(gem).file}`, ...layers(top)], toEmoji(gem));
}

const GEMS = new Map(
  Object.entries(MARKS).map(([mark, layers]) => [
    mark,
    Array.from({ length: 2 * MAX_KINDS }, (_, gem) => marked(gem, layers)),
  ]),
);

export const gemPiece = (gem: Gem, mark: Mark = "none"): Piece => GEMS.get(mark)?.[gem] as Piece;

/** An emoji keeps an empty cell as wide as a gem. */
export const EMPTY_CELL = "▪️";

/** The marks with no gem in them, for the line that explains them. */
export const MARK_KEYS = {
  window: piece("gems/marks/window", "🟪"),
  changed: piece("gems/marks/changed", "🔺"),
  picked: piece("gems/marks/picked", "🟨"),
  hint: piece("gems/marks/hint", "🟩"),
} as const;

export const CRUSH = piece("gems/crush", "💥");

// A zero-width space follows each letter, or pairs of them would merge into flags.
export const COLUMN_LABELS = [..."🇦🇧🇨🇩🇪🇫🇬🇭🇮🇯"].map((letter, column) =>
  piece(`labels/column-${COLUMN_LETTERS.charAt(column).toLowerCase()}`, `${letter}\u200b`),
);

export const ROW_LABELS = ["1️⃣", "2️⃣", "3️⃣", "4️⃣", "5️⃣", "6️⃣", "7️⃣", "8️⃣", "9️⃣", "🔟"].map((keycap, row) =>
  piece(`labels/row-${row + 1}`, keycap),
);

export const ART: readonly Piece[] = [
  ...[...GEMS.values()].flat(),
  CRUSH,
  ...Object.values(MARK_KEYS),
  ...COLUMN_LABELS,
  ...ROW_LABELS,
];
