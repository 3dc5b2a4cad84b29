import { type APIApplicationCommand, ChannelType, InteractionType } from "discord-api-types/v10";
import type { Hub } from "../hub.ts";
import type { Modal } from "../interactions/modal.ts";
import { Outcome } from "../interactions/outcome.ts";
import { type Action, SentInteraction } from "../interactions/send.ts";
import type { Frame } from "../messages/frame.ts";
import type { Message } from "../messages/message.ts";
import type { Account } from "../world/account.ts";
import { Channel } from "../world/channel.ts";
import { commandData, isOffered, type OptionValues } from "./command-data.ts";
import {
  clickData,
  forcedData,
  type ModalAnswer,
  modalData,
  selectData,
} from "./component-data.ts";
import { AppRefusal, unlessRefused } from "./refusal.ts";

export interface ForcedClick {
  /** An older frame, in which to look for the button and which the interaction then carries. */
  frame?: Frame | undefined;
  /** The time in the interaction's id, from which its three seconds run. */
  createdAt?: number | undefined;
  /** Makes it a choice in a select. */
  values?: string[] | undefined;
}

/** An account using Discord's app, with one channel open in which it types its commands. */
export class Player {
  readonly account: Account;
  readonly id: string;
  readonly #hub: Hub;
  readonly #channel: Channel;

  constructor(hub: Hub, account: Account, channel: Channel) {
    this.#hub = hub;
    this.#channel = channel;
    this.account = account;
    this.id = account.id;
  }

  get channel(): Channel {
    return this.#channel;
  }

  /** As others in the channel see it. */
  get name(): string {
    const { globalName, username } = this.account;
    return this.#channel.guild?.members.get(this.id)?.nick ?? globalName ?? username;
  }

  /** What they see in their channel, oldest first. */
  get messages(): Message[] {
    return this.#channel.messages.filter((message) => this.canSee(message));
  }

  /** What the app offers them here. */
  get commands(): APIApplicationCommand[] {
    const typing = { hub: this.#hub, account: this.account, channel: this.#channel };
    return this.#hub.commands.all.filter((command) => isOffered(command, typing));
  }

  get voiceChannel(): Channel | undefined {
    const guilds = [...this.#hub.guilds.values()];
    return guilds.map((guild) => guild.voice.channelOf(this.account)).find(Boolean);
  }

  /** The same account in another channel, whose guild it joins if need be. */
  in(channel: Channel): Player {
    if (channel.guild && !this.#isIn(channel)) channel.guild.addPlayer(this);
    return new Player(this.#hub, this.account, channel);
  }

  inBotDm(): Player {
    const dm = [...this.#hub.channels.values()].find(
      (channel) => channel.type === ChannelType.DM && this.#isIn(channel),
    );
    const shape = {
      type: ChannelType.DM,
      name: this.#hub.bot.username,
      recipients: [this.account],
    };
    return this.in(dm ?? new Channel(this.#hub, shape));
  }

  canSee(message: Message): boolean {
    const meantForThem = !message.viewer || message.viewer === this.account;
    return meantForThem && !message.deleted && this.#isIn(message.channel);
  }

  /** `line` is the name with any subcommand, such as "scores import". */
  command(line: string, options: OptionValues = {}): Promise<Outcome> {
    return unlessRefused(() => {
      const { account, channel } = this;
      const words = line.trim().replace(/^\//, "").split(/\s+/);
      const data = commandData({ hub: this.#hub, account, channel }, words, options);
      const commandName = words.join(" ");
      return this.#send({ type: InteractionType.ApplicationCommand, channel, data, commandName });
    });
  }

  /** Presses a button, named by its label, emoji or custom id. */
  click(message: Message, name: string): Promise<Outcome> {
    return this.#use(message, () => clickData(message.frame, name));
  }

  /** Chooses by value or label. `menu`, a custom id or placeholder, settles which select. */
  select(message: Message, choice: string | readonly string[], menu?: string): Promise<Outcome> {
    return this.#use(message, () => selectData(message.frame, [choice].flat(), menu));
  }

  submit(modal: Modal, answer: ModalAnswer = {}): Promise<Outcome> {
    return unlessRefused(() => {
      if (modal.viewer !== this.account || modal.state !== "open") {
        throw new AppRefusal("That modal is not open.");
      }
      const { channel, source } = modal;
      const data = modalData(modal, answer);
      this.#checkReachable(channel);
      modal.state = "pending";
      const onSettled = ({ answered }: Outcome): void => {
        modal.state = answered ? "closed" : "open";
      };
      return this.#send({ type: InteractionType.ModalSubmit, channel, source, data, onSettled });
    });
  }

  /** A click with none of the app's guards: any custom id, on any message, while others pend. */
  forceClick(message: Message, name: string, options: ForcedClick = {}): Promise<Outcome> {
    return this.holdClick(message, name, options).deliver();
  }

  /** As `forceClick`, but the bot hears of it only at each call of `deliver`. */
  holdClick(message: Message, name: string, options: ForcedClick = {}): SentInteraction {
    const { frame = message.frame, createdAt, values } = options;
    return new SentInteraction(this.#hub, {
      type: InteractionType.MessageComponent,
      account: this.account,
      channel: message.channel,
      source: message,
      data: forcedData(frame, name, values),
      frame,
      createdAt,
    });
  }

  /** Joins or moves. An account is in one voice channel at most, across all guilds. */
  joinVoice(channel: Channel): void {
    const { guild } = channel;
    if (!guild || !channel.isVoice || !this.#isIn(channel)) {
      throw new AppRefusal(`${this.name} cannot join ${channel.name}.`);
    }
    if (!guild.voice.hasRoomFor(this.account, channel))
      throw new AppRefusal("The channel is full.");
    if (this.voiceChannel?.guild !== guild) this.leaveVoice();
    guild.voice.join(this.account, channel);
  }

  leaveVoice(): void {
    this.voiceChannel?.guild?.voice.leave(this.account);
  }

  #isIn({ guild, recipients, deleted }: Channel): boolean {
    return !deleted && (guild ? guild.members.has(this.id) : recipients.includes(this.account));
  }

  #checkReachable(channel: Channel): void {
    if (this.account.bot) throw new AppRefusal("A bot cannot use another app.");
    if (!this.#isIn(channel) || channel.guild?.available === false) {
      throw new AppRefusal("The channel is out of reach.");
    }
  }

  #send(action: Omit<Action, "account">): Promise<Outcome> {
    this.#checkReachable(action.channel);
    return new SentInteraction(this.#hub, { ...action, account: this.account }).deliver();
  }

  #use(message: Message, readData: () => object): Promise<Outcome> {
    return unlessRefused(() => {
      const { channel, pendingClicks } = message;
      if (!this.canSee(message)) throw new AppRefusal(`${this.name} cannot see that message.`);
      if (pendingClicks.has(this.account)) {
        return new Outcome({ kind: "dropped", reason: "An earlier click is still pending." });
      }
      const data = readData();
      this.#checkReachable(channel);
      pendingClicks.add(this.account);
      const onSettled = (): boolean => pendingClicks.delete(this.account);
      const type = InteractionType.MessageComponent;
      return this.#send({ type, channel, source: message, data, onSettled });
    });
  }
}
