import {
  type APIComponentInContainer,
  ComponentType,
  SelectMenuDefaultValueType,
} from "discord-api-types/v10";
import { POST_CHANNEL_TYPES, type ServerAccess } from "../../discord/server-access.ts";
import { clockIn, UTC } from "../../lib/calendar.ts";
import {
  type Block,
  type Button,
  type ButtonColour,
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
import { countdown } from "../../ui/text.ts";
import type { MessageKey, Translator } from "../../ui/translator.ts";
import { languageSelects } from "../settings/language.ts";
import type { SettingsRow } from "../settings/server-settings.ts";
import { type ZoneMatch, zoneLabel } from "./zones.ts";

export const SETUP = "setup";
export const HOURS = Array.from({ length: 24 }, (_, hour) => hour);
export const SWITCHES = { private: "private_boards", names: "discord_names" } as const;

/** The guide goes through these in order. Each also has a line in the summary. */
const STEPS = ["zone", "posts", "role"] as const;
export const PAGES = [...STEPS, "more", "summary"] as const;
export type Page = (typeof PAGES)[number];
type Step = (typeof STEPS)[number];

const TITLES = {
  zone: "setup.zone.title",
  posts: "setup.posts.heading",
  role: "setup.role.heading",
  more: "setup.button.more",
  summary: "setup.heading",
} as const;

/** The values that each control's id may carry. A switch says which way it goes, in case it is outdated. */
const CONTROLS = {
  show: /^(zone|posts|role|more|summary)?$/,
  retry: /^(posts|role)?$/,
  find: /^$/,
  zone: /^$/,
  channel: /^$/,
  stop: /^$/,
  hour: /^$/,
  role: /^$/,
  private: /^(on|off)$/,
  names: /^(on|off)$/,
  language: /^\d+$/,
};
const MAX_HIDDEN_NAMED = 8;
const GUIDED = "guide";

interface Press {
  control: keyof typeof CONTROLS;
  value?: string;
  isGuided?: boolean;
}

export function setupId({ control, value, isGuided }: Press): string {
  return customId(SETUP, control, ...(value ? [value] : []), ...(isGuided ? [GUIDED] : []));
}

export function parseSetupId([name = "", ...rest]: string[]): Press | undefined {
  if (!Object.hasOwn(CONTROLS, name)) return undefined;
  const control = name as Press["control"];
  const isGuided = rest.at(-1) === GUIDED;
  const value = (isGuided ? rest.slice(0, -1) : rest).join(":");
  return CONTROLS[control].test(value) ? { control, value, isGuided } : undefined;
}

/** What the last press led to. */
export interface Notice {
  /** The page whose setting it changed. */
  saved?: Page;
  /** Why it changed nothing. */
  refusal?: string;
  matches?: ZoneMatch[];
}

export interface Panel extends Notice {
  settings: SettingsRow;
  /** What has stopped a page's job, and how to start it again. */
  faults: Partial<Record<Page, string>>;
  skippedPost?: string;
  nextPostAt: number;
  access: ServerAccess;
  languages: Languages;
  now: number;
  isGuided?: boolean;
}

export const hasFault = ({ faults }: Panel, page: Page): boolean => faults[page] !== undefined;

export function pageAfter(page: Page, isGuided = false): Page {
  return (isGuided && STEPS[PAGES.indexOf(page) + 1]) || "summary";
}

export function viewPage(t: Translator, page: Page, panel: Panel): Block[] {
  if (page === "summary") return viewSummary(t, panel);
  const { isGuided, faults, refusal } = panel;
  const body = { zone: zoneControls, posts: postControls, role: roleControls, more: moreControls };
  const step = t("setup.step", { step: PAGES.indexOf(page) + 1, steps: STEPS.length });
  const warning = refusal ?? faults[page];
  const buttons = [
    page === "zone" &&
      pressButton(
        t("setup.button.find"),
        { control: "find", isGuided },
        panel.matches ? "grey" : "blue",
      ),
    faults[page] &&
      pressButton(t("common.tryAgain"), { control: "retry", value: page, isGuided }, "blue"),
    pressButton(t(leaveLabel(page, panel)), {
      control: "show",
      value: pageAfter(page, isGuided),
      isGuided,
    }),
  ].filter((it) => typeof it === "object");
  return [
    card(
      GOLD,
      text(savedLine(t, page, panel), isGuided && `-# ${step}`, `### ${t(TITLES[page])}`),
      ...body[page](t, panel),
      ...(warning ? [text(`⚠️ ${warning}`)] : []),
    ),
    row(...buttons),
  ];
}

function leaveLabel(page: Page, { isGuided, settings }: Panel): MessageKey {
  if (!isGuided) return "common.back";
  const { zone, channel, role } = settings;
  const isSet = page === "zone" ? zone !== UTC : page === "posts" ? channel : role;
  return isSet ? "common.continue" : "setup.button.skip";
}

/** The guide has already moved on to the next page, so there the line says what was saved. */
function savedLine(t: Translator, page: Page, panel: Panel): string | undefined {
  const step = STEPS.find((it) => it === panel.saved && it !== page && page !== "summary");
  return panel.saved && `✅ ${t("setup.saved")}${step ? ` · ${describe(t, step, panel)}` : ""}`;
}

function viewSummary(t: Translator, panel: Panel): Block[] {
  const lines = STEPS.map((step): APIComponentInContainer => {
    const isStopped = hasFault(panel, step);
    const detail = isStopped
      ? `⚠️ ${t("setup.stopped")}`
      : step === "posts" && nextPostLine(t, panel);
    return {
      type: ComponentType.Section,
      components: [text(`**${t(TITLES[step])}**`, describe(t, step, panel), detail)],
      accessory: pressButton(
        t(isStopped ? "setup.button.fix" : "setup.zone.change"),
        { control: "show", value: step },
        isStopped ? "blue" : "grey",
      ),
    };
  });
  return [
    card(GOLD, text(savedLine(t, "summary", panel), `### ${t(TITLES.summary)}`), ...lines),
    row(pressButton(t(TITLES.more), { control: "show", value: "more" })),
  ];
}

function describe(t: Translator, step: Step, { settings, now }: Panel): string {
  const { zone, channel, hour, role } = settings;
  if (step === "zone")
    return t("setup.zone.now", { zone: zoneLabel(zone), time: clockIn(zone, now) });
  if (step === "posts" && channel) return `<#${channel}> · ${formatHour(hour)}`;
  return step === "role" && role ? `<@&${role}>` : t("setup.off");
}

function nextPostLine(t: Translator, { settings, faults, nextPostAt }: Panel): string | false {
  const isRunning = settings.channel !== null && !faults.posts;
  return isRunning && `-# ${t("setup.posts.next", { countdown: countdown(nextPostAt) })}`;
}

function zoneControls(t: Translator, panel: Panel): APIComponentInContainer[] {
  const { matches, now, isGuided } = panel;
  const about = text(t("setup.zone.about"), `**${describe(t, "zone", panel)}**`);
  if (!matches) return [about];
  // The time comes first, since a phone cuts a long label short.
  const options = matches.map(({ zone, places }) => ({
    label: `${clockIn(zone, now)} · ${zoneLabel(zone).split("/").at(-1)}`,
    description: places,
    value: zone,
  }));
  return [about, select(setupId({ control: "zone", isGuided }), t("setup.zone.pick"), options)];
}

function postControls(t: Translator, panel: Panel): APIComponentInContainer[] {
  const { settings, access, isGuided, skippedPost } = panel;
  const { scope, channel, hour } = settings;
  const exists = channel && access.channelFault(scope, channel) !== "channelGone";
  const hours = HOURS.map((it) => ({
    label: t("setup.hour", { time: formatHour(it) }),
    value: String(it),
    default: it === hour,
  }));
  return [
    text(t("setup.posts.about"), nextPostLine(t, panel), skippedPost && `-# ${skippedPost}`),
    select(setupId({ control: "hour", isGuided }), t("setup.hour.pick"), hours),
    alone({
      type: ComponentType.ChannelSelect,
      custom_id: setupId({ control: "channel", isGuided }),
      placeholder: t("setup.posts.pick"),
      channel_types: [...POST_CHANNEL_TYPES],
      min_values: 0,
      default_values: exists ? [{ id: channel, type: SelectMenuDefaultValueType.Channel }] : [],
    }),
    channel
      ? row(pressButton(t("setup.button.stop"), { control: "stop", isGuided }))
      : text(`-# ${t("setup.posts.hint")}`),
  ];
}

function roleControls(t: Translator, panel: Panel): APIComponentInContainer[] {
  const { settings, access, isGuided } = panel;
  const { scope, role } = settings;
  const exists = role && access.roleFault(scope, role) !== "roleGone";
  // The bot refuses a role that moderates a channel, but it cannot check a hidden one.
  const hidden = access.listHiddenChannels(scope);
  const named = hidden.slice(0, MAX_HIDDEN_NAMED).map((id) => `<#${id}>`);
  const channels = [...named, ...(hidden.length > named.length ? ["…"] : [])].join(" ");
  return [
    text(t("setup.role.about"), channels && `-# ${t("setup.role.hidden", { channels })}`),
    alone({
      type: ComponentType.RoleSelect,
      custom_id: setupId({ control: "role", isGuided }),
      placeholder: t("setup.role.pick"),
      min_values: 0,
      default_values: exists ? [{ id: role, type: SelectMenuDefaultValueType.Role }] : [],
    }),
    ...(role || panel.refusal ? [] : [text(`-# ${t("setup.role.hint")}`)]),
  ];
}

function moreControls(t: Translator, { settings, languages }: Panel): APIComponentInContainer[] {
  const switches = (["private", "names"] as const).flatMap((control) => {
    const [state, value] = settings[SWITCHES[control]] ? ["on", "off"] : ["off", "on"];
    const label = t(`setup.switch.${control}`, { state });
    return [text(t(`setup.${control}`, { state })), row(pressButton(label, { control, value }))];
  });
  const languageId = (index: number): string => setupId({ control: "language", value: `${index}` });
  return [
    ...switches,
    text(t("setup.language")),
    ...languageSelects(t, languages, languageId, settings.language),
    text(`-# ${t("setup.integrations")}`),
  ];
}

const formatHour = (hour: number): string => `${String(hour).padStart(2, "0")}:00`;

const pressButton = (label: string, press: Press, colour?: ButtonColour): Button =>
  button(setupId(press), { label, colour });

const alone = (control: Row["components"][number]): Row => ({
  type: ComponentType.ActionRow,
  components: [control],
});
