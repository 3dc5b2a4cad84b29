import { ApplicationCommandOptionType } from "discord-api-types/v10";
import type { GameHandler } from "../src/features/game-command/game-command.ts";
import { gameCommand } from "../src/features/game-command/game-command.ts";
import { leaderboard } from "../src/features/rankings/leaderboard.ts";
import type { RankingsDeps } from "../src/features/rankings/tables.ts";
import type { SoloDeps } from "../src/features/solo/start.ts";
import { showMenu } from "../src/features/solo/start.ts";
import { DEFAULT_KINDS, MAX_KINDS, MIN_KINDS } from "../src/games/match3/gems.ts";
import { match3, variantOf } from "../src/games/match3/index.ts";
import { readKinds } from "../src/games/match3/rules.ts";
import { menuView, TOP_TEN } from "../src/games/match3/view.ts";
import { privateMessage } from "../src/ui/reply.ts";

// It is a message of its own, so that the menu or the result above it stays.
const showTopTen: GameHandler<RankingsDeps> = async (request, deps, { options }) => {
  const table = { game: match3, variant: variantOf(readKinds(options.kinds)) };
  return privateMessage(await leaderboard(request, deps, table));
};

export const match3Command = gameCommand<RankingsDeps & SoloDeps>({
  game: match3,
  options: (t) => [
    {
      type: ApplicationCommandOptionType.Integer,
      name: "kinds",
      description: t("match3.option.kinds", { kinds: DEFAULT_KINDS }),
      min_value: MIN_KINDS,
      max_value: MAX_KINDS,
    },
  ],
  open: (request, deps, { links, options }) =>
    showMenu(request, deps, match3, options, menuView(readKinds(options.kinds), links, request.t)),
  buttons: { [TOP_TEN]: showTopTen },
});
