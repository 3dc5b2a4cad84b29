import type { Command } from "../src/discord/command.ts";
import type { App } from "../src/features/app.ts";
import { playScreen } from "../src/features/solo/play.ts";
import { privateMessage } from "../src/ui/reply.ts";

export const playCommand: Command<App> = {
  name: "play",
  description: (t) => t("play.description"),
  run: async (request, app) => privateMessage(await playScreen(request, app)),
};
