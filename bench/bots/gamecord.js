import { createRequire } from "node:module";
import { connect } from "./connect.js";

const require = createRequire(new URL("../.gamecord/package.json", import.meta.url));
const { MatchPairs } = require("discord-gamecord");

await connect(async (interaction) => {
  if (!interaction.isChatInputCommand()) return;
  await new MatchPairs({ message: interaction, isSlashGame: true }).startGame();
});
