import type { InteractionResponseType } from "discord-api-types/v10";
import type { Frame } from "../messages/frame.ts";
import type { Message } from "../messages/message.ts";
import type { Modal } from "./modal.ts";
import type { SentInteraction } from "./send.ts";

export type OutcomeKind =
  /** The bot's callback: types 4, 5, 6, 7 and 9. */
  | "replied"
  | "deferred"
  | "acknowledged"
  | "updated"
  | "modal"
  /** No callback in time, or no bot to send it to. */
  | "failed"
  /** The app let the tap go, because the player's last one on that message was pending. */
  | "dropped"
  /** The app would not send it. */
  | "refused";

export interface Result {
  kind: OutcomeKind;
  callbackType?: InteractionResponseType;
  message?: Message | undefined;
  modal?: Modal | undefined;
  reason?: string;
}

/** What a player saw come of a command, a click or a modal. */
export class Outcome {
  readonly kind: OutcomeKind;
  readonly callbackType: InteractionResponseType | undefined;
  /** Why it failed, was dropped or was refused. */
  readonly reason: string | undefined;
  /** `message` as the callback left it; later edits do not change this. */
  readonly frame: Frame | undefined;
  readonly #result: Result;
  readonly #interaction: SentInteraction | undefined;

  constructor(result: Result, interaction?: SentInteraction) {
    this.kind = result.kind;
    this.callbackType = result.callbackType;
    this.reason = result.reason;
    this.frame = result.message?.frame;
    this.#result = result;
    this.#interaction = interaction;
  }

  get answered(): boolean {
    return this.callbackType !== undefined;
  }

  /** The reply, or the message that was updated or acknowledged. Throws if there is none. */
  get message(): Message {
    return this.#result.message ?? this.#lacks("message");
  }

  /** Throws if none opened. */
  get modal(): Modal {
    return this.#result.modal ?? this.#lacks("modal");
  }

  /** Throws if the app sent nothing. */
  get interaction(): SentInteraction {
    return this.#interaction ?? this.#lacks("interaction");
  }

  #lacks(what: string): never {
    const why = this.reason ?? this.frame?.text;
    throw new Error(`No ${what}: the outcome was "${this.kind}".${why ? ` ${why}` : ""}`);
  }
}
