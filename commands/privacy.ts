import type { Command } from "../src/discord/command.ts";
import { answerConfirmation, confirmation } from "../src/features/boards/confirm.ts";
import type { Erasures } from "../src/features/privacy/erasures.ts";
import type { ExportDeps } from "../src/features/privacy/export.ts";
import { exportFile } from "../src/features/privacy/export.ts";
import type { Logger } from "../src/lib/log.ts";
import { attachedFile, button, row, text } from "../src/ui/blocks.ts";
import { customId } from "../src/ui/custom-id.ts";
import { deferred, privateMessage, update } from "../src/ui/reply.ts";

const PRIVACY = "privacy";
const EXPORT = "export";
const DELETE = "delete";

// Every button acts for whoever presses it, so none names a player.
export const privacyCommand: Command<ExportDeps & { erasures: Erasures; log: Logger }> = {
  name: PRIVACY,
  description: (t) => t("privacy.description"),

  run: ({ t }) =>
    privateMessage([
      text(t("privacy.kept")),
      row(
        button(customId(PRIVACY, EXPORT), { label: t("privacy.export"), colour: "blue" }),
        button(customId(PRIVACY, DELETE), { label: t("privacy.delete"), colour: "red" }),
      ),
    ]),

  click({ t, player, guildId }, deps, [choice]) {
    if (choice === DELETE)
      return update(confirmation(t, PRIVACY, "privacy.question", "privacy.yes"));
    if (choice !== EXPORT) {
      return answerConfirmation(t, choice, {
        run: () => deps.erasures.erasePlayer(player.id, guildId),
        done: "privacy.deleted",
        log: deps.log,
      });
    }
    return deferred(async () => {
      const file = await exportFile(t, deps, player.id);
      return { blocks: [text(t("privacy.exported")), attachedFile(file.name)], files: [file] };
    });
  },
};
