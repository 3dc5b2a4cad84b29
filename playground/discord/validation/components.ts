import { ButtonStyle, ChannelType, ComponentType } from "discord-api-types/v10";
import * as z from "zod";
import { isEmoji } from "./emoji.ts";
import { allDifferent, failsWith, snowflake, text } from "./parse.ts";

export const MAX_COMPONENTS = 40;
export const MAX_TEXT = 4000;
const MAX_ROW_WIDTH = 5;
const MAX_SELECT_OPTIONS = 25;

export const componentId = z.int32().min(0).optional();
export const customId = text(1, 100);
const flag = z.boolean().optional();

/** An id is checked later, against the emoji that the application has. */
const emoji = z
  .object({ id: snowflake.optional(), name: text(0, 32), animated: flag })
  .refine(
    ({ id, name }) => id !== undefined || isEmoji(name),
    failsWith("COMPONENT_INVALID_EMOJI", "Invalid emoji", ["name"]),
  );

const button = z
  .object({
    type: z.literal(ComponentType.Button),
    id: componentId,
    style: z.int().min(ButtonStyle.Primary).max(ButtonStyle.Link),
    label: text(0, 80).optional(),
    emoji: emoji.optional(),
    custom_id: customId.optional(),
    url: z.url().max(512).optional(),
    disabled: flag,
  })
  .refine(
    (it) => Boolean(it.label?.trim() || it.emoji),
    failsWith("BASE_TYPE_REQUIRED", "A button needs a label or an emoji", ["label"]),
  )
  .refine(
    (it) => (it.style === ButtonStyle.Link ? it.url && !it.custom_id : it.custom_id && !it.url),
    failsWith("BUTTON_COMPONENT_CUSTOM_ID_URL", "A link takes a url; any other, a custom id"),
  );

const selectOption = z.object({
  label: text(1, 100),
  value: text(1, 100),
  description: text(0, 100).optional(),
  emoji: emoji.optional(),
  default: flag,
});

const select = z
  .object({
    type: z.literal(ComponentType.StringSelect),
    id: componentId,
    custom_id: customId,
    options: z.array(selectOption).min(1).max(MAX_SELECT_OPTIONS),
    placeholder: text(0, 150).optional(),
    min_values: z.int().min(0).max(MAX_SELECT_OPTIONS).default(1),
    max_values: z.int().min(1).max(MAX_SELECT_OPTIONS).default(1),
    disabled: flag,
  })
  .refine(
    ({ options }) => allDifferent(options.map(({ value }) => value)),
    failsWith("SELECT_COMPONENT_OPTION_VALUE_DUPLICATED", "A value is used twice", ["options"]),
  )
  .refine(
    (it) => it.min_values <= it.max_values && it.max_values <= it.options.length,
    failsWith("BASE_TYPE_MIN_LENGTH", "Too few options for min_values and max_values", ["options"]),
  )
  .refine(
    (it) => it.options.filter((option) => option.default).length <= it.max_values,
    failsWith("SELECT_COMPONENT_TOO_MANY_DEFAULT_VALUES", "Too many defaults", ["options"]),
  );

/** A select whose options are the guild's channels or roles. Its defaults must be of its own kind. */
const guildSelect = <Type extends ComponentType>(type: Type, kind: "channel" | "role") =>
  z
    .object({
      type: z.literal(type),
      id: componentId,
      custom_id: customId,
      placeholder: text(0, 150).optional(),
      channel_types: z.array(z.enum(ChannelType)).optional(),
      default_values: z.array(z.object({ id: snowflake, type: z.literal(kind) })).optional(),
      min_values: z.int().min(0).max(MAX_SELECT_OPTIONS).default(1),
      max_values: z.int().min(1).max(MAX_SELECT_OPTIONS).default(1),
      disabled: flag,
    })
    .refine(
      (it) => (it.default_values?.length ?? 0) <= it.max_values,
      failsWith("SELECT_COMPONENT_TOO_MANY_DEFAULT_VALUES", "Too many defaults", [
        "default_values",
      ]),
    );

const selects = [
  select,
  guildSelect(ComponentType.ChannelSelect, "channel"),
  guildSelect(ComponentType.RoleSelect, "role"),
] as const;

const actionRow = z
  .object({
    type: z.literal(ComponentType.ActionRow),
    id: componentId,
    components: z
      .array(z.discriminatedUnion("type", [button, ...selects]))
      .min(1)
      .max(MAX_ROW_WIDTH),
  })
  .refine(
    ({ components }) =>
      components.length === 1 || components.every(({ type }) => type === ComponentType.Button),
    failsWith("COMPONENT_LAYOUT_WIDTH_EXCEEDED", "A select fills its row", ["components"]),
  );

export const textDisplay = z.object({
  type: z.literal(ComponentType.TextDisplay),
  id: componentId,
  content: text(1, MAX_TEXT),
});

const media = z.object({
  url: z
    .string()
    .max(2048)
    .regex(/^(https?|attachment):\/\/\S+$/),
});
const picture = { media, description: text(1, 1024).optional(), spoiler: flag };

const thumbnail = z.object({
  type: z.literal(ComponentType.Thumbnail),
  id: componentId,
  ...picture,
});

const section = z.object({
  type: z.literal(ComponentType.Section),
  id: componentId,
  components: z.array(textDisplay).min(1).max(3),
  accessory: z.discriminatedUnion("type", [button, thumbnail]),
});

const gallery = z.object({
  type: z.literal(ComponentType.MediaGallery),
  id: componentId,
  items: z.array(z.object(picture)).min(1).max(10),
});

const file = z.object({
  type: z.literal(ComponentType.File),
  id: componentId,
  file: z.object({ url: z.string().regex(/^attachment:\/\/\S+$/) }),
  spoiler: flag,
});

const separator = z.object({
  type: z.literal(ComponentType.Separator),
  id: componentId,
  divider: flag,
  spacing: z.literal([1, 2]).optional(),
});

const blocks = [actionRow, section, textDisplay, gallery, file, separator] as const;

const container = z.object({
  type: z.literal(ComponentType.Container),
  id: componentId,
  accent_color: z.int().min(0).max(0xffffff).optional(),
  spoiler: flag,
  components: z.array(z.discriminatedUnion("type", blocks)).min(1).max(MAX_COMPONENTS),
});

export const topLevelComponent = z.discriminatedUnion("type", [...blocks, container]);
