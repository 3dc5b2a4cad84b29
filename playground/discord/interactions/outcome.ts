import type { InteractionResponseType } from "discord-api-types/v10";
import type { Frame } from "../content/frame.ts";
import type { Message } from "../world/model.ts";
import type { Modal } from "./modal.ts";

export type OutcomeKind =
  /** The bot's callback: types 4, 5, 6, 7 and 9. */
  | "replied"
  | "deferred"
  | "acknowledged"
  | "updated"
  | "modal"
  /** The bot sent no callback in time, or was not connected. */
  | "failed"
  /** Discord's app ignored the tap, because the player's last click on that message was pending. */
  | "dropped"
  /** Discord's app would not send the interaction. */
  | "refused";

export interface Result {
  kind: OutcomeKind;
  callbackType?: InteractionResponseType;
  message?: Message | undefined;
  modal?: Modal | undefined;
  reason?: string;
}

/** An interaction that has reached Discord. Its three seconds run even if it is never delivered. */
export interface SentInteraction {
  readonly id: string;
  readonly token: string;
  /** The event data that the bot receives. */
  readonly payload: object;
  readonly outcome: Promise<Outcome>;
  /** Sends it to the bot over the gateway. A test may call this late, out of order or twice. */
  deliver(): Promise<Outcome>;
}

/** What a player saw come of a command, a click or a modal. */
export class Outcome {
  readonly kind: OutcomeKind;
  readonly callbackType: InteractionResponseType | undefined;
  /** Why it failed, was dropped or was refused. */
  readonly reason: string | undefined;
  /** The message as it looked right after the callback. Later edits do not change this. */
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

  /** The modal that the bot opened. Throws if there is none. */
  get modal(): Modal {
    return this.#result.modal ?? this.#lacks("modal");
  }

  /** The interaction that was sent. Throws if Discord's app sent none. */
  get interaction(): SentInteraction {
    return this.#interaction ?? this.#lacks("interaction");
  }

  #lacks(what: string): never {
    const why = this.reason ?? this.frame?.text;
    throw new Error(`No ${what}: the outcome was "${this.kind}".${why ? ` ${why}` : ""}`);
  }
}
