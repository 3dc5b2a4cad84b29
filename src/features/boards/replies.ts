import type { Request } from "../../discord/request.ts";
import type { Outcome } from "../../engine/events.ts";
import type { ReplyTarget } from "../../engine/ports.ts";
import { QueueFull } from "../../lib/queue.ts";
import type { Block } from "../../ui/blocks.ts";
import { text } from "../../ui/blocks.ts";
import type { Content, Reply } from "../../ui/reply.ts";
import { ask, tell, update } from "../../ui/reply.ts";
import type { App } from "../app.ts";

/** The reply that puts these blocks where the target says. */
export function showOn({ address }: ReplyTarget, blocks: Block[], ping?: string): Reply {
  if (address.messageId !== undefined) return update(blocks);
  return { type: "message", private: address.private, blocks, ping };
}

/** The reply for what came of an event. `tag` names the game, in a line that turns a player away. */
export function replyFor(
  { t, customId }: Request,
  outcome: Outcome,
  target: ReplyTarget,
  tag: string,
): Reply {
  switch (outcome.type) {
    case "board":
      return showOn(target, outcome.blocks);
    case "refuse":
      return tell(t(outcome.text));
    case "ask":
      return ask(customId, outcome.question);
    case "reject": {
      const line = t(`board.${outcome.reason}`, { game: tag });
      return outcome.reason === "moved" ? update([text(line)]) : tell(line);
    }
    default:
      return { type: "acknowledge" };
  }
}

/** A private line for a stranger who pressed another player's button. The owner gets nothing. */
export function refuseStranger(
  { t, player }: Request,
  game: string,
  owner: string | undefined,
): Reply | undefined {
  return owner === player.id ? undefined : tell(t("board.stranger", { game }));
}

export function isOver(outcome: Outcome): boolean {
  return outcome.type === "reject" && outcome.reason === "over";
}

/** Draws a picture for a message that already shows `blocks`. If that fails, the message stays as it is. */
export async function addPicture(
  { scope, player, sharedT }: Request,
  { heavyWork, log }: App,
  blocks: Block[],
  draw: () => Promise<Content | undefined>,
): Promise<Content | undefined> {
  try {
    return await heavyWork.run(`picture:${scope}`, player.id, draw);
  } catch (err) {
    if (err instanceof QueueFull)
      return { blocks: [...blocks, text(`-# ${sharedT("router.busyPicture")}`)] };
    log.warn({ err }, "A picture was not drawn");
    return undefined;
  }
}
