import { ComponentType } from "discord-api-types/v10";
import type { Action } from "../actions.ts";
import type { Outcome, View, Viewpoint } from "../protocol.ts";
import { allComponents } from "./components.ts";
import type { Send } from "./connection.ts";
import { byId, closest } from "./dom.ts";
import { markFocus, moveFocusByArrows } from "./focus.ts";
import type { Names } from "./markdown/render.ts";
import { keepTimestampsLive } from "./markdown/render.ts";
import { type Progress, renderMessage, renderSentCommand, type SentCommand } from "./message.ts";
import { MessageList } from "./message-list.ts";
import { openModal } from "./modal.ts";
import { pickFrom } from "./select-menu.ts";

export type CommandAction = Extract<Action, { kind: "command" }>;
type ControlAction = Extract<Action, { kind: "click" | "select" | "addGuest" }>;

/** What this tab has sent as one player in one channel, and has not yet seen succeed. */
interface Outbox {
  progress: Map<string, Progress>;
  commands: Map<string, SentCommand>;
}

/** The messages, and what happens when a player uses one. */
export class Channel {
  readonly #send: Send;
  readonly #list: MessageList;
  readonly #outboxes = new Map<string, Outbox>();
  #view: View | undefined;
  #commandsSent = 0;

  constructor(send: Send) {
    this.#send = send;
    const messages = byId("messages", HTMLElement);
    this.#list = new MessageList(
      messages,
      byId("scroller", HTMLElement),
      byId("command", HTMLElement),
    );
    messages.addEventListener("click", (event) => this.#onClick(event));
    messages.addEventListener("keydown", moveFocusByArrows);
    keepTimestampsLive(messages);
  }

  show(view: View): void {
    const moved = viewpointKey(view.viewpoint) !== viewpointKey(this.#view?.viewpoint);
    this.#view = view;
    this.#draw();
    if (moved) this.#list.follow();
  }

  async run(action: CommandAction): Promise<void> {
    if (!this.#view) return;
    const { commands } = this.#outbox();
    const key = `command-${++this.#commandsSent}`;
    const sent = {
      key,
      userId: this.#view.viewpoint.playerId,
      command: action.path,
      typedAt: new Date().toISOString(),
    };
    commands.set(key, sent);
    this.#draw();
    this.#list.follow();
    const outcome = await this.#send(action);
    if (outcome.failed) commands.set(key, { ...sent, failure: outcome });
    else commands.delete(key);
    this.#conclude(outcome);
  }

  #onClick(event: MouseEvent): void {
    const messageId = closest(event, "article")?.dataset.key;
    if (messageId === undefined) return;
    if (closest(event, ".dismiss")) {
      if (this.#outbox().commands.delete(messageId)) this.#draw();
      else void this.#send({ kind: "dismiss", messageId });
      return;
    }
    if (closest(event, ".add-guest")) {
      void this.#interact({ kind: "addGuest", messageId });
      return;
    }
    const control = closest(event, '[data-custom-id]:not([aria-disabled="true"])');
    const customId = control?.dataset.customId;
    // Discord drops a tap made while an earlier click on the message is pending.
    if (!control || !customId || this.#outbox().progress.get(messageId)?.pendingId) return;
    void this.#use(control, messageId, customId);
  }

  async #use(control: HTMLElement, messageId: string, customId: string): Promise<void> {
    const message = this.#view?.messages.find(({ id }) => id === messageId);
    const select = allComponents(message?.components ?? [])
      .filter((component) => component.type === ComponentType.StringSelect)
      .find((component) => component.custom_id === customId);
    if (!select) return this.#interact({ kind: "click", messageId, customId });
    const values = await pickFrom(select, control);
    if (values) await this.#interact({ kind: "select", messageId, customId, values });
  }

  async #interact(action: ControlAction): Promise<void> {
    const { progress } = this.#outbox();
    progress.set(action.messageId, {
      pendingId: "customId" in action ? action.customId : undefined,
    });
    this.#draw();
    const outcome = await this.#send(action);
    if (outcome.failed) progress.set(action.messageId, { failure: outcome });
    else progress.delete(action.messageId);
    this.#conclude(outcome);
  }

  #conclude({ modal }: Outcome): void {
    this.#draw();
    if (!modal) return;
    const restoreFocus = markFocus(byId("command", HTMLElement));
    void openModal(modal, this.#names(), this.#send).then(restoreFocus);
  }

  #draw(): void {
    if (!this.#view) return;
    const { progress, commands } = this.#outbox();
    const directory = { people: this.#view.people, names: this.#names() };
    const messages = this.#view.messages.map((message) => ({
      at: message.sentAt,
      source: [message, progress.get(message.id)],
      render: () => renderMessage(message, progress.get(message.id) ?? {}, directory),
    }));
    const unanswered = [...commands.values()].map((sent) => ({
      at: sent.typedAt,
      source: sent,
      render: () => renderSentCommand(sent, directory),
    }));
    this.#list.show(
      [...messages, ...unanswered].sort((one, other) => one.at.localeCompare(other.at)),
    );
  }

  #names(): Names {
    const { people = [], channels = [], roles = [] } = this.#view ?? {};
    return new Map([...people, ...channels, ...roles].map(({ id, name }) => [id, name]));
  }

  #outbox(): Outbox {
    const key = viewpointKey(this.#view?.viewpoint);
    const outbox = this.#outboxes.get(key) ?? { progress: new Map(), commands: new Map() };
    this.#outboxes.set(key, outbox);
    return outbox;
  }
}

function viewpointKey(viewpoint: Viewpoint | undefined): string {
  return `${viewpoint?.playerId} ${viewpoint?.place}`;
}
