import { type Command, choiceOption, gameOption } from "../src/adapters/discord/command.ts";
import type { Interaction } from "../src/adapters/discord/request.ts";
import { dailyResults } from "../src/adapters/store/dailies.ts";
import { bestsOf } from "../src/adapters/store/results.ts";
import type { App } from "../src/app.ts";
import { LEADERBOARD, leaderboard } from "../src/features/rankings/leaderboard.ts";
import {
  type Choice,
  choiceId,
  choicesOf,
  isPeriod,
  PERIODS,
} from "../src/features/rankings/tables.ts";
import { dayOf } from "../src/lib/calendar.ts";

export const leaderboardCommand: Command = {
  name: LEADERBOARD,
  description: "This server's best players",
  options: (games) => [
    gameOption(games, "The game to rank"),
    choiceOption("period", "Rank each player's best result of this time (UTC)", PERIODS),
  ],

  async run(interaction, app) {
    const { period } = interaction.options;
    const choice = await likeliestTable(interaction, app);
    if (!choice) return;
    await interaction.reply(
      await leaderboard(interaction, app, choice, isPeriod(period) ? period : "all"),
    );
  },

  async click(interaction, app, [part, owner, shownTable, shownPeriod]) {
    const [picked] = interaction.values;
    const [table, period] = part === "period" ? [shownTable, picked] : [picked, shownPeriod];
    const choice = choicesOf(app.games).find((choice) => choiceId(choice) === table);
    if (!choice || !isPeriod(period)) return;
    const blocks = await leaderboard(interaction, app, choice, period);
    // Anyone else gets a copy of their own, with their own rank.
    await (owner === interaction.player.id
      ? interaction.update(blocks)
      : interaction.reply(blocks, { private: true }));
  },
};

/** The table where the caller last played, among those of the game they asked for. */
async function likeliestTable(interaction: Interaction, app: App): Promise<Choice | undefined> {
  const { options, player, scope } = interaction;
  const { db } = app.store;
  const choices = choicesOf(app.games).filter(({ game }) => game.id === (options.game ?? game.id));
  const solo = await bestsOf(db, player.id, scope);
  const wantsToday = (options.period ?? "today") === "today";
  const dailies = wantsToday ? await dailyResults(db, player.id, dayOf(app.clock.now())) : [];
  const played = [
    ...solo.map((row) => ({ ...row, at: row.played_at, daily: undefined })),
    ...dailies.map((row) => ({ ...row, daily: true })),
  ].sort((a, b) => b.at - a.at);
  const tables = played.flatMap(({ game, variant, daily }) =>
    choices.filter((it) => it.game.id === game && it.variant.id === variant && it.daily === daily),
  );
  return tables[0] ?? choices[0];
}
