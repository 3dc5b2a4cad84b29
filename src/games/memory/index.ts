import type { Game } from "../game.ts";
import { playPairs, quitPairs, turns } from "../pairs/play.ts";
import { MODE_IDS, MODES } from "./modes.ts";
import { dealMemory, type MemoryState } from "./rules.ts";
import { describeTries, viewMemory } from "./view.ts";

const HELP = [
  "Sixteen tiles hide eight pictures, twice each. Turn two: that is one try. A match stays up, and a miss stays in view until your next pick.",
  "- **classic**: find three pairs within nine tries.",
  "- **nine-tiles**: find three pairs with only nine different tiles turned over. Tiles you have seen may be turned again.",
  "- **full**: find all eight pairs.",
  "Press a tile, or press **Type position** and enter one number or two. Wins rank by fewest tries, each mode apart.",
].join("\n");

export const memory: Game<MemoryState> = {
  id: "memory",
  title: "Memory",
  summary: "Find the pairs of pictures among sixteen tiles",
  help: HELP,
  ranking: {
    best: "lowest",
    variants: MODE_IDS.map((id) => ({
      id,
      label: MODES[id].label,
      option: `mode:${id}`,
      daily: id === "full",
    })),
    unit: "tries",
    describe: describeTries,
  },
  deal: (setup) => ({ state: dealMemory(setup) }),
  play: (state, input) => playPairs(state, MODES[state.mode], input),
  quit: (state) => quitPairs(state, MODES[state.mode]),
  view: viewMemory,
  turns,
};
