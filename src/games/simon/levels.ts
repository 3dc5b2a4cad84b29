import * as z from "zod";
import { msg, type Text } from "../../ui/translator.ts";
import type { Level, Levels } from "../level.ts";

/** The most colours in a level's first round, and the most that a round may add. */
const MAX_NEW_COLOURS = 12;
/** The names of any more would not fit on one line. */
const MAX_TWISTS = 2;

const TWIST = z.enum([
  /** The tune is repeated from its last colour to its first. */
  "backwards",
  /** A round shows only the colours that it adds. */
  "newOnly",
  /** The pads change places between rounds. */
  "moving",
  /** Each round has a tune of its own. */
  "fresh",
]);
export type Twist = z.infer<typeof TWIST>;

const SETTINGS = z.strictObject({
  /** How many colours the first round has. */
  start: z.int().min(1).max(MAX_NEW_COLOURS),
  /** How many colours each later round adds. */
  step: z.int().min(1).max(MAX_NEW_COLOURS),
  twists: z
    .array(TWIST)
    .max(MAX_TWISTS)
    .refine((twists) => new Set(twists).size === twists.length, "A twist is listed twice")
    .refine(
      (twists) => !twists.includes("fresh") || !twists.some(needsEarlierRounds),
      'A "fresh" tune has no earlier colours for "newOnly" or "moving" to test',
    )
    .optional(),
});

/** Each star's mark is the length of a tune to repeat, and the third star's is the last round. */
export type SimonLevel = Level<z.infer<typeof SETTINGS>>;

export const simonLevels: Levels<SimonLevel["settings"]> = {
  settings: SETTINGS,
  describeRule,
  describeMark: (level, stars) =>
    msg("simon.level.mark", { count: listMarks(level)[stars - 1] ?? level.stars.three }),
};

export function parseLevel(level: Level): SimonLevel {
  return { ...level, settings: SETTINGS.parse(level.settings) };
}

export function hasTwist(level: SimonLevel | undefined, twist: Twist): boolean {
  return level?.settings.twists?.includes(twist) ?? false;
}

/** With no first mark, finishing the first round earns the first star. */
export function listMarks({ settings, stars }: SimonLevel): number[] {
  return [stars.one ?? settings.start, stars.two, stars.three];
}

function needsEarlierRounds(twist: Twist): boolean {
  return twist === "newOnly" || twist === "moving";
}

function describeRule({ settings, stars }: SimonLevel): Text {
  const [first, second] = settings.twists ?? [];
  if (!first) return msg("simon.level.goal", { count: stars.three });
  if (!second) return msg("simon.level.rule", { twist: first });
  const name = (twist: Twist): Text => msg("simon.level.twist", { twist });
  return msg("simon.level.twists", { first: name(first), second: name(second) });
}
