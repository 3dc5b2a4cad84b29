import type { Game } from "../game.ts";
import { quitPairs, turns } from "../pairs/play.ts";
import { endButtons } from "./menu.ts";
import {
  CHEAT_CODE,
  type ConcentrationState,
  dealConcentration,
  playConcentration,
  RANKS,
  STANDARD,
} from "./rules.ts";
import { describeAttempts, viewConcentration } from "./view.ts";

const HELP = [
  "Ten cards hide five ranks, twice each. Turn two: that is one attempt. A match stays up, and a miss stays in view until your next pick. Find all five pairs in as few attempts as you can.",
  `- The ranks are drawn from ${RANKS.join(" ")}, where **0** stands for ten.`,
  "- Press a card, or press **Type position** and enter one number or two.",
  `- Cheat mode: type **${CHEAT_CODE}** as a position to see every card until your next pick. The game becomes practice: it counts as played and as your latest result, but never as your best.`,
].join("\n");

export const concentration: Game<ConcentrationState> = {
  id: "concentration",
  title: "Concentration",
  summary: "Match five pairs of cards in the fewest attempts",
  help: HELP,
  ranking: {
    best: "lowest",
    variants: [{ id: STANDARD.id, label: STANDARD.label, daily: true }],
    unit: "attempts",
    describe: describeAttempts,
  },
  deal: (setup) => ({ state: dealConcentration(setup) }),
  play: playConcentration,
  quit: (state) => quitPairs(state, STANDARD),
  view: viewConcentration,
  endButtons,
  turns,
};
