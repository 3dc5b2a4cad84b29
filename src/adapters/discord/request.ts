import {
  type APIAttachment,
  type APIChatInputApplicationCommandInteraction,
  type APIInteractionResponse,
  type APIMessage,
  type APIMessageComponentInteraction,
  type APIModalSubmitInteraction,
  type APIUser,
  ApplicationCommandOptionType,
  ApplicationIntegrationType,
  ComponentType,
  InteractionContextType,
  InteractionResponseType,
  InteractionType,
  MessageFlags,
  PermissionFlagsBits,
  type RawFile,
  SnowflakeUtil,
} from "discord.js";
import type { Options, Player } from "../../games/game.ts";
import { dmScope } from "../../lib/scope.ts";
import { type Block, type Question, text } from "../../ui/blocks.ts";
import { messageBody, modalBody } from "./bodies.ts";
import type { Delivery, Sender, Token } from "./sender.ts";

export type Payload =
  | APIChatInputApplicationCommandInteraction
  | APIMessageComponentInteraction
  | APIModalSubmitInteraction;

export interface ReplyOptions {
  private?: boolean;
  files?: RawFile[];
  /** The one user whom this message may ping. */
  ping?: string;
}

/** A command, a click or a submitted modal, read straight from Discord's payload. Answer it once. */
export class Interaction {
  readonly id: string;
  readonly player: Player;
  readonly guildId: string | null;
  readonly token: Token;
  answered = false;
  deferred = false;

  constructor(
    readonly payload: Payload,
    private readonly sender: Sender,
    receivedAt: number,
  ) {
    this.id = payload.id;
    this.player = playerOf((payload.member?.user ?? payload.user) as APIUser, payload.member?.nick);
    this.guildId = payload.guild_id ?? null;
    this.token = { applicationId: payload.application_id, secret: payload.token, receivedAt };
  }

  /** When it was made, by Discord's clock, which may be seconds away from ours. */
  get at(): number {
    return SnowflakeUtil.timestampFrom(this.id);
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

  /** So it is for an app on the player's own account, in a server that bars those from posting. */
  get repliesAreForcedPrivate(): boolean {
    const { member, authorizing_integration_owners: owners } = this.payload;
    const visiting = member !== undefined && !owners[ApplicationIntegrationType.GuildInstall];
    return visiting && !holds(member, PermissionFlagsBits.UseExternalApps);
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
    return user && { ...playerOf(user, member?.nick), bot: user.bot === true, absent };
  }

  attachmentOption(name: string): APIAttachment | undefined {
    return this.resolved?.attachments?.[this.options[name] ?? ""];
  }

  /** What was picked in a select. */
  get values(): readonly string[] {
    return "values" in this.payload.data ? this.payload.data.values : [];
  }

  /** What was typed in a modal's one field. */
  get typed(): string | undefined {
    if (this.payload.type !== InteractionType.ModalSubmit) return undefined;
    const [label] = this.payload.data.components;
    const field = label?.type === ComponentType.Label ? label.component : undefined;
    return field?.type === ComponentType.TextInput ? field.value : "";
  }

  /** Posts a new message. */
  reply(blocks: Block[], options: ReplyOptions = {}): Promise<Delivery> {
    const flags = MessageFlags.IsComponentsV2 | (options.private ? MessageFlags.Ephemeral : 0);
    const data = { ...messageBody(blocks, options), flags };
    const type = InteractionResponseType.ChannelMessageWithSource;
    return this.answer({ type, data }, options.files);
  }

  /** Redraws the message that was clicked. */
  update(blocks: Block[]): Promise<Delivery> {
    return this.answer({ type: InteractionResponseType.UpdateMessage, data: messageBody(blocks) });
  }

  /** One private line. */
  tell(line: string): Promise<Delivery> {
    return this.reply([text(line)], { private: true });
  }

  ask(customId: string, question: Question): Promise<Delivery> {
    const data = modalBody(customId, question);
    return this.answer({ type: InteractionResponseType.Modal, data });
  }

  /** Takes a click and changes nothing. */
  acknowledge(): Promise<Delivery> {
    return this.answer({ type: InteractionResponseType.DeferredMessageUpdate });
  }

  /** For work that may outlast Discord's 3 s. Follow it with `edit`. */
  defer(options: { private?: boolean } = {}): Promise<Delivery> {
    this.deferred = true;
    const data = { flags: options.private ? MessageFlags.Ephemeral : undefined };
    return this.answer({ type: InteractionResponseType.DeferredChannelMessageWithSource, data });
  }

  /** Edits the answer already given. */
  edit(blocks: Block[], files?: RawFile[]): Promise<Delivery> {
    const address = { channelId: this.channelId, private: true };
    return this.sender.edit(address, this.token, messageBody(blocks, { files }), files);
  }

  private get resolved(): APIChatInputApplicationCommandInteraction["data"]["resolved"] {
    const { payload } = this;
    return payload.type === InteractionType.ApplicationCommand ? payload.data.resolved : undefined;
  }

  private answer(response: APIInteractionResponse, files?: RawFile[]): Promise<Delivery> {
    this.answered = true;
    return this.sender.answer(this.id, this.token, response, files);
  }
}

function playerOf(user: APIUser, nick: string | null | undefined): Player {
  return { id: user.id, name: nick ?? user.global_name ?? user.username };
}

function holds(member: { permissions: string } | undefined, permission: bigint): boolean {
  return (
    (BigInt(member?.permissions ?? 0) & (permission | PermissionFlagsBits.Administrator)) !== 0n
  );
}
