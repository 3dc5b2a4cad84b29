import * as z from "zod";
import { msg, type Text } from "../../ui/translator.ts";
import type { Setup } from "../game.ts";
import { LEVEL_VARIANT, type Level, type Levels } from "../level.ts";
import type { Face } from "../pairs/board.ts";
import { dealLevel, dealPairs, describeMark, findPar, LEVEL_COLUMNS } from "../pairs/deal.ts";
import { type Goal, PAIR, type Pairs, type PairsVariant, TRIPLE } from "../pairs/rules.ts";
import { MAX_TILES } from "../pairs/view.ts";
import { dice } from "../random.ts";

const COLUMNS = 4;

/** No two share an outline, and the names are short enough for two to fit a phone's line. */
export const PICTURES = {
  Fox: "🦊",
  Panda: "🐼",
  Whale: "🐳",
  Lemon: "🍋",
  Grapes: "🍇",
  Tulip: "🌷",
  Rocket: "🚀",
  Dice: "🎲",
  Cactus: "🌵",
  Anchor: "⚓",
  Cherry: "🍒",
  Key: "🔑",
} as const;

const FACES = Object.keys(PICTURES);
/** The modes always use the first eight pictures. */
export const MODE_FACES = FACES.slice(0, 8);

export const isPicture = (face: Face): face is keyof typeof PICTURES => face in PICTURES;

export const VARIANT_IDS = ["classic", "nine-tiles", "full"] as const;
export type VariantId = (typeof VARIANT_IDS)[number];

const defineMode = (id: VariantId, sets: number, averageTries: number): PairsVariant => ({
  id,
  rule: id === "full" ? msg("memory.rule.pairs", { sets }) : msg(`memory.rule.${id}`),
  piece: "tile",
  size: PAIR,
  sets,
  averageTries,
});

export const VARIANTS: Record<VariantId, PairsVariant> = {
  classic: { ...defineMode("classic", 3, 6.55), maxTries: 9 },
  "nine-tiles": { ...defineMode("nine-tiles", 3, 5.93), maxTiles: 9 },
  full: defineMode("full", MODE_FACES.length, 12.39),
};

const SETS = z.int().min(2).max(FACES.length);
const LOOK_SECONDS = z.int().min(2).max(20);

/** A level has one twist at most, so that its rule fits one line. */
const SETTINGS = z.union([
  z.strictObject({ pairs: SETS, swap: z.boolean().optional() }),
  z.strictObject({ pairs: SETS, lookSeconds: LOOK_SECONDS }),
  // A mirror needs full rows.
  z.strictObject({
    pairs: SETS.multipleOf(LEVEL_COLUMNS / PAIR),
    lookSeconds: LOOK_SECONDS,
    mirror: z.boolean(),
  }),
  z.strictObject({ triples: SETS.max(MAX_TILES / TRIPLE), lookSeconds: LOOK_SECONDS.optional() }),
]);

type Settings = z.infer<typeof SETTINGS>;

export interface MemoryState extends Pairs {
  /** A level takes the place of the mode. */
  mode: VariantId;
}

export function findVariant({ level, mode }: MemoryState): PairsVariant {
  return level ? toVariant(level) : VARIANTS[mode];
}

/** The settings were checked when the level was dealt. */
function toVariant(level: Level): PairsVariant {
  const settings = level.settings as Settings;
  const [sets, size] = "triples" in settings ? [settings.triples, TRIPLE] : [settings.pairs, PAIR];
  const seconds = "lookSeconds" in settings && settings.lookSeconds;
  const isMirrored = "mirror" in settings && settings.mirror;
  const goal = {
    sets,
    size,
    swaps: "swap" in settings && settings.swap,
    look: seconds ? { seconds, isMirrored } : undefined,
  };
  return { id: LEVEL_VARIANT, piece: "tile", rule: describeRule(goal), ...goal };
}

function describeRule({ sets, size, swaps, look }: Goal): Text {
  if (swaps) return msg("memory.rule.swap");
  if (look?.isMirrored) return msg("memory.rule.mirror");
  if (size === TRIPLE) return msg(look ? "memory.rule.lookTriples" : "memory.rule.triples");
  return look ? msg("memory.rule.look") : msg("memory.rule.pairs", { sets });
}

function repeatFaces(faces: readonly Face[], { sets, size }: Pick<Goal, "sets" | "size">): Face[] {
  return faces.slice(0, sets).flatMap((face) => Array.from({ length: size }, () => face));
}

export const MEMORY_LEVELS: Levels = {
  settings: SETTINGS,
  describeRule: (level) => toVariant(level).rule,
  describeMark(level, stars) {
    const variant = toVariant(level);
    return describeMark(level, findPar(repeatFaces(FACES, variant), variant), stars);
  },
};

export function dealMemory(setup: Setup): MemoryState {
  const dealer = dice(setup.random);
  if (!setup.level) {
    const faces = [...MODE_FACES, ...MODE_FACES];
    return { mode: chooseMode(setup), ...dealPairs(faces, COLUMNS, dealer, setup) };
  }
  SETTINGS.parse(setup.level.settings);
  const variant = toVariant(setup.level);
  const faces = repeatFaces(dealer.shuffled(FACES), variant);
  return { mode: "full", ...dealLevel(faces, variant, dealer, setup) };
}

function chooseMode({ slot, options }: Setup): VariantId {
  if (slot === "daily" || slot === "duel") return "full";
  return VARIANT_IDS.find((id) => id === options.mode) ?? (slot === "solo" ? "classic" : "full");
}
