import {
  type APIApplicationCommand,
  type APIApplicationCommandOption,
  ApplicationCommandType,
  ApplicationIntegrationType,
  ApplicationCommandOptionType as OptionType,
} from "discord-api-types/v10";
import { attachmentPayload, MAX_FILE_BYTES, type Upload } from "../content/files.ts";
import type { DiscordState } from "../state.ts";
import { characterCount } from "../validation/parse.ts";
import { type Account, userPayload } from "../world/account.ts";
import type { Channel } from "../world/model.ts";
import { membershipPayload } from "../world/payloads.ts";
import { AppRefusal } from "./refusal.ts";

const MAX_STRING_OPTION = 6000;

/** A user option takes a player or an account; an attachment option takes an upload. */
export type OptionValue = string | number | boolean | Account | { account: Account } | Upload;
export type OptionValues = Readonly<Record<string, OptionValue | undefined>>;

interface Typing {
  state: DiscordState;
  account: Account;
  channel: Channel;
}

type Resolved = Partial<Record<"users" | "members" | "attachments", Record<string, object>>>;

/** Whether Discord's app offers this command to the account in that channel. */
export function isOffered(command: APIApplicationCommand, { account, channel }: Typing): boolean {
  const { GuildInstall, UserInstall } = ApplicationIntegrationType;
  const installs = command.integration_types ?? [];
  const installed =
    installs.includes(UserInstall) || (channel.hasBot && installs.includes(GuildInstall));
  if (command.type !== ApplicationCommandType.ChatInput) return false;
  if (!installed || !command.contexts?.includes(channel.context)) return false;
  if (!channel.guild || command.default_member_permissions === null) return true;
  // 0 keeps a command for administrators, and no player is one.
  const needed = BigInt(command.default_member_permissions);
  return needed !== 0n && (channel.guild.resolvePermissions(account) & needed) === needed;
}

function within(value: number, min = -Infinity, max = Infinity): boolean {
  return value >= min && value <= max;
}

function accepts(option: APIApplicationCommandOption, value: string | number | boolean): boolean {
  if ("choices" in option && option.choices?.length) {
    return option.choices.some((choice) => choice.value === value);
  }
  switch (option.type) {
    case OptionType.String: {
      const length = typeof value === "string" ? characterCount(value) : 0;
      return within(length, option.min_length || 1, option.max_length ?? MAX_STRING_OPTION);
    }
    case OptionType.Integer:
    case OptionType.Number:
      if (option.type === OptionType.Integer && !Number.isSafeInteger(value)) return false;
      return typeof value === "number" && within(value, option.min_value, option.max_value);
    default:
      return option.type === OptionType.Boolean && typeof value === "boolean";
  }
}

function resolveUser(account: Account, { channel }: Typing, resolved: Resolved): string {
  resolved.users = { ...resolved.users, [account.id]: userPayload(account) };
  const member = channel.guild?.members.get(account.id);
  if (member) {
    const permissions = String(channel.resolvePermissions(account));
    const payload = { ...membershipPayload(member), permissions };
    resolved.members = { ...resolved.members, [account.id]: payload };
  }
  return account.id;
}

function resolveUpload(upload: Upload, { state }: Typing, resolved: Resolved): string {
  if (Buffer.byteLength(upload.data) > MAX_FILE_BYTES) throw new AppRefusal("The file is too big.");
  const file = state.files.store(upload);
  const payload = { ...attachmentPayload(file), ephemeral: true };
  resolved.attachments = { ...resolved.attachments, [file.id]: payload };
  return file.id;
}

function sentValue(
  option: APIApplicationCommandOption,
  value: OptionValue,
  typing: Typing,
  resolved: Resolved,
): string | number | boolean {
  if (typeof value !== "object") {
    if (accepts(option, value)) return value;
  } else if ("data" in value) {
    if (option.type === OptionType.Attachment) return resolveUpload(value, typing, resolved);
  } else if (option.type === OptionType.User || option.type === OptionType.Mentionable) {
    return resolveUser("account" in value ? value.account : value, typing, resolved);
  }
  throw new AppRefusal(`That is not a valid value for ${option.name}.`);
}

function fillOptions(
  declared: readonly APIApplicationCommandOption[],
  [word, ...rest]: readonly string[],
  values: OptionValues,
  send: (option: APIApplicationCommandOption, value: OptionValue) => unknown,
): object[] {
  const branches = declared.filter(
    (it) => it.type === OptionType.Subcommand || it.type === OptionType.SubcommandGroup,
  );
  if (branches.length > 0 || word !== undefined) {
    const branch = branches.find(({ name }) => name === word);
    if (!branch) throw new AppRefusal(word ? `No subcommand ${word}.` : "Choose a subcommand.");
    const options = fillOptions(branch.options ?? [], rest, values, send);
    return [{ type: branch.type, name: branch.name, options }];
  }
  const missing = declared.find(({ name, required }) => required && values[name] === undefined);
  if (missing) throw new AppRefusal(`The option ${missing.name} is required.`);
  return Object.entries(values).flatMap(([name, value]) => {
    if (value === undefined) return [];
    const option = declared.find((it) => it.name === name);
    if (!option) throw new AppRefusal(`No option ${name}.`);
    return [{ type: option.type, name, value: send(option, value) }];
  });
}

/**
 * Builds the `data` of a command such as ["scores", "import"], with the checks that Discord's app
 * makes.
 */
export function commandData(
  typing: Typing,
  words: readonly string[],
  values: OptionValues,
): object {
  const [name = "", ...path] = words;
  const command = typing.state.commands.find(name);
  if (!command || !isOffered(command, typing)) throw new AppRefusal(`No command /${name} here.`);
  const resolved: Resolved = {};
  const options = fillOptions(command.options ?? [], path, values, (option, value) =>
    sentValue(option, value, typing, resolved),
  );
  return {
    id: command.id,
    name,
    type: command.type,
    ...(options.length > 0 && { options }),
    ...(Object.keys(resolved).length > 0 && { resolved }),
  };
}
