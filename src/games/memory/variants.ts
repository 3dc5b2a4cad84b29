import { msg } from "../../ui/translator.ts";
import type { PairsVariant } from "../pairs/variant.ts";

export const VARIANT_IDS = ["classic", "nine-tiles", "full"] as const;
export type VariantId = (typeof VARIANT_IDS)[number];

export const VARIANTS = {
  classic: {
    id: "classic",
    label: msg("memory.variant.classic"),
    piece: "tile",
    pairs: 3,
    maxTries: 9,
    perfectTries: 6.55,
  },
  "nine-tiles": {
    id: "nine-tiles",
    label: msg("memory.variant.nine-tiles"),
    piece: "tile",
    pairs: 3,
    maxTiles: 9,
    perfectTries: 5.93,
  },
  full: {
    id: "full",
    label: msg("memory.variant.full"),
    piece: "tile",
    pairs: 8,
    perfectTries: 12.39,
  },
} as const satisfies Record<VariantId, PairsVariant>;
