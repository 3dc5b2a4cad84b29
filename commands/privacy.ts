import type { Command } from "../src/discord/command.ts";
import type { App } from "../src/features/app.ts";
import { answerConfirmation, confirmation } from "../src/features/boards/confirm.ts";
import { exportFile } from "../src/features/privacy/export.ts";
import { attachedFile, button, card, GOLD, row, text } from "../src/ui/blocks.ts";
import { customId } from "../src/ui/custom-id.ts";
import { deferred, privateMessage, update } from "../src/ui/reply.ts";

const PRIVACY = "privacy";
const EXPORT = "export";
const DELETE = "delete";

// Every button acts for whoever presses it, so none names a player.
export const privacyCommand: Command<App> = {
  name: PRIVACY,
  description: (t) => t("privacy.description"),

  run: ({ t }) =>
    privateMessage([
      card(GOLD, text(t("privacy.kept")), text(t("privacy.promise"))),
      row(
        button(customId(PRIVACY, EXPORT), { label: t("privacy.export"), colour: "blue" }),
        button(customId(PRIVACY, DELETE), { label: t("privacy.delete") }),
      ),
    ]),

  click({ t, player, guildId }, app, [choice]) {
    if (choice === DELETE)
      return update(confirmation(t, PRIVACY, "privacy.question", "privacy.yes"));
    if (choice !== EXPORT) {
      return answerConfirmation(t, choice, {
        run: () => app.erasures.erasePlayer(player.id, guildId),
        done: "privacy.deleted",
        log: app.log,
      });
    }
    return deferred(async () => {
      const file = await exportFile(t, app, player.id);
      return { blocks: [text(t("privacy.exported")), attachedFile(file.name)], files: [file] };
    });
  },
};
