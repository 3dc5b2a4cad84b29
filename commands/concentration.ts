import { START } from "../src/features/boards/links.ts";
import {
  askName,
  NAMED,
  play,
  saveScores,
  showInstructions,
  showScores,
  showTitle,
  startNamed,
} from "../src/features/concentration/menu.ts";
import type { GameHandler } from "../src/features/solo/game-command.ts";
import { gameCommand } from "../src/features/solo/game-command.ts";
import { concentration } from "../src/games/concentration/index.ts";
import { MENU, MenuChoice } from "../src/games/concentration/screens.ts";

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
