import type { Command } from "../src/discord/command.ts";
import type { SetupDeps } from "../src/features/server/setup.ts";
import { changeSetup, panel } from "../src/features/server/setup.ts";
import { SETUP } from "../src/features/server/setup-panel.ts";
import { privateMessage, tell } from "../src/ui/reply.ts";

// Manage Server is checked at each press, since a role can be lost while the panel is open.
export const setupCommand: Command<SetupDeps> = {
  name: SETUP,
  description: (t) => t("setup.description"),
  forManagers: true,

  run: async (request, deps) =>
    request.managesServer
      ? privateMessage(await panel(request, deps))
      : tell(request.t("setup.managersOnly")),

  click: (request, deps, args) =>
    request.managesServer
      ? changeSetup(request, deps, args)
      : tell(request.t("setup.managersOnly")),
};
