import {
  type APIMessageTopLevelComponent,
  ComponentType,
  MessageFlags,
  PermissionFlagsBits,
} from "discord-api-types/v10";
import { isGuildSelect, listOptions } from "../discord/driver/guild-selects.ts";
import type { Account, Guild, Message, Player } from "../discord/index.ts";
import { DEFAULT_LOCALE } from "../discord/world/account.ts";
import type { Person, ShownMessage, View } from "./protocol.ts";
import type { SampleServer } from "./sample-server.ts";

const MAX_MESSAGES = 100;

/** What one player sees. Other players' private messages never reach the page. */
export function buildView(server: SampleServer, player: Player): Omit<View, "isStarting"> {
  const { discord, guild, lounge, daily, time, players } = server;
  const inServer = player.channel === daily ? "daily" : "server";
  const accounts = [...players.map(({ account }) => account), discord.bot];
  return {
    viewpoint: { playerId: player.id, place: player.channel.guild ? inServer : "direct" },
    people: accounts.map((account) => toPerson(account, server)),
    channels: guild.channels.map(({ id, name }) => ({ id, name })),
    roles: guild.roleList.all
      .slice(1)
      .toReversed()
      .map((role) => ({
        id: role.id,
        name: role.name,
        holders: guild.roleList.holders(role).map(({ id }) => id),
      })),
    clockOffsetMs: time.clock.offset,
    commands: player.commands,
    messages: player.messages.slice(-MAX_MESSAGES).map((message) => show(message, server)),
    inVoice: guild.voice.occupants(lounge).map(({ id }) => id),
    locale: player.account.locale ?? DEFAULT_LOCALE,
    latencyMs: discord.latency.gateway + discord.latency.rest,
  };
}

function toPerson(account: Account, { guild }: SampleServer): Person {
  return {
    id: account.id,
    name: account.globalName ?? account.username,
    isBot: account.bot,
    managesServer: (guild.resolvePermissions(account) & PermissionFlagsBits.ManageGuild) !== 0n,
  };
}

function show(message: Message, { guild }: SampleServer): ShownMessage {
  const { frame, origin } = message;
  return {
    id: message.id,
    sentAt: new Date(message.createdAt).toISOString(),
    origin: origin?.commandName
      ? { userId: origin.account.id, command: origin.commandName }
      : undefined,
    isPrivate: message.private,
    isThinking: (frame.flags & MessageFlags.Loading) !== 0,
    content: frame.content,
    components: frame.components.map((block) => withOptions(block, guild)),
    files: frame.files.map(({ name, data, url }) => ({
      name,
      size: data.length,
      // A path, so that it serves a page opened at localhost too.
      url: new URL(url).pathname,
    })),
  };
}

/** The page draws one kind of select, so one of channels or roles is given its options here. */
export function withOptions<Block extends APIMessageTopLevelComponent>(
  block: Block,
  guild: Guild,
): Block {
  if (block.type === ComponentType.Container)
    return { ...block, components: block.components.map((inner) => withOptions(inner, guild)) };
  if (block.type !== ComponentType.ActionRow) return block;
  const components = block.components.map((control) =>
    isGuildSelect(control)
      ? { ...control, type: ComponentType.StringSelect, options: listOptions(control, guild) }
      : control,
  );
  return { ...block, components };
}
