import { type APITextDisplayComponent, ComponentType } from "discord.js";
import type { Interaction } from "../../adapters/discord/request.ts";
import { everyEntry, scoreTable } from "../../adapters/store/score-table.ts";
import type { App } from "../../app.ts";
import type { GameHandler, Visit } from "../../engine/game-command.ts";
import { showMenu } from "../../engine/solo.ts";
import { concentration } from "../../games/concentration/index.ts";
import { menu } from "../../games/concentration/menu.ts";
import { text } from "../../ui/blocks.ts";
import { count } from "../../ui/text.ts";
import { NO_SCORES, viewScores } from "./view.ts";
import { writeScores } from "./write.ts";

const FILE_NAME = "concentration-scores.csv";

export const showTitle: GameHandler = (interaction, app, visit) =>
  showPage(interaction, app, visit, [text("### Concentration", `${concentration.summary}.`)]);

export const showInstructions: GameHandler = (interaction, app, visit) =>
  showPage(interaction, app, visit, [text("### Concentration · Instructions", concentration.help)]);

export const showScores: GameHandler = async (interaction, app, visit) => {
  const table = await scoreTable(app.store.db, interaction.scope, interaction.player.id);
  return showPage(interaction, app, visit, viewScores(table));
};

export const saveScores: GameHandler = async (interaction, { store }) => {
  const entries = await everyEntry(store.db, interaction.scope);
  if (entries.length === 0) return interaction.tell(NO_SCORES);
  return interaction.reply(
    [
      text(`The scores of ${count(entries.length, "player")}. \`/scores import\` loads this file.`),
      { type: ComponentType.File, file: { url: `attachment://${FILE_NAME}` } },
    ],
    { private: true, files: [{ name: FILE_NAME, data: writeScores(entries) }] },
  );
};

/** Every page keeps the menu beneath it, so none needs a way back. */
function showPage(
  interaction: Interaction,
  app: App,
  { links, options }: Visit,
  page: APITextDisplayComponent[],
): Promise<unknown> {
  return showMenu(interaction, app, concentration, options, menu(page, links));
}
