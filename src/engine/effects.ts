import { setImmediate as nextTurn } from "node:timers/promises";
import type { Step } from "../games/rules.ts";
import type { Logger } from "../lib/log.ts";
import { type Block, text } from "../ui/blocks.ts";
import type { Languages } from "../ui/languages.ts";
import type { MessageKey, Translator } from "../ui/translator.ts";
import type { EditToken, MessageSender, ReplyTarget } from "./ports.ts";
import type { Draft } from "./session.ts";

/**
 * What must happen once a step is stored. A crash may lose an effect, so whatever must not be lost
 * belongs in `onCommit` or in a wake. `app` is the running bot, which the engine only passes on.
 */
export type Effect =
  /** Starts a child on its player's private message. Without one, the player must ask for it. */
  | { type: "startChild"; draft: Draft; first: Step<unknown> }
  /** Turns a player's private message into one that waits for their next board. */
  | { type: "showWaiting"; playerId: string; draw(t: Translator): Block[] }
  /** Lets go of a player's private message. If it was waiting, it now shows the notice. */
  | { type: "dismiss"; playerId: string; notice: MessageKey }
  /** Runs once Discord has accepted the step's ending, with the token of that board. */
  | { type: "followUp"; send(app: unknown, token: EditToken): Promise<unknown> }
  | { type: "call"; run(app: unknown): void };

export interface EffectsParts {
  sender: MessageSender;
  languages: Languages;
  log: Logger;
  app(): unknown;
}

type StartChild = (draft: Draft, first: Step<unknown>, target: ReplyTarget) => Promise<unknown>;

/** Runs effects. One that fails is logged, and holds up no other. */
export class Effects {
  readonly pending = new Set<Promise<unknown>>();
  readonly messages: PrivateMessages;

  constructor(
    private readonly parts: EffectsParts,
    private readonly startChild: StartChild,
  ) {
    this.messages = new PrivateMessages(parts);
  }

  /** Runs all but the follow-ups. */
  run(id: string, effects: readonly Effect[]): void {
    let started: Promise<unknown> = Promise.resolve();
    for (const effect of effects) {
      if (effect.type === "showWaiting")
        this.messages.showWaiting(id, effect.playerId, effect.draw);
      else if (effect.type === "dismiss") this.messages.dismiss(id, effect.playerId, effect.notice);
      else if (effect.type === "call")
        void this.track(id, async () => effect.run(this.parts.app()));
      else if (effect.type === "startChild") {
        const earlier = started;
        started = this.track(id, async () => {
          // Clicks are answered between two boards. The click that began the round gets its own first.
          await earlier.then(() => nextTurn());
          const target = this.messages.find(id, effect.draft.players[0].id);
          if (target)
            await this.startChild(effect.draft, effect.first, { ...target, isAnswered: true });
        });
      }
    }
  }

  runFollowUps(
    id: string,
    effects: readonly Effect[],
    lastToken: Promise<EditToken | undefined>,
  ): void {
    for (const effect of effects) {
      if (effect.type !== "followUp") continue;
      void this.track(id, async () => {
        const token = await lastToken;
        if (token && this.parts.sender.isUsable(token)) await effect.send(this.parts.app(), token);
      });
    }
  }

  private track(id: string, work: () => Promise<void>): Promise<unknown> {
    const tracked: Promise<unknown> = work()
      .catch((err) => this.parts.log.warn({ err, session: id }, "An effect of a step failed"))
      .finally(() => this.pending.delete(tracked));
    this.pending.add(tracked);
    return tracked;
  }
}

interface PrivateMessage {
  target: ReplyTarget;
  /** It shows a line that promises a board. Otherwise it is, or was, a board. */
  isWaiting: boolean;
}

/**
 * For each parent session, the private message on which each player's next board can appear. They
 * live in memory, because tokens are never stored.
 */
export class PrivateMessages {
  private readonly parents = new Map<string, Map<string, PrivateMessage>>();

  constructor(private readonly parts: Pick<EffectsParts, "sender" | "languages">) {}

  /** Notes a message, unless a later click is already known. */
  keep(parentId: string, playerId: string, target: ReplyTarget, isWaiting: boolean): void {
    const messages = this.parents.get(parentId) ?? new Map<string, PrivateMessage>();
    const known = messages.get(playerId)?.target.token;
    if (known && known.receivedAt > target.token.receivedAt) return;
    this.parents.set(parentId, messages.set(playerId, { target, isWaiting }));
  }

  /** The player's message, if the bot can still edit it. */
  find(parentId: string, playerId: string): ReplyTarget | undefined {
    const target = this.parents.get(parentId)?.get(playerId)?.target;
    return target && this.parts.sender.isUsable(target.token) ? target : undefined;
  }

  showWaiting(parentId: string, playerId: string, draw: (t: Translator) => Block[]): void {
    const message = this.parents.get(parentId)?.get(playerId);
    if (!message) return;
    message.isWaiting = true;
    void this.edit(message.target, draw);
  }

  /** Forgets a player's message. If it was waiting, it now shows the notice. */
  dismiss(parentId: string, playerId: string, notice: MessageKey): void {
    const message = this.parents.get(parentId)?.get(playerId);
    this.parents.get(parentId)?.delete(playerId);
    if (message?.isWaiting) void this.edit(message.target, (t) => [text(t(notice))]);
  }

  dismissAll(parentId: string, notice: MessageKey): void {
    for (const playerId of this.parents.get(parentId)?.keys() ?? [])
      this.dismiss(parentId, playerId, notice);
    this.parents.delete(parentId);
  }

  forgetExpired(): void {
    for (const [parentId, messages] of this.parents) {
      for (const playerId of messages.keys())
        if (!this.find(parentId, playerId)) messages.delete(playerId);
      if (messages.size === 0) this.parents.delete(parentId);
    }
  }

  private async edit(
    { address, token, delivery }: ReplyTarget,
    draw: (t: Translator) => Block[],
  ): Promise<void> {
    const { sender, languages } = this.parts;
    if ((await delivery) === "accepted" && sender.isUsable(token))
      await sender.edit(address, token, draw(languages.of(token.locale)));
  }
}
