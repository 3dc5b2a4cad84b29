import type { Interaction } from "../../adapters/discord/request.ts";
import type { App } from "../../app.ts";
import { text } from "../../ui/blocks.ts";
import { CANCEL, CANCELLED, carryOut, confirmation, YES } from "../privacy/confirm.ts";
import { clearScores } from "./clear.ts";

export const SCORES = "scores";

const QUESTION = [
  "**Delete all of this server's scores, in every game?** This cannot be undone.",
  "Every table is emptied, with its guests and the duel records, and unfinished solo games end. Players keep their names, saves and daily streaks.",
  "-# Save scores, in /concentration, gives you a copy of that game's table first.",
];

export function askToReset(interaction: Interaction): Promise<unknown> {
  return interaction.reply(confirmation(SCORES, "Yes, reset", ...QUESTION), { private: true });
}

export async function answerReset(
  interaction: Interaction,
  app: App,
  answer?: string,
): Promise<void> {
  const reset = () => clearScores(app, { scope: interaction.scope });
  if (answer === YES) await carryOut(interaction, app, reset, "This server's scores are reset.");
  if (answer === CANCEL) await interaction.update([text(CANCELLED)]);
}
