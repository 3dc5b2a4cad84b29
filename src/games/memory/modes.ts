import type { Mode } from "../pairs/mode.ts";

export const MODE_IDS = ["classic", "nine-tiles", "full"] as const;
export type ModeId = (typeof MODE_IDS)[number];

export const MODES = {
  classic: {
    id: "classic",
    label: "Classic",
    piece: "tile",
    pairs: 3,
    maxTries: 9,
    perfectTries: 6.55,
  },
  "nine-tiles": {
    id: "nine-tiles",
    label: "Nine tiles",
    piece: "tile",
    pairs: 3,
    maxTiles: 9,
    perfectTries: 5.93,
  },
  full: { id: "full", label: "Full board", piece: "tile", pairs: 8, perfectTries: 12.39 },
} as const satisfies Record<ModeId, Mode>;
