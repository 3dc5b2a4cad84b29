import type { Interaction } from "../../adapters/discord/request.ts";
import type { App } from "../../app.ts";
import { type Block, button, row, text } from "../../ui/blocks.ts";
import { customId } from "../../ui/custom-id.ts";

export const YES = "yes";
export const CANCEL = "cancel";
export const CANCELLED = "Nothing was deleted.";

const UNFINISHED = "The deletion did not finish. Run the command again in a moment.";

/** The last question before something is deleted for good. Its buttons go to `route`. */
export function confirmation(route: string, yesLabel: string, ...lines: string[]): Block[] {
  return [
    text(...lines),
    row(
      button(customId(route, YES), { label: yesLabel, colour: "red" }),
      button(customId(route, CANCEL), { label: "Cancel" }),
    ),
  ];
}

/** Takes the question away at once, since deleting may outlast Discord's 3 s, then reports. */
export async function carryOut(
  interaction: Interaction,
  { log }: App,
  deletion: () => Promise<unknown>,
  done: string,
): Promise<void> {
  const answer = interaction.update([text("Deleting…")]);
  let report = done;
  try {
    await deletion();
  } catch (error) {
    log.error({ err: error }, "A deletion failed");
    report = UNFINISHED;
  }
  if ((await answer) === "accepted") await interaction.edit([text(report)]);
}
