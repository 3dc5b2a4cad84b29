import { concentration } from "../src/games/concentration/index.ts";
import { MENU, MenuChoice } from "../src/games/concentration/menu.ts";
import { askName, NAMED, play, startNamed } from "../src/scores/naming.ts";
import { saveScores, showInstructions, showScores, showTitle } from "../src/scores/pages.ts";
import { type GameHandler, gameCommand } from "../src/sessions/game-command.ts";
import { START } from "../src/sessions/links.ts";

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
