import type { Command } from "../src/adapters/discord/command.ts";
import { SETUP } from "../src/features/setup/panel.ts";
import type { SetupDeps } from "../src/features/setup/setup.ts";
import { changeSetup, panel } from "../src/features/setup/setup.ts";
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
