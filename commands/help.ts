import { type Command, gameOption } from "../src/adapters/discord/command.ts";
import { blurb } from "../src/engine/game-command.ts";
import type { Game } from "../src/games/game.ts";
import { text } from "../src/ui/blocks.ts";

const EVERY_GAME =
  "-# Add `private:True` for a board that only you see, or `opponent:` for a duel. " +
  "Run a command again to continue an unfinished game.";

const MORE = `### More
- **/daily** · The same deal for everyone, once a day
- **/leaderboard** · This server's best players
- **/stats** · Your games, bests and progress
- **/privacy** · Export or delete your data
- **/help** \`game:\` · One game's rules`;

export const helpCommand: Command = {
  name: "help",
  description: "How to play",
  options: (games) => [gameOption(games, "The game to explain")],

  run(interaction, { games }) {
    const game = games.find(({ id }) => id === interaction.options.game);
    const page = game ? [`## ${game.title}: /${game.id}`, game.help] : overview(games);
    return interaction.reply([text(...page, EVERY_GAME)], { private: true });
  },
};

function overview(games: readonly Game[]): string[] {
  return [
    "## Tiletone",
    ...games.map((game) => `- **/${game.id}** · ${blurb(game)}`),
    MORE,
    "**Wait for each tick** or redraw before your next tap: Discord drops taps made sooner.",
  ];
}
