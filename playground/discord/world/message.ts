import { GatewayDispatchEvents, GatewayIntentBits } from "discord-api-types/v10";
import { Recent } from "../base/recent.ts";
import { DEFAULT_TIMEOUT_MS, waitFor } from "../base/wait.ts";
import { type Expectation, satisfies } from "../content/expectation.ts";
import type { StoredFile } from "../content/files.ts";
import type { Button, Frame, Select } from "../content/frame.ts";
import type { Account } from "./account.ts";
import { messagePayload } from "./message-payload.ts";
import type { Channel, Message, MessageChange, MessageOrigin } from "./model.ts";
import type { World } from "./world.ts";

const GATEWAY_EVENTS = {
  created: GatewayDispatchEvents.MessageCreate,
  edited: GatewayDispatchEvents.MessageUpdate,
  deleted: GatewayDispatchEvents.MessageDelete,
} as const;

export interface Placement {
  channel: Channel;
  viewer?: Account | undefined;
  origin?: MessageOrigin | undefined;
}

/** One of the bot's messages, always as it stands now. */
export class LocalMessage implements Message {
  readonly id: string;
  readonly createdAt: number;
  readonly viewer: Account | undefined;
  readonly origin: MessageOrigin | undefined;
  readonly pendingClicks = new Set<Account>();
  readonly #world: World;
  readonly #channel: Channel;
  readonly #frames: Recent<Frame>;
  readonly #pings = new Set<string>();
  readonly #watchers = new Set<() => void>();
  #frame: Frame;
  #deleted = false;

  private constructor(world: World, placement: Placement, frame: Frame) {
    this.#world = world;
    this.#channel = placement.channel;
    this.#frames = new Recent(world.history.frames);
    this.#frame = frame;
    this.id = world.ids.at(frame.at);
    this.createdAt = frame.at;
    this.viewer = placement.viewer;
    this.origin = placement.origin;
  }

  static post(world: World, placement: Placement, frame: Frame): Message {
    const message = new LocalMessage(world, placement, frame);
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

  shows(expected: Expectation, timeoutMs = DEFAULT_TIMEOUT_MS): Promise<Frame> {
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

  nextFrame(timeoutMs = DEFAULT_TIMEOUT_MS): Promise<Frame> {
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

  #announce(change: MessageChange): void {
    const { shards, events } = this.#world;
    const { id: channelId, guild } = this.#channel;
    const intent = guild ? GatewayIntentBits.GuildMessages : GatewayIntentBits.DirectMessages;
    const heard = !this.private && shards.listeners(guild?.id, intent).length > 0;
    if (heard && this.#channel.botCan("ViewChannel")) {
      const whole = change !== "deleted" && messagePayload(this.#world, this);
      const data = { id: this.id, channel_id: channelId, guild_id: guild?.id, ...whole };
      shards.dispatch({ name: GATEWAY_EVENTS[change], data }, guild?.id, intent);
    }
    events.emit("message", this, change);
  }
}
