import type { Command } from "../src/discord/command.ts";
import type { PlayDeps } from "../src/features/solo/play.ts";
import { playScreen } from "../src/features/solo/play.ts";
import { privateMessage } from "../src/ui/reply.ts";

export const playCommand: Command<PlayDeps> = {
  name: "play",
  description: (t) => t("play.description"),
  run: async (request, deps) => privateMessage(await playScreen(request, deps)),
};
