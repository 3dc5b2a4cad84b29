import type { ZodType } from "zod";
import type { Art } from "../ui/art.ts";
import { ICONS } from "../ui/icons.ts";
import type { Text } from "../ui/translator.ts";

/** The variant of every level's result. It has no table, so a level sets no best. */
export const LEVEL_VARIANT = "level";

export const MAX_STARS = 3;

/** A game with particular settings and a goal. It is plain data, and is stored with its game. */
export interface Level<Settings = unknown> {
  game: string;
  /** The rule and the goal. The game's own schema checks them. */
  settings: Settings;
  /** What earns each star, in a measure that the game defines. With no `one`, finishing earns it. */
  stars: { one?: number; two: number; three: number };
}

/** What a game provides so that it can have levels. Its rules read a level from their `Setup`. */
export interface Levels<Settings = unknown> {
  settings: ZodType<Settings>;
  /** The level's rule, short enough for one line of a phone. */
  describeRule(level: Level<Settings>): Text;
  /** What it takes to earn that many stars: "12 tries or fewer". */
  describeMark(level: Level<Settings>, stars: 1 | 2 | 3): Text;
}

/** The stars that were earned, and an empty place for each of the rest. */
export function drawStars(art: Art, stars: number): string {
  return Array.from({ length: MAX_STARS }, (_, star) =>
    art.inText(star < stars ? ICONS.starFull : ICONS.starEmpty),
  ).join("");
}
