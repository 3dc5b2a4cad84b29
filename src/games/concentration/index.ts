import { ICONS } from "../../ui/icons.ts";
import { msg } from "../../ui/translator.ts";
import type { Game } from "../game.ts";
import { pairsCoach } from "../pairs/coach.ts";
import { pairsProgress, pairsTurns, quitPairs } from "../pairs/play.ts";
import { BACKS } from "../pairs/view.ts";
import {
  CONCENTRATION_LEVELS,
  type ConcentrationState,
  dealConcentration,
  findVariant,
  isPractice,
  playConcentration,
  STANDARD,
} from "./rules.ts";
import { endButtons, HELP } from "./screens.ts";
import { CONCENTRATION_ART, findCard, nameCard, viewConcentration } from "./view.ts";

export const concentration: Game<ConcentrationState> = {
  id: "concentration",
  title: msg("concentration.title"),
  icon: ICONS.concentration,
  summary: msg("concentration.summary"),
  help: HELP,
  lesson: {
    tagline: msg("concentration.tagline"),
    examples: [
      { pieces: BACKS.slice(0, 4), caption: msg("concentration.lesson.turn") },
      { pieces: [findCard("A"), findCard("A"), ICONS.done], caption: msg("pairs.lesson.match") },
      { pieces: [findCard("A"), findCard("7"), ICONS.miss], caption: msg("pairs.lesson.miss") },
    ],
  },
  ranking: {
    best: "lowest",
    variants: [{ id: STANDARD.id, label: msg("concentration.variant.standard") }],
    unit: "pairs.unit",
    score: "pairs.score",
  },
  deal: (setup) => ({ state: dealConcentration(setup) }),
  play: playConcentration,
  quit: (state) => quitPairs(state, findVariant(state)),
  progress: (state) => pairsProgress(state, findVariant(state)),
  view: viewConcentration,
  endButtons,
  art: CONCENTRATION_ART,
  levels: CONCENTRATION_LEVELS,
  turns: pairsTurns(),
  coach: pairsCoach({
    findVariant,
    front: findCard,
    nameFace: nameCard,
    hasCheated: isPractice,
  }),
};
