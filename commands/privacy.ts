import { ComponentType } from "discord.js";
import type { Command } from "../src/adapters/discord/command.ts";
import type { Interaction } from "../src/adapters/discord/request.ts";
import type { App } from "../src/app.ts";
import { CANCEL, CANCELLED, carryOut, confirmation, YES } from "../src/features/privacy/confirm.ts";
import { erasePlayer } from "../src/features/privacy/erase-player.ts";
import { exportFile } from "../src/features/privacy/export.ts";
import { button, row, text } from "../src/ui/blocks.ts";
import { customId } from "../src/ui/custom-id.ts";

const PRIVACY = "privacy";
const EXPORT = "export";
const DELETE = "delete";

const WHAT_IS_KEPT = `## Your data
Tiletone keeps, under your Discord user id:
- Your results and bests, each with its time, its server and the name that you played under
- The name that you chose for Concentration in each server
- Your saves, and your games in progress with their channels
- The servers where you ran /daily today

It cannot read messages, and never records voice. Your data stays until you delete it. A server's scores are deleted 30 days after the bot is removed from it.`;

const QUESTION = [
  "**Delete all your data, in every server?** This cannot be undone.",
  "Your scores, names, saves and daily streak go. Your games in progress end, and a duel under way is forfeited.",
  "-# A keyed hash of today's daily attempts stays until midnight UTC, so that deleting gives no second try.",
];

const DELETED = "Your data has been deleted. If you play again, you start afresh.";

// Every button acts for whoever presses it, so none names a player.
export const privacyCommand: Command = {
  name: PRIVACY,
  description: "What is kept about you, to export or delete",

  run(interaction) {
    const choices = row(
      button(customId(PRIVACY, EXPORT), { label: "Export my data", colour: "blue" }),
      button(customId(PRIVACY, DELETE), { label: "Delete my data", colour: "red" }),
    );
    return interaction.reply([text(WHAT_IS_KEPT), choices], { private: true });
  },

  async click(interaction, app, [choice]) {
    switch (choice) {
      case EXPORT:
        return sendExport(interaction, app);
      case DELETE:
        return interaction.update(confirmation(PRIVACY, "Yes, delete", ...QUESTION));
      case CANCEL:
        return interaction.update([text(CANCELLED)]);
      case YES:
        return carryOut(interaction, app, () => erasePlayer(app, interaction.player.id), DELETED);
    }
  },
};

async function sendExport(interaction: Interaction, app: App): Promise<unknown> {
  if ((await interaction.defer({ private: true })) !== "accepted") return;
  const file = await exportFile(app, interaction.player.id);
  return interaction.edit(
    [
      text("Your data. It leaves out the boards of unfinished games, which would spoil them."),
      { type: ComponentType.File, file: { url: `attachment://${file.name}` } },
    ],
    [file],
  );
}
