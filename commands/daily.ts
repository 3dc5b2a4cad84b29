import { type Command, choiceOption, gameOption } from "../src/adapters/discord/command.ts";
import { DAILY_ROUTE, SHARE } from "../src/engine/links.ts";
import { noteVisit, playDaily } from "../src/features/daily/daily.ts";
import { overview, PLAY, sharedResult } from "../src/features/daily/views.ts";
import { dayOf } from "../src/lib/calendar.ts";
import { SIMON_STYLES } from "./simon.ts";

export const dailyCommand: Command = {
  name: DAILY_ROUTE,
  description: "Today's challenge: the same deal for everyone, and one attempt",
  options: (games) => [
    gameOption(games, "The game to play. Leave it out to see today's games and your streak"),
    choiceOption("style", "How Simon shows its sequence", SIMON_STYLES),
  ],

  async run(interaction, app) {
    await noteVisit(interaction, app);
    const { options, player } = interaction;
    const game = app.games.find(({ id }) => id === options.game);
    if (game) return playDaily(interaction, app, game, options.style);
    const today = await overview(app, player.id, dayOf(app.clock.now()), options.style);
    return interaction.reply(today, { private: true });
  },

  // These buttons are only ever on private messages, so whoever presses one acts for themselves.
  async click(interaction, app, [action, gameId, detail = ""]) {
    const game = app.games.find(({ id }) => id === gameId);
    if (game && action === PLAY) {
      await noteVisit(interaction, app);
      await playDaily(interaction, app, game, detail);
    } else if (game && action === SHARE) {
      const result = await sharedResult(app, game, interaction.player, detail);
      if (result) await interaction.reply(result);
    }
  },
};
