import { ICONS } from "../../ui/icons.ts";
import { msg } from "../../ui/translator.ts";
import type { Game } from "../game.ts";
import { pairsCoach } from "../pairs/coach.ts";
import { pairsProgress, pairsTurns, playPairs, quitPairs } from "../pairs/play.ts";
import { BACKS } from "../pairs/view.ts";
import { dealMemory, findVariant, MEMORY_LEVELS, type MemoryState, VARIANT_IDS } from "./rules.ts";
import { findPicture, MEMORY_ART, namePicture, viewMemory } from "./view.ts";

export const memory: Game<MemoryState> = {
  id: "memory",
  title: msg("memory.title"),
  icon: ICONS.memory,
  summary: msg("memory.summary"),
  help: msg("memory.help"),
  lesson: {
    tagline: msg("memory.tagline"),
    examples: [
      { pieces: BACKS.slice(0, 4), caption: msg("memory.lesson.turn") },
      {
        pieces: [findPicture("Fox"), findPicture("Fox"), ICONS.done],
        caption: msg("pairs.lesson.match"),
      },
      {
        pieces: [findPicture("Fox"), findPicture("Whale"), ICONS.miss],
        caption: msg("pairs.lesson.miss"),
      },
    ],
  },
  ranking: {
    best: "lowest",
    variants: VARIANT_IDS.map((id) => ({
      id,
      label: msg(`memory.variant.${id}`),
      option: `mode:${id}`,
    })),
    unit: "pairs.unit",
    score: "pairs.score",
  },
  deal: (setup) => ({ state: dealMemory(setup) }),
  play: (state, input) => playPairs(state, findVariant(state), input),
  quit: (state) => quitPairs(state, findVariant(state)),
  progress: (state) => pairsProgress(state, findVariant(state)),
  view: viewMemory,
  art: MEMORY_ART,
  levels: MEMORY_LEVELS,
  turns: pairsTurns(),
  coach: pairsCoach({
    findVariant,
    front: findPicture,
    nameFace: namePicture,
  }),
};
