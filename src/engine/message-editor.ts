import type { Clock } from "../lib/clock.ts";
import type { Block } from "../ui/blocks.ts";
import type { Delivery, EditToken, MessageSender, ReplyTarget, Throttled } from "./ports.ts";
import type { Session } from "./session.ts";

/**
 * A channel takes about one edit a second, so when many old games end at once, the boards past this
 * number are left as they are. Their buttons say that the game is over.
 */
const MAX_LAST_FRAMES_WAITING = 20;

interface Tokens {
  newest: EditToken;
  /** A token can edit only once its answer is accepted, so edits wait for this. */
  usable: Promise<EditToken | undefined>;
}

/** Edits sessions' boards, and keeps the newest token that can edit each one. */
export class MessageEditor {
  private readonly tokens = new Map<string, Tokens>();
  private readonly pendingEdits = new Map<string, Promise<unknown>>();
  /** The last frames on their way to boards whose token has run out. */
  private readonly lastFrames = new Set<Promise<unknown>>();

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

  /** An ending waits for the pending edits, because nothing would undo one that landed after it. */
  async tryEdit({ id, board, result }: Session, blocks: Block[]): Promise<Delivery | Throttled> {
    const token = this.tokens.get(id)?.usable;
    if (result !== undefined) await this.pendingEdits.get(id);
    const edit = this.sender.tryEdit(board, await token, blocks);
    const pending: Promise<unknown> = Promise.allSettled([this.pendingEdits.get(id), edit]).then(
      () => this.pendingEdits.get(id) === pending && this.pendingEdits.delete(id),
    );
    this.pendingEdits.set(id, pending);
    return edit;
  }

  /** Forgets a board, after sending it a last frame if one is given. Returns its last token. */
  async release({ id, board }: Session, lastFrame?: Block[]): Promise<EditToken | undefined> {
    const tokens = this.tokens.get(id);
    this.tokens.delete(id);
    if (!lastFrame) return tokens?.usable;
    if (this.pendingEdits.has(id)) await this.pendingEdits.get(id);
    if (tokens) await this.sender.edit(board, await tokens.usable, lastFrame);
    else if (this.lastFrames.size < MAX_LAST_FRAMES_WAITING) {
      const edit = this.sender.edit(board, undefined, lastFrame);
      this.lastFrames.add(edit);
      await edit;
      this.lastFrames.delete(edit);
    }
    return tokens?.usable;
  }

  /** A job that is in no hurry awaits this after each game that it ends, so that no board is left. */
  async lastFramesSent(): Promise<void> {
    await Promise.all(this.lastFrames);
  }

  forgetExpiredTokens(): void {
    for (const [id, { newest }] of this.tokens) {
      if (!this.sender.isUsable(newest)) this.tokens.delete(id);
    }
  }
}

/** Keeps a gap between the edits of each message, counted from when Discord answered the last. */
export class EditPacer {
  private readonly gaps = new Map<string, Promise<void>>();

  constructor(private readonly clock: Clock) {}

  /** Notes a request that changes the session's message. */
  note(id: string, sent: Promise<unknown>, gapMs: number): void {
    const gap: Promise<void> = sent
      .then(() => new Promise<void>((resolve) => this.clock.after(gapMs, resolve)))
      .then(() => void (this.gaps.get(id) === gap && this.gaps.delete(id)));
    this.gaps.set(id, gap);
  }

  /** Settles once the message may be edited, or rejects if the signal was aborted meanwhile. */
  async wait(id: string, signal: AbortSignal): Promise<void> {
    while (this.gaps.has(id) && !signal.aborted) await this.gaps.get(id);
    signal.throwIfAborted();
  }
}
