import { type Gem, isPower, kindOf } from "./gems.ts";

// Each kind has a shape and a colour of its own, and its power gem is the like on a tile.
// All date from Unicode 6.0 or earlier, so old phones have them.
const LOOKS = [
  { plain: "🔴", power: "🅾️" },
  { plain: "💎", power: "💠" },
  { plain: "🍀", power: "❇️" },
  { plain: "⭐", power: "🌠" },
  { plain: "💜", power: "💟" },
  { plain: "🔶", power: "✴️" },
  { plain: "☁️", power: "🌁" },
  { plain: "🌸", power: "🎆" },
] as const;

export function emojiOf(gem: Gem): string {
  const look = LOOKS[kindOf(gem)] ?? LOOKS[0];
  return isPower(gem) ? look.power : look.plain;
}

const NO_POINTS = "▫️";
const PACE_MARKS = [
  { atLeast: 400, emoji: "💎" },
  { atLeast: 150, emoji: "🔷" },
  { atLeast: 1, emoji: "🔹" },
] as const;

/** How well each stretch of the game went. It shows nothing of the board. */
export const picture = (pace: readonly number[]): string =>
  pace.map((made) => PACE_MARKS.find((mark) => made >= mark.atLeast)?.emoji ?? NO_POINTS).join("");
