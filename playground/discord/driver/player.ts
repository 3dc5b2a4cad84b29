import { type APIApplicationCommand, ChannelType, InteractionType } from "discord-api-types/v10";
import type { Frame } from "../content/frame.ts";
import { wordedFor } from "../interactions/localisations.ts";
import type { Modal } from "../interactions/modal.ts";
import { Outcome, type SentInteraction } from "../interactions/outcome.ts";
import type { DiscordState } from "../state.ts";
import type { Account, LocaleName } from "../world/account.ts";
import { DEFAULT_LOCALE } from "../world/account.ts";
import { LocalChannel } from "../world/channel.ts";
import type { Channel, Message } from "../world/model.ts";
import { commandData, isOffered, type OptionValues } from "./command-data.ts";
import {
  clickData,
  forcedData,
  type ModalAnswer,
  modalData,
  selectData,
} from "./component-data.ts";
import { guildSelectData } from "./guild-selects.ts";
import { AppRefusal, unlessRefused } from "./refusal.ts";
import { type Action, InteractionDelivery } from "./send.ts";

export interface ForcedClick {
  /**
   * An earlier frame of the message. The button is looked up in it, and the interaction carries it.
   */
  frame?: Frame | undefined;
  /** The time in the interaction's id, from which its three seconds run. */
  createdAt?: number | undefined;
  /** With values, the interaction is a choice in a select menu instead of a button press. */
  values?: string[] | undefined;
}

/** An account using Discord's app, with one channel open in which it types its commands. */
export class Player {
  readonly account: Account;
  readonly id: string;
  readonly #state: DiscordState;
  readonly #channel: Channel;

  constructor(state: DiscordState, account: Account, channel: Channel) {
    this.#state = state;
    this.#channel = channel;
    this.account = account;
    this.id = account.id;
  }

  get channel(): Channel {
    return this.#channel;
  }

  /** The player's name as others in the channel see it. */
  get name(): string {
    const { globalName, username } = this.account;
    return this.#channel.guild?.members.get(this.id)?.nick ?? globalName ?? username;
  }

  /** The messages that the player sees in the open channel, oldest first. */
  get messages(): Message[] {
    return this.#channel.messages.filter((message) => this.canSee(message));
  }

  /** The commands that Discord's app offers the player in the open channel, in their language. */
  get commands(): APIApplicationCommand[] {
    const typing = { state: this.#state, account: this.account, channel: this.#channel };
    const offered = this.#state.commands.all.filter((command) => isOffered(command, typing));
    return offered.map((command) => wordedFor(this.account.locale ?? DEFAULT_LOCALE, command));
  }

  get voiceChannel(): Channel | undefined {
    const guilds = [...this.#state.guilds.values()];
    return guilds.map((guild) => guild.voice.findChannel(this.account)).find(Boolean);
  }

  /** The same account in another channel, whose guild it joins if need be. */
  in(channel: Channel): Player {
    if (channel.guild && !this.#isIn(channel)) channel.guild.addMember(this.account);
    return new Player(this.#state, this.account, channel);
  }

  inBotDm(): Player {
    const dm = [...this.#state.channels.values()].find(
      (channel) => channel.type === ChannelType.DM && this.#isIn(channel),
    );
    const shape = {
      type: ChannelType.DM,
      name: this.#state.bot.username,
      recipients: [this.account],
    };
    return this.in(dm ?? new LocalChannel(this.#state, shape));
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
      const data = commandData({ state: this.#state, account, channel }, words, options);
      if (channel.isThread() && channel.locked) throw new AppRefusal("The thread is locked.");
      const commandName = words.join(" ");
      return this.#send({ type: InteractionType.ApplicationCommand, channel, data, commandName });
    });
  }

  /** Presses a button, named by its label, emoji or custom id. */
  click(message: Message, name: string): Promise<Outcome> {
    return this.#use(message, () => clickData(message.frame, name));
  }

  /** Chooses options by value or label. `menu` names the select by its custom id or placeholder. */
  select(message: Message, choice: string | readonly string[], menu?: string): Promise<Outcome> {
    const [{ frame, channel }, choices] = [message, [choice].flat()];
    return this.#use(
      message,
      () =>
        guildSelectData(frame, channel.guild, choices, menu) ?? selectData(frame, choices, menu),
    );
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

  /**
   * Clicks without the checks of Discord's app: any custom id, on any message, even while another
   * click is pending.
   */
  forceClick(message: Message, name: string, options: ForcedClick = {}): Promise<Outcome> {
    return this.holdClick(message, name, options).deliver();
  }

  /** Like `forceClick`, but the bot receives the click only when `deliver` is called. */
  holdClick(message: Message, name: string, options: ForcedClick = {}): SentInteraction {
    const { frame = message.frame, createdAt, values } = options;
    return new InteractionDelivery(this.#state, {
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

  /** Changes the language of their app. */
  setLocale(locale: LocaleName): void {
    this.account.locale = locale;
  }

  /** Sets the nickname in the open channel's guild, or clears it with null. */
  setNickname(nick: string | null): void {
    this.#channel.guild?.setNickname(this.account, nick);
  }

  /** Leaves the open channel's guild. */
  leaveGuild(): void {
    this.#channel.guild?.removeMember(this.account);
  }

  #isIn({ guild, recipients, deleted }: Channel): boolean {
    return !deleted && (guild ? guild.members.has(this.id) : recipients.includes(this.account));
  }

  #checkReachable(channel: Channel): void {
    if (this.account.bot) throw new AppRefusal("A bot cannot use another app.");
    if (!this.#isIn(channel) || channel.guild?.available === false) {
      throw new AppRefusal("The channel is out of reach.");
    }
    if (channel.isThread() && channel.archived) throw new AppRefusal("The thread is archived.");
  }

  #send(action: Omit<Action, "account">): Promise<Outcome> {
    this.#checkReachable(action.channel);
    return new InteractionDelivery(this.#state, { ...action, account: this.account }).deliver();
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
