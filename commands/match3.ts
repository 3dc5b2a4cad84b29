import { ApplicationCommandOptionType } from "discord-api-types/v10";
import { choiceOption } from "../src/discord/command.ts";
import { leaderboard } from "../src/features/rankings/leaderboard.ts";
import type { GameHandler } from "../src/features/solo/game-command.ts";
import { gameCommand } from "../src/features/solo/game-command.ts";
import { showMenu, startSolo } from "../src/features/solo/start.ts";
import { CLEAR } from "../src/games/match3/clear/rules.ts";
import { DEFAULT_KINDS, MAX_KINDS, MIN_KINDS } from "../src/games/match3/grid.ts";
import { match3, toVariant } from "../src/games/match3/index.ts";
import { menuView, TOP_TEN } from "../src/games/match3/menu.ts";
import { PUZZLE } from "../src/games/match3/puzzle/rules.ts";
import { readKinds } from "../src/games/match3/timed/rules.ts";
import { privateMessage } from "../src/ui/reply.ts";

// It is a message of its own, so that the menu or the result above it stays.
const showTopTen: GameHandler = async (request, app, { options }) => {
  const variant = toVariant(readKinds(options.kinds));
  return privateMessage(await leaderboard(request, app, { game: match3, variant }));
};

const startMode =
  (mode: string): GameHandler =>
  (request, app, { options, sessionId }) =>
    startSolo(request, app, match3, { options: { ...options, mode }, sessionId });

const MODES = {
  timed: "match3.option.timed",
  [PUZZLE]: "match3.option.puzzle",
  [CLEAR]: "match3.option.clear",
} as const;

export const match3Command = gameCommand({
  game: match3,
  options: (t) => [
    {
      type: ApplicationCommandOptionType.Integer,
      name: "kinds",
      description: t("match3.option.kinds", { kinds: DEFAULT_KINDS }),
      min_value: MIN_KINDS,
      max_value: MAX_KINDS,
    },
    choiceOption(t, "mode", "match3.option.mode", MODES),
  ],
  open(request, app, invocation) {
    const { links, options } = invocation;
    // With no clock to start, these need no menu.
    if (options.mode === PUZZLE || options.mode === CLEAR)
      return startMode(options.mode)(request, app, invocation);
    const menu = menuView(readKinds(options.kinds), links, request.t);
    return showMenu(request, app, match3, options, menu);
  },
  buttons: { [TOP_TEN]: showTopTen, [PUZZLE]: startMode(PUZZLE), [CLEAR]: startMode(CLEAR) },
});
