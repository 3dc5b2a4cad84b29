import { ActionRowBuilder, ButtonBuilder, ButtonStyle } from "discord.js";
import { connect } from "./connect.js";

const SIDE = 4;

const tile = (number) =>
  new ButtonBuilder()
    .setCustomId(`tile-${number}`)
    .setLabel(String(number))
    .setStyle(ButtonStyle.Secondary);

// Built and validated once. discord.js sends what `toJSON` returns with no further work.
const GRID = Array.from({ length: SIDE }, (_, row) => {
  const tiles = Array.from({ length: SIDE }, (_, column) => tile(row * SIDE + column + 1));
  const json = new ActionRowBuilder().addComponents(tiles).toJSON();
  return { toJSON: () => json };
});

await connect(async (interaction) => {
  if (interaction.isChatInputCommand()) await interaction.reply({ components: GRID });
  else if (interaction.isButton()) await interaction.update({ components: GRID });
});
