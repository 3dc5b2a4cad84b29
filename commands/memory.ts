import { choiceOption } from "../src/discord/command.ts";
import { gameCommand } from "../src/features/solo/game-command.ts";
import { memory } from "../src/games/memory/index.ts";
import { VARIANT_IDS } from "../src/games/memory/rules.ts";

const MODES = Object.fromEntries(VARIANT_IDS.map((id) => [id, `memory.option.${id}` as const]));

export const memoryCommand = gameCommand({
  game: memory,
  options: (t) => [choiceOption(t, "mode", "memory.option.mode", MODES)],
});
