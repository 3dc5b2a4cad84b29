import { GatewayDispatchEvents, GatewayIntentBits } from "discord-api-types/v10";
import type { DiscordEvents, Hub } from "../hub.ts";
import { Recent } from "../recent.ts";
import { DEFAULT_PATIENCE_MS, waitFor } from "../wait.ts";
import type { Account } from "../world/account.ts";
import type { Channel } from "../world/channel.ts";
import type { StoredFile } from "./files.ts";
import type { Button, Frame, Select } from "./frame.ts";
import { type MessageOrigin, messagePayload } from "./payload.ts";

/** Part of the text, a pattern for it, or any test of the frame. */
export type Expectation = string | RegExp | ((frame: Frame) => boolean);

export function satisfies(frame: Frame, expected: Expectation): boolean {
  if (typeof expected === "function") return expected(frame);
  if (typeof expected === "string") return frame.text.includes(expected);
  return frame.text.search(expected) >= 0;
}

const GATEWAY_EVENTS = {
  created: GatewayDispatchEvents.MessageCreate,
  edited: GatewayDispatchEvents.MessageUpdate,
  deleted: GatewayDispatchEvents.MessageDelete,
} as const;

export interface Placement {
  channel: Channel;
  /** The one account that sees a private message. */
  viewer?: Account | undefined;
  origin?: MessageOrigin | undefined;
}

/** One of the bot's messages, always as it stands now. */
export class Message {
  readonly id: string;
  readonly createdAt: number;
  readonly viewer: Account | undefined;
  /** The interaction that it answers. */
  readonly origin: MessageOrigin | undefined;
  /** The accounts whose click on it is still unanswered. */
  readonly pendingClicks = new Set<Account>();
  readonly #hub: Hub;
  readonly #channel: Channel;
  readonly #frames: Recent<Frame>;
  readonly #pings = new Set<string>();
  readonly #watchers = new Set<() => void>();
  #frame: Frame;
  #deleted = false;

  private constructor(hub: Hub, placement: Placement, frame: Frame) {
    this.#hub = hub;
    this.#channel = placement.channel;
    this.#frames = new Recent(hub.history.frames);
    this.#frame = frame;
    this.id = hub.ids.at(frame.at);
    this.createdAt = frame.at;
    this.viewer = placement.viewer;
    this.origin = placement.origin;
  }

  static post(hub: Hub, placement: Placement, frame: Frame): Message {
    const message = new Message(hub, placement, frame);
    placement.channel.remember(message);
    message.#show(frame, "created");
    return message;
  }

  get channel(): Channel {
    return this.#channel;
  }

  get frame(): Frame {
    return this.#frame;
  }

  /** Oldest first, ending with the current one. */
  get frames(): Frame[] {
    return this.#frames.list();
  }

  get text(): string {
    return this.#frame.text;
  }

  get buttons(): Button[] {
    return this.#frame.buttons;
  }

  get selects(): Select[] {
    return this.#frame.selects;
  }

  get files(): readonly StoredFile[] {
    return this.#frame.files;
  }

  /** Whoever any of its frames pinged. */
  get pings(): string[] {
    return [...this.#pings];
  }

  get private(): boolean {
    return this.viewer !== undefined;
  }

  get deleted(): boolean {
    return this.#deleted || this.#channel.deleted;
  }

  button(name: string): Button | undefined {
    return this.#frame.button(name);
  }

  /** Resolves to the current frame if it shows this, or else to the next that does. */
  shows(expected: Expectation, timeoutMs = DEFAULT_PATIENCE_MS): Promise<Frame> {
    return waitFor({
      find: () => (satisfies(this.#frame, expected) ? this.#frame : undefined),
      watch: (changed) => {
        this.#watchers.add(changed);
        return () => this.#watchers.delete(changed);
      },
      describeFailure: () => `The message never showed ${expected}. It shows:\n${this.text}`,
      timeoutMs,
    });
  }

  nextFrame(timeoutMs = DEFAULT_PATIENCE_MS): Promise<Frame> {
    const current = this.#frame;
    return this.shows((frame) => frame !== current, timeoutMs);
  }

  edit(frame: Frame): void {
    this.#show(frame, "edited");
  }

  delete(): void {
    if (this.deleted) return;
    this.#deleted = true;
    this.#channel.forget(this);
    this.#announce("deleted");
  }

  #show(frame: Frame, change: "created" | "edited"): void {
    this.#frame = frame;
    this.#frames.add(frame);
    for (const ping of frame.pings) this.#pings.add(ping);
    this.#announce(change);
    for (const changed of this.#watchers) changed();
  }

  #announce(change: DiscordEvents["message"][1]): void {
    const { shards, events } = this.#hub;
    const { id: channelId, guild } = this.#channel;
    const intent = guild ? GatewayIntentBits.GuildMessages : GatewayIntentBits.DirectMessages;
    const heard = !this.private && shards.listeners(guild?.id, intent).length > 0;
    if (heard && this.#channel.botCan("ViewChannel")) {
      const whole = change !== "deleted" && messagePayload(this.#hub, this);
      const data = { id: this.id, channel_id: channelId, guild_id: guild?.id, ...whole };
      shards.dispatch({ name: GATEWAY_EVENTS[change], data }, guild?.id, intent);
    }
    events.emit("message", this, change);
  }
}
