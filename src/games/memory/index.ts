import { ICONS } from "../../ui/icons.ts";
import { msg } from "../../ui/translator.ts";
import type { Game } from "../game.ts";
import { pairsCoach } from "../pairs/coach.ts";
import { pairsProgress, pairsTurns, playPairs, quitPairs } from "../pairs/play.ts";
import { MEMORY_ART, pictureArt } from "./art.ts";
import { dealMemory, isPicture, type MemoryState } from "./rules.ts";
import { VARIANT_IDS, VARIANTS } from "./variants.ts";
import { viewMemory } from "./view.ts";

export const memory: Game<MemoryState> = {
  id: "memory",
  title: msg("memory.title"),
  icon: ICONS.memory,
  summary: msg("memory.summary"),
  help: msg("memory.help"),
  ranking: {
    best: "lowest",
    variants: VARIANT_IDS.map((id) => ({
      id,
      label: VARIANTS[id].label,
      option: `mode:${id}`,
      daily: id === "full",
    })),
    unit: "memory.unit",
    score: "memory.score",
  },
  deal: (setup) => ({ state: dealMemory(setup) }),
  play: (state, input) => playPairs(state, VARIANTS[state.mode], input),
  quit: (state) => quitPairs(state, VARIANTS[state.mode]),
  progress: (state) => pairsProgress(state, VARIANTS[state.mode]),
  view: viewMemory,
  art: MEMORY_ART,
  turns: pairsTurns(),
  coach: pairsCoach({
    variantOf: (state) => VARIANTS[state.mode],
    front: pictureArt,
    nameOf: (face) => (isPicture(face) ? msg(`memory.face.${face}`) : face),
  }),
};
