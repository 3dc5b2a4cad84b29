import type { Logger } from "../../lib/log.ts";
import type { Block } from "../../ui/blocks.ts";
import { button, row, text } from "../../ui/blocks.ts";
import { customId } from "../../ui/custom-id.ts";
import type { Content, Reply } from "../../ui/reply.ts";
import { update } from "../../ui/reply.ts";
import type { MessageKey, Text, Translator } from "../../ui/translator.ts";

export const YES = "yes";
export const CANCEL = "cancel";

/** The last question before something is deleted for good. Its buttons go to `route`, and `subject` follows the answer. */
export function confirmation(
  t: Translator,
  route: string,
  question: MessageKey | Text,
  yes: MessageKey,
  ...subject: string[]
): Block[] {
  return [
    text(t(question)),
    row(
      button(customId(route, YES, ...subject), { label: t(yes), colour: "red", guarded: true }),
      button(customId(route, CANCEL), { label: t("common.cancel") }),
    ),
  ];
}

export interface Deletion {
  run(): Promise<unknown>;
  done: MessageKey | Text;
  log: Logger;
}

/**
 * Answers a press on a confirmation. Deleting may outlast Discord's 3 s, so the question is taken
 * away first, and nothing is deleted unless Discord accepts that.
 */
export function answerConfirmation(
  t: Translator,
  answer: string | undefined,
  { run, done, log }: Deletion,
): Reply | undefined {
  if (answer === CANCEL) return update([text(t("deletion.cancelled"))]);
  if (answer !== YES) return undefined;
  const followUp = async (): Promise<Content> => {
    try {
      await run();
      return { blocks: [text(t(done))] };
    } catch (err) {
      log.error({ err }, "A deletion failed");
      return { blocks: [text(t("deletion.unfinished"))] };
    }
  };
  return { ...update([text(t("deletion.working"))]), followUp };
}
