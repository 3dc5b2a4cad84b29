import type { Block } from "../ui/blocks.ts";
import type { Delivery, EditToken, MessageSender, ReplyTarget, Throttled } from "./ports.ts";
import type { Session } from "./session.ts";

interface Tokens {
  newest: EditToken;
  /** A token can edit only once its answer is accepted, so edits wait for this. */
  usable: Promise<EditToken | undefined>;
}

/** Edits sessions' boards, and keeps the newest token that can edit each one. */
export class MessageEditor {
  private readonly tokens = new Map<string, Tokens>();
  private readonly pendingEdits = new Map<string, Promise<unknown>>();

  constructor(private readonly sender: MessageSender) {}

  /** Notes that the answer to this interaction is the session's board from now on. */
  adopt({ id }: Session, { token, delivery }: ReplyTarget): void {
    const earlier = this.tokens.get(id)?.usable;
    const usable = delivery.then((outcome) => (outcome === "accepted" ? token : earlier));
    this.tokens.set(id, { newest: token, usable });
  }

  /** A pending edit may land after the final frame and overwrite it, so that frame is sent again. */
  async protectFinalFrame({ id, board }: Session, blocks: Block[]): Promise<void> {
    const [pending, token] = [this.pendingEdits.get(id), this.tokens.get(id)?.usable];
    if (!pending) return;
    await pending;
    await this.sender.edit(board, await token, blocks);
  }

  async tryEdit({ id, board }: Session, blocks: Block[]): Promise<Delivery | Throttled> {
    const edit = this.sender.tryEdit(board, await this.tokens.get(id)?.usable, blocks);
    this.pendingEdits.set(id, edit);
    const outcome = await edit;
    if (this.pendingEdits.get(id) === edit) this.pendingEdits.delete(id);
    return outcome;
  }

  /** Forgets a board, after sending it a last frame if one is given. Returns its last token. */
  async release({ id, board }: Session, lastFrame?: Block[]): Promise<EditToken | undefined> {
    const token = this.tokens.get(id)?.usable;
    this.tokens.delete(id);
    if (lastFrame) await this.sender.edit(board, await token, lastFrame);
    return token;
  }

  forgetExpiredTokens(): void {
    for (const [id, { newest }] of this.tokens) {
      if (!this.sender.isUsable(newest)) this.tokens.delete(id);
    }
  }
}
