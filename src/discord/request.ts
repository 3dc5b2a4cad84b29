import {
  type APIAttachment,
  type APIChatInputApplicationCommandInteraction,
  type APIMessage,
  type APIMessageComponentInteraction,
  type APIModalSubmitInteraction,
  type APIUser,
  ApplicationCommandOptionType,
  ApplicationIntegrationType,
  ChannelType,
  ComponentType,
  InteractionContextType,
  InteractionType,
  MessageFlags,
  PermissionFlagsBits,
} from "discord.js";
import type { Delivery, EditToken, ReplyTarget } from "../engine/ports.ts";
import type { Options, Player } from "../games/game.ts";
import { timeOfId } from "../lib/clock.ts";
import { dmScope } from "../lib/shards.ts";
import type { Languages } from "../ui/languages.ts";
import type { Translator } from "../ui/translator.ts";
import { communityLocale } from "./server-access.ts";

/** Of the 3 s that Discord allows, this leaves enough to store a change and send its answer. */
const APPLY_WITHIN_MS = 2500;

const THREADS = [
  ChannelType.PublicThread,
  ChannelType.PrivateThread,
  ChannelType.AnnouncementThread,
];

export type Payload =
  | APIChatInputApplicationCommandInteraction
  | APIMessageComponentInteraction
  | APIModalSubmitInteraction;

/** A command, a click or a submitted form, read straight from Discord's payload. */
export class Request {
  readonly id: string;
  /** When it was made, by Discord's clock, which may be seconds away from ours. */
  readonly at: number;
  readonly player: Player;
  readonly guildId: string | null;
  readonly token: EditToken;
  private serverLocale?: string;

  constructor(
    readonly payload: Payload,
    private readonly languages: Languages,
    receivedAt: number,
    /** Settles once the router has sent the handler's reply. */
    private readonly delivery: Promise<Delivery>,
    /** When the clicked message took on what it shows, by Discord's clock. */
    readonly shownAt: number | undefined,
  ) {
    this.id = payload.id;
    this.at = timeOfId(payload.id);
    this.player = toPlayer((payload.member?.user ?? payload.user) as APIUser, payload.member?.nick);
    this.guildId = payload.guild_id ?? null;
    this.token = {
      applicationId: payload.application_id,
      secret: payload.token,
      receivedAt,
      locale: payload.locale,
    };
    this.serverLocale = communityLocale(payload.guild_locale, payload.guild?.features);
  }

  /** For what the player alone reads, and for their solo boards. */
  get t(): Translator {
    return this.languages.of(this.token.locale);
  }

  /**
   * For a message that is meant for several people. It is the player's language where the server has
   * none, or where no one else can see the message.
   */
  get sharedT(): Translator {
    return this.languages.of((!this.forcedPrivateBy && this.serverLocale) || this.token.locale);
  }

  /** The same request with `sharedT` as its `t`, for a view that is drawn in private and in public. */
  get inPublic(): Request {
    return Object.create(this, { t: { value: this.sharedT } });
  }

  /** Puts the languages that were chosen in /play and /setup in place of Discord's. */
  overrideLanguages(chosen: { player?: string; server?: string }): void {
    this.token.locale = chosen.player ?? this.payload.locale;
    this.serverLocale = chosen.server ?? this.serverLocale;
  }

  get scope(): string {
    return this.guildId ?? dmScope(this.player.id);
  }

  get channelId(): string {
    return this.payload.channel?.id ?? "";
  }

  get inBotDm(): boolean {
    return this.payload.context === InteractionContextType.BotDM;
  }

  get managesServer(): boolean {
    return holds(this.payload.member, PermissionFlagsBits.ManageGuild);
  }

