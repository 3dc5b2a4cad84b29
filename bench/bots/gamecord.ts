import type { ChatInputCommandInteraction } from "discord.js";
import { connect } from "./connect.ts";
import { requireBesideGamecord } from "./gamecord-folder.ts";

interface Gamecord {
  MatchPairs: new (options: {
    message: ChatInputCommandInteraction;
    isSlashGame: boolean;
  }) => { startGame(): Promise<void> };
}

const { MatchPairs }: Gamecord = requireBesideGamecord("discord-gamecord");

await connect(async (interaction) => {
  if (!interaction.isChatInputCommand()) return;
  await new MatchPairs({ message: interaction, isSlashGame: true }).startGame();
});
