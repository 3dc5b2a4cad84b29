import { ApplicationCommandOptionType } from "discord.js";
import { type GameHandler, gameCommand } from "../src/engine/game-command.ts";
import { showMenu } from "../src/engine/solo.ts";
import { leaderboard } from "../src/features/rankings/leaderboard.ts";
import { DEFAULT_KINDS, MAX_KINDS, MIN_KINDS } from "../src/games/match3/gems.ts";
import { match3, variantOf } from "../src/games/match3/index.ts";
import { readKinds } from "../src/games/match3/rules.ts";
import { menuView, TOP_TEN } from "../src/games/match3/view.ts";

// A message of its own, so that the menu or the result above it stays.
const showTopTen: GameHandler = async (interaction, app, { options }) => {
  const table = { game: match3, variant: variantOf(readKinds(options.kinds)) };
  return interaction.reply(await leaderboard(interaction, app, table), { private: true });
};

export const match3Command = gameCommand({
  game: match3,
  options: [
    {
      type: ApplicationCommandOptionType.Integer,
      name: "kinds",
      description: `How many kinds of gem (${DEFAULT_KINDS} by default). More is harder`,
      min_value: MIN_KINDS,
      max_value: MAX_KINDS,
    },
  ],
  open: (interaction, app, { links, options }) =>
    showMenu(interaction, app, match3, options, menuView(readKinds(options.kinds), links)),
  buttons: { [TOP_TEN]: showTopTen },
});
