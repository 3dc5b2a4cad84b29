import type { Command } from "../src/discord/command.ts";
import type { App } from "../src/features/app.ts";
import { changeSetup, openSetup } from "../src/features/server/setup.ts";
import { SETUP } from "../src/features/server/setup-panel.ts";
import { tell } from "../src/ui/reply.ts";

// Manage Server is checked at each press, since a role can be lost while the panel is open.
export const setupCommand: Command<App> = {
  name: SETUP,
  description: (t) => t("setup.description"),
  forManagers: true,

  run: (request, app) =>
    request.managesServer ? openSetup(request, app) : tell(request.t("setup.managersOnly")),

  click: (request, app, args) =>
    request.managesServer ? changeSetup(request, app, args) : tell(request.t("setup.managersOnly")),
};
