import type {
  APIChannelSelectComponent,
  APIMessageComponent,
  APIRoleSelectComponent,
  APISelectMenuOption,
} from "discord-api-types/v10";
import { ComponentType } from "discord-api-types/v10";
import type { Frame } from "../content/frame.ts";
import { allComponents } from "../content/frame.ts";
import type { Guild } from "../world/model.ts";
import { channelPayload, rolePayload } from "../world/payloads.ts";
import { AppRefusal } from "./refusal.ts";

/** A select that Discord's app fills with the guild's own channels or roles. */
export type GuildSelect = APIChannelSelectComponent | APIRoleSelectComponent;

export const isGuildSelect = (component: APIMessageComponent): component is GuildSelect =>
  component.type === ComponentType.ChannelSelect || component.type === ComponentType.RoleSelect;

export function listOptions(select: GuildSelect, guild: Guild | undefined): APISelectMenuOption[] {
  const offered =
    select.type === ComponentType.RoleSelect
      ? guild?.roleList.all.slice(1).toReversed()
      : guild?.channels.filter(({ type }) => select.channel_types?.includes(type) ?? true);
  const mark = select.type === ComponentType.RoleSelect ? "@" : "#";
  return (offered ?? []).map(({ id, name }) => ({
    label: mark + name,
    value: id,
    default: select.default_values?.some((it) => it.id === id) ?? false,
  }));
}

/**
 * The data of a choice among channels or roles, which go by id or as "#general" and "@Champion".
 * It is undefined if no such select offers them.
 */
export function guildSelectData(
  frame: Frame,
  guild: Guild | undefined,
  choices: readonly string[],
  menu?: string,
): object | undefined {
  if (!guild) return undefined;
  for (const select of allComponents(frame).filter(isGuildSelect)) {
    if (menu !== undefined && menu !== select.custom_id && menu !== select.placeholder) continue;
    const values = listOptions(select, guild)
      .filter(({ label, value }) => choices.includes(label) || choices.includes(value))
      .map(({ value }) => value);
    if (values.length !== choices.length) continue;
    const { id, type, custom_id, disabled, min_values = 1, max_values = 1 } = select;
    if (disabled) throw new AppRefusal("The select is disabled.");
    if (values.length < min_values || values.length > max_values)
      throw new AppRefusal(`Choose from ${min_values} to ${max_values}.`);
    const resolve = <Item extends { id: string }>(
      items: readonly Item[],
      payload: (item: Item) => object,
    ): object =>
      Object.fromEntries(
        items.filter((it) => values.includes(it.id)).map((it) => [it.id, payload(it)]),
      );
    const resolved =
      type === ComponentType.RoleSelect
        ? { roles: resolve(guild.roleList.all, (role) => rolePayload(role, guild)) }
        : { channels: resolve(guild.channels, channelPayload) };
    return { component_type: type, id, custom_id, values, resolved };
  }
  return undefined;
}
