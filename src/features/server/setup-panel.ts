import {
  type APIComponentInContainer,
  type APISectionComponent,
  ComponentType,
  SelectMenuDefaultValueType,
} from "discord.js";
import type { Db } from "../../db/schema.ts";
import type { SettingsRow } from "../../db/server-schema.ts";
import { POST_CHANNEL_TYPES, type ServerAccess } from "../../discord/server-access.ts";
import { clockIn } from "../../lib/calendar.ts";
import {
  type Block,
  type Button,
  button,
  card,
  GOLD,
  type Row,
  row,
  select,
  text,
} from "../../ui/blocks.ts";
import { customId } from "../../ui/custom-id.ts";
import type { Languages } from "../../ui/languages.ts";
import type { Translator } from "../../ui/translator.ts";
import { languageSelects } from "../settings/language.ts";
import { NAMES_A_PLACE, namesOf } from "./league-pages.ts";
import { listPosts } from "./post-queries.ts";
import { givingFault, listGrants } from "./role.ts";
import { needsManager } from "./task.ts";
import { type ZoneMatch, zoneLabel } from "./zones.ts";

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

export interface Problems {
  /** What has stopped a job, and how to start it again. */
  faults: string[];
  /** What went wrong once, and needs nothing done. */
  notes: string[];
}

/** What is wrong at this moment, and what Discord has refused since a manager last looked. */
export async function listProblems(
  t: Translator,
  db: Db,
  access: ServerAccess,
  settings: SettingsRow,
): Promise<Problems> {
  const { scope } = settings;
  const grants = await listGrants(db, scope);
  const left = grants.filter(({ state }) => state === "left").map(({ player }) => player);
  const departed =
    left.length > 0 &&
    t("setup.problem.departed", {
      names: await namesOf(
        { db, t, scope },
        { players: left.slice(0, NAMES_A_PLACE), count: left.length },
      ),
      count: left.length,
    });
  const skipped = (await listPosts(db, scope)).find(({ state }) => state === "skipped");
  // A role that is no longer the champion's may still have to be taken back.
  const role = settings.role ?? grants[0]?.role;
  return {
    faults: [
      postProblem(t, access, settings),
      role && roleProblem(t, access, settings, role),
      departed,
    ].filter(isLine),
    notes: skipped
      ? [t("setup.problem.skipped", { kind: skipped.kind, day: t.day(skipped.day) })]
      : [],
  };
}

function postProblem(
  t: Translator,
  access: ServerAccess,
  { scope, channel, post_fault }: SettingsRow,
): string | undefined {
  if (!channel) return undefined;
  const fault =
    access.channelFault(scope, channel) ?? (needsManager(post_fault) ? post_fault : null);
  if (!fault) return undefined;
  const missing = access.missingToPost(scope, channel).map((name) => t(`setup.permission.${name}`));
  return t(`setup.postFault.${fault}`, {
    channel: `<#${channel}>`,
    permissions: t.list(missing),
    count: missing.length,
  });
}

function roleProblem(
  t: Translator,
  access: ServerAccess,
  { scope, role_fault }: SettingsRow,
  role: string,
): string | undefined {
  const fault = givingFault(access, scope, role) ?? role_fault;
  return fault ? t(`setup.roleFault.${fault}`, { role: `<@&${role}>` }) : undefined;
}

const isLine = (line: string | false | undefined): line is string => Boolean(line);
