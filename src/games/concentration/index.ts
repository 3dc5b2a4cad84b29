import { ICONS } from "../../ui/icons.ts";
import { msg } from "../../ui/translator.ts";
import type { Game } from "../game.ts";
import { pairsCoach } from "../pairs/coach.ts";
import { pairsProgress, pairsTurns, quitPairs } from "../pairs/play.ts";
import { CONCENTRATION_ART, cardArt } from "./art.ts";
import {
  type ConcentrationState,
  dealConcentration,
  isPractice,
  playConcentration,
  STANDARD,
} from "./rules.ts";
import { endButtons, HELP } from "./screens.ts";
import { viewConcentration } from "./view.ts";

export const concentration: Game<ConcentrationState> = {
  id: "concentration",
  title: msg("concentration.title"),
  icon: ICONS.concentration,
  summary: msg("concentration.summary"),
  help: HELP,
  ranking: {
    best: "lowest",
    variants: [{ id: STANDARD.id, label: STANDARD.label, daily: true }],
    unit: "concentration.unit",
    score: "concentration.score",
  },
  deal: (setup) => ({ state: dealConcentration(setup) }),
  play: playConcentration,
  quit: (state) => quitPairs(state, STANDARD),
  progress: (state) => pairsProgress(state, STANDARD),
  view: viewConcentration,
  endButtons,
  art: CONCENTRATION_ART,
  turns: pairsTurns(),
  coach: pairsCoach({
    variantOf: () => STANDARD,
    front: cardArt,
    // The quotation marks keep a rank apart from a position.
    nameOf: (rank) => msg("coach.pairs.rank", { rank }),
    hasCheated: isPractice,
  }),
};
