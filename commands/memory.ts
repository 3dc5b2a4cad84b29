import { choiceOption } from "../src/adapters/discord/command.ts";
import { gameCommand } from "../src/engine/game-command.ts";
import { memory } from "../src/games/memory/index.ts";
import type { ModeId } from "../src/games/memory/modes.ts";

const MODE_CHOICES: Record<ModeId, string> = {
  classic: "Classic: three pairs within nine tries",
  "nine-tiles": "Nine tiles: three pairs among nine tiles turned",
  full: "Full board: all eight pairs",
};

export const memoryCommand = gameCommand({
  game: memory,
  options: [choiceOption("mode", "What it takes to win (classic by default)", MODE_CHOICES)],
});