  /** Why Discord will show the answer to the player alone, as it may for an app on their own account. */
  get forcedPrivateBy(): "noExternalApps" | "cannotSend" | undefined {
    const { member, channel, authorizing_integration_owners: owners } = this.payload;
    if (member === undefined || owners[ApplicationIntegrationType.GuildInstall]) return undefined;
    const { UseExternalApps, SendMessages, SendMessagesInThreads } = PermissionFlagsBits;
    if (!holds(member, UseExternalApps)) return "noExternalApps";
    const inThread = channel !== undefined && THREADS.includes(channel.type);
    return holds(member, inThread ? SendMessagesInThreads : SendMessages)
      ? undefined
      : "cannotSend";
  }

  /** The message that was clicked, as it stood at the click. */
  get message(): APIMessage | undefined {
    return this.payload.message;
  }

  get messageIsPrivate(): boolean {
    return ((this.message?.flags ?? 0) & MessageFlags.Ephemeral) !== 0;
  }

  /** A command's options as text. A subcommand's name comes under `subcommand`. */
  get options(): Options {
    if (this.payload.type !== InteractionType.ApplicationCommand) return {};
    const given = this.payload.data.options ?? [];
    const [first] = given;
    const sub = first?.type === ApplicationCommandOptionType.Subcommand ? first : undefined;
    const options: Record<string, string> = sub ? { subcommand: sub.name } : {};
    for (const option of sub ? (sub.options ?? []) : given) {
      if ("value" in option) options[option.name] = String(option.value);
    }
    return options;
  }

  /** `absent` marks a user who cannot see the channel, or is not in its server. */
  userOption(name: string): (Player & { bot: boolean; absent: boolean }) | undefined {
    const id = this.options[name] ?? "";
    const user = this.resolved?.users?.[id];
    const member = this.resolved?.members?.[id];
    const absent = this.guildId !== null && !holds(member, PermissionFlagsBits.ViewChannel);
    return user && { ...toPlayer(user, member?.nick), bot: user.bot === true, absent };
  }

  attachmentOption(name: string): APIAttachment | undefined {
    return this.resolved?.attachments?.[this.options[name] ?? ""];
  }

  /** Empty for a command. */
  get customId(): string {
    return "custom_id" in this.payload.data ? this.payload.data.custom_id : "";
  }

  /** What was picked in a select. */
  get values(): readonly string[] {
    return "values" in this.payload.data ? this.payload.data.values : [];
  }

  /** What was typed in a form's one field. */
  get typed(): string | undefined {
    if (this.payload.type !== InteractionType.ModalSubmit) return undefined;
    const [label] = this.payload.data.components;
    const field = label?.type === ComponentType.Label ? label.component : undefined;
    return field?.type === ComponentType.TextInput ? field.value : "";
  }

  /** The clicked message if it is as private as wanted, and otherwise a new message. */
  target(wantPrivate = this.messageIsPrivate): ReplyTarget {
    const reusable = this.messageIsPrivate === wantPrivate;
    return this.targetAt(wantPrivate, reusable ? this.message?.id : undefined);
  }

  newMessageTarget(isPrivate: boolean): ReplyTarget {
    return this.targetAt(isPrivate, undefined);
  }

  private targetAt(isPrivate: boolean, messageId: string | undefined): ReplyTarget {
    const { id, guildId, channelId, token, delivery } = this;
    const address = { guildId, channelId, messageId, private: isPrivate };
    return { interactionId: id, address, token, delivery, applyBy: this.at + APPLY_WITHIN_MS };
  }

  private get resolved(): APIChatInputApplicationCommandInteraction["data"]["resolved"] {
    const { payload } = this;
    return payload.type === InteractionType.ApplicationCommand ? payload.data.resolved : undefined;
  }
}

function toPlayer(user: APIUser, nick: string | null | undefined): Player {
  return { id: user.id, name: nick ?? user.global_name ?? user.username };
}

function holds(member: { permissions: string } | undefined, permission: bigint): boolean {
  return (
    (BigInt(member?.permissions ?? 0) & (permission | PermissionFlagsBits.Administrator)) !== 0n
  );
}
