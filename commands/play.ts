import type { Command } from "../src/adapters/discord/command.ts";
import type { PlayDeps } from "../src/features/play/screen.ts";
import { playScreen } from "../src/features/play/screen.ts";
import { privateMessage } from "../src/ui/reply.ts";

export const playCommand: Command<PlayDeps> = {
  name: "play",
  description: (t) => t("play.description"),
  run: async (request, deps) => privateMessage(await playScreen(request, deps)),
};
