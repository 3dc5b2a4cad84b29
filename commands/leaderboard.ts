import type { Command } from "../src/adapters/discord/command.ts";
import { choiceOption, gameOption } from "../src/adapters/discord/command.ts";
import { leaderboard } from "../src/features/rankings/leaderboard.ts";
import { likeliestTable } from "../src/features/rankings/likeliest-table.ts";
import type { RankingsDeps } from "../src/features/rankings/tables.ts";
import {
  choiceId,
  choicesOf,
  isPeriod,
  LEADERBOARD,
  PERIODS,
} from "../src/features/rankings/tables.ts";
import { privateMessage, publicMessage, update } from "../src/ui/reply.ts";

export const leaderboardCommand: Command<RankingsDeps> = {
  name: LEADERBOARD,
  description: (t) => t("leaderboard.description"),
  options: (t, games) => [
    gameOption(t, games, "leaderboard.option.game"),
    choiceOption(t, "period", "leaderboard.option.period", PERIODS),
  ],

  async run(request, deps) {
    const { period } = request.options;
    const choice = await likeliestTable(request, deps);
    return (
      choice &&
      publicMessage(await leaderboard(request, deps, choice, isPeriod(period) ? period : "all"))
    );
  },

  async click(request, deps, [part, owner, shownTable, shownPeriod]) {
    // The button on an ending picks nothing, and opens the table that it names.
    const [picked = shownTable] = request.values;
    const [table, period] = part === "period" ? [shownTable, picked] : [picked, shownPeriod];
    const choice = choicesOf(deps.games).find((choice) => choiceId(choice) === table);
    if (!choice || !isPeriod(period)) return undefined;
    const blocks = await leaderboard(request, deps, choice, period);
    // Anyone else gets a copy of their own, with their own rank.
    return owner === request.player.id ? update(blocks) : privateMessage(blocks);
  },
};
