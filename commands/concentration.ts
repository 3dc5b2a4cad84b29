import { type GameHandler, gameCommand } from "../src/engine/game-command.ts";
import { START } from "../src/engine/links.ts";
import { askName, NAMED, play, startNamed } from "../src/features/scores/naming.ts";
import {
  saveScores,
  showInstructions,
  showScores,
  showTitle,
} from "../src/features/scores/pages.ts";
import { concentration } from "../src/games/concentration/index.ts";
import { MENU, MenuChoice } from "../src/games/concentration/menu.ts";

const CHOICES: Record<MenuChoice, GameHandler> = {
  [MenuChoice.Play]: play,
  [MenuChoice.Instructions]: showInstructions,
  [MenuChoice.Scores]: showScores,
  [MenuChoice.SaveScores]: saveScores,
};

export const concentrationCommand = gameCommand({
  game: concentration,
  open: showTitle,
  buttons: { ...CHOICES, [MENU]: showTitle, [START]: askName, [NAMED]: startNamed },
});
