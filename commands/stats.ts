import { ApplicationCommandOptionType } from "discord.js";
import type { Command } from "../src/adapters/discord/command.ts";
import type { Interaction } from "../src/adapters/discord/request.ts";
import { PictureRenderer } from "../src/adapters/pictures/renderer.ts";
import type { App } from "../src/app.ts";
import { chartOf } from "../src/features/stats/chart.ts";
import { summaryOf } from "../src/features/stats/summary.ts";
import { CHART_FILE, howToStart, viewChart, viewStats } from "../src/features/stats/view.ts";

export function statsCommand(): Command {
  const painter = new PictureRenderer();
  return {
    name: "stats",
    description: "Your games, bests and progress",
    options: () => [
      {
        type: ApplicationCommandOptionType.User,
        name: "player",
        description: "Show this member's instead",
      },
    ],
    run: (interaction, app) => showStats(interaction, app, painter),
  };
}

/** The text goes first and the chart follows, so a chart that fails costs nothing else. */
async function showStats(
  interaction: Interaction,
  app: App,
  painter: PictureRenderer,
): Promise<unknown> {
  const { guildId } = interaction;
  const inServer = guildId !== null;
  const named = interaction.userOption("player");
  const other = named?.id === interaction.player.id ? undefined : named;
  if (other?.bot) return interaction.tell("Bots do not play, so they have no stats.");
  if (other && !inServer) {
    return interaction.tell("Another player's stats are shown only in a server. Ask there.");
  }

  const player = other ?? interaction.player;
  const whose = inServer ? { player: player.id, scope: guildId } : { player: player.id };
  const summary = await summaryOf(app, whose);
  if (summary.games.every(({ played }) => played === 0)) {
    return interaction.tell(howToStart(app.games, inServer, other));
  }
  const stats = viewStats(player, inServer, summary);
  if ((await interaction.reply([stats])) !== "accepted") return;

  const panels = await chartOf(app, whose);
  if (panels.length === 0) return;
  try {
    const data = await painter.draw(panels);
    return interaction.edit([stats, viewChart(panels)], [{ name: CHART_FILE, data }]);
  } catch (error) {
    app.log.warn({ err: error }, "A chart was not drawn");
  }
}
