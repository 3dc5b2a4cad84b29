import type { APIComponentInContainer, APISectionComponent } from "discord.js";
import { ComponentType, SelectMenuDefaultValueType } from "discord.js";
import type { ServerAccess } from "../../adapters/discord/server-access.ts";
import { POST_CHANNEL_TYPES } from "../../adapters/discord/server-access.ts";
import type { SettingsRow } from "../../adapters/store/server-schema.ts";
import { clockIn } from "../../lib/calendar.ts";
import type { Block, Button, Row } from "../../ui/blocks.ts";
import { button, card, GOLD, row, select, text } from "../../ui/blocks.ts";
import { customId } from "../../ui/custom-id.ts";
import type { Languages } from "../../ui/languages.ts";
import type { Translator } from "../../ui/translator.ts";
import { languageSelects } from "../preferences/language.ts";
import type { Problems } from "./problems.ts";
import type { ZoneMatch } from "./zones.ts";
import { zoneLabel } from "./zones.ts";

export const SETUP = "setup";
export const HOURS = Array.from({ length: 24 }, (_, hour) => hour);

const RED = 0xda373c;
const MAX_DESCRIPTION = 100;

export interface Panel {
  settings: SettingsRow;
  problems: Problems;
  access: ServerAccess;
  languages: Languages;
  now: number;
  /** Why the last press changed nothing. */
  refusal?: string;
}

export function viewPanel(t: Translator, panel: Panel): Block[] {
  const { zone, private_boards, discord_names, language } = panel.settings;
  // Each button says which way it switches, so an outdated panel does as it says.
  const toggle = (name: "private" | "names", isOn: number): APISectionComponent =>
    section(
      t(`setup.${name}`, { state: isOn ? "on" : "off" }),
      button(customId(SETUP, name, isOn ? "off" : "on"), {
        label: t(`setup.switch.${name}`, { state: isOn ? "on" : "off" }),
      }),
    );
  return [
    card(
      GOLD,
      text(`### ${t("setup.heading")}`),
      section(
        t("setup.zone", { zone: zoneLabel(zone), time: clockIn(zone, panel.now) }),
        button(customId(SETUP, "find"), { label: t("setup.zone.change") }),
      ),
      ...postControls(t, panel),
      ...roleControls(t, panel),
      toggle("private", private_boards),
      toggle("names", discord_names),
      ...languageSelects(
        t,
        panel.languages,
        (index) => customId(SETUP, "language", index),
        language,
      ),
      text(`-# ${t("setup.integrations")}`),
    ),
    // The panel is taller than a phone's screen, which shows the end of a message.
    ...warnings(t, panel),
  ];
}

export function viewZones(t: Translator, matches: readonly ZoneMatch[], now: number): Block[] {
  const options = matches.map(({ zone, places }) => ({
    label: `${zoneLabel(zone)} · ${clockIn(zone, now)}`,
    description: places.slice(0, MAX_DESCRIPTION),
    value: zone,
  }));
  return [
    text(t("setup.zone.several")),
    select(customId(SETUP, "zone"), t("setup.zone.title"), options),
    row(button(customId(SETUP, "show"), { label: t("common.back") })),
  ];
}

function warnings(t: Translator, { problems: { faults, notes }, refusal }: Panel): Block[] {
  const lines = [...(refusal ? [refusal] : []), ...faults, ...notes];
  const retry = row(
    button(customId(SETUP, "retry"), { label: t("common.tryAgain"), colour: "blue" }),
  );
  return lines.length === 0
    ? []
    : [card(RED, ...lines.map((line) => text(line)), ...(faults.length > 0 ? [retry] : []))];
}

function postControls(t: Translator, { settings, access }: Panel): APIComponentInContainer[] {
  const { scope, channel, hour } = settings;
  const exists = channel && access.channelFault(scope, channel) !== "channelGone";
  const hours = HOURS.map((it) => ({
    label: t("setup.hour", { time: `${String(it).padStart(2, "0")}:00` }),
    value: String(it),
    default: it === hour,
  }));
  return [
    text(t("setup.posts", { state: channel ? "on" : "off" })),
    alone({
      type: ComponentType.ChannelSelect,
      custom_id: customId(SETUP, "channel"),
      placeholder: t("setup.posts.pick"),
      channel_types: [...POST_CHANNEL_TYPES],
      min_values: 0,
      default_values: exists ? [{ id: channel, type: SelectMenuDefaultValueType.Channel }] : [],
    }),
    select(customId(SETUP, "hour"), t("setup.hour.pick"), hours),
  ];
}

function roleControls(
  t: Translator,
  { settings: { scope, role }, access }: Panel,
): APIComponentInContainer[] {
  const exists = role && access.roleFault(scope, role) !== "roleGone";
  return [
    text(t("setup.role")),
    alone({
      type: ComponentType.RoleSelect,
      custom_id: customId(SETUP, "role"),
      placeholder: t("setup.role.pick"),
      min_values: 0,
      default_values: exists ? [{ id: role, type: SelectMenuDefaultValueType.Role }] : [],
    }),
  ];
}

const alone = (control: Row["components"][number]): Row => ({
  type: ComponentType.ActionRow,
  components: [control],
});

const section = (words: string, accessory: Button): APISectionComponent => ({
  type: ComponentType.Section,
  components: [text(words)],
  accessory,
});
