import {
  ApplicationCommandType,
  ApplicationIntegrationType,
  EntryPointCommandHandlerType,
  InteractionContextType,
  Locale,
  ApplicationCommandOptionType as OptionType,
} from "discord-api-types/v10";
import * as z from "zod";
import { allDifferent, characterCount, failsWith, REPEATED, text, withoutNulls } from "./parse.ts";

const MAX_COMMANDS = 100;
const MAX_OPTIONS = 25;
const MAX_CHOICES = 25;
const MAX_COMMAND_TEXT = 8000;
const MAX_STRING_LENGTH = 6000;

const name = z
  .string()
  .refine(
    (it) => /^[-_ʼ\p{L}\p{N}\p{sc=Deva}\p{sc=Thai}]{1,32}$/u.test(it) && it === it.toLowerCase(),
    failsWith("APPLICATION_COMMAND_INVALID_NAME", "Command name is invalid"),
  );

/** Each wording is held to the rules of the field that it stands for. */
const localisations = (wording: z.ZodType<string>) =>
  z.partialRecord(z.enum(Locale), wording).optional();

const named = {
  name,
  name_localizations: localisations(name),
  description: text(1, 100),
  description_localizations: localisations(text(1, 100)),
};

function buildChoiceFields<Value extends z.ZodType>(value: Value) {
  return {
    choices: z
      .array(
        z.object({ name: text(1, 100), name_localizations: localisations(text(1, 100)), value }),
      )
      .max(MAX_CHOICES)
      .optional(),
    autocomplete: z.boolean().optional(),
  };
}

// Discord does not give back `required: false` or an empty list of options.
const required = z.boolean().transform((it) => it || undefined);
const parameter = { ...named, required: required.optional() };
const bounds = { min_value: z.number().optional(), max_value: z.number().optional() };

const parameters = [
  z.object({
    type: z.literal(OptionType.String),
    ...parameter,
    ...buildChoiceFields(text(1, 100)),
    min_length: z.int().min(0).max(MAX_STRING_LENGTH).optional(),
    max_length: z.int().min(1).max(MAX_STRING_LENGTH).optional(),
  }),
  z.object({
    type: z.literal(OptionType.Integer),
    ...parameter,
    ...buildChoiceFields(z.int()),
    ...bounds,
  }),
  z.object({
    type: z.literal(OptionType.Number),
    ...parameter,
    ...buildChoiceFields(z.number()),
    ...bounds,
  }),
  z.object({
    type: z.literal([
      OptionType.Boolean,
      OptionType.User,
      OptionType.Channel,
      OptionType.Role,
      OptionType.Mentionable,
      OptionType.Attachment,
    ]),
    ...parameter,
  }),
] as const;

type Wordings = Partial<Record<Locale, string>> | undefined;

interface Named {
  name: string;
  name_localizations?: Wordings;
}

interface Described extends Named {
  description: string;
  description_localizations?: Wordings;
  type: number;
  required?: boolean | undefined;
  autocomplete?: boolean | undefined;
  choices?: (Named & { value: string | number })[] | undefined;
  options?: Described[] | undefined;
}

function isBranch({ type }: Described): boolean {
  return type === OptionType.Subcommand || type === OptionType.SubcommandGroup;
}

function optionList<Option extends Described>(option: z.ZodType<Option>) {
  return z
    .array(option)
    .max(MAX_OPTIONS)
    .refine(
      (all) => allDifferent(all.map((it) => it.name)),
      failsWith("APPLICATION_COMMAND_OPTIONS_NAME_ALREADY_EXISTS", "An option name is used twice"),
    )
    .refine(
      (all) => all.every((it, index) => !it.required || index === 0 || all[index - 1]?.required),
      failsWith("APPLICATION_COMMAND_OPTIONS_REQUIRED_INVALID", "Required options must come first"),
    )
    .refine(
      (all) => all.every(isBranch) || !all.some(isBranch),
      failsWith("APPLICATION_COMMAND_OPTIONS_TYPE_INVALID", "Subcommands exclude other options"),
    )
    .refine(
      (all) => !all.some((it) => it.autocomplete && it.choices?.length),
      failsWith("APPLICATION_COMMAND_OPTION_CHOICES_INVALID", "Autocomplete excludes choices"),
    )
    .transform((all) => (all.length > 0 ? all : undefined))
    .optional();
}

const subcommand = z.object({
  type: z.literal(OptionType.Subcommand),
  ...named,
  options: optionList(z.discriminatedUnion("type", parameters)),
});

const group = z.object({
  type: z.literal(OptionType.SubcommandGroup),
  ...named,
  options: optionList(subcommand),
});

const longest = (text: string, wordings: Wordings = {}): number =>
  Math.max(...[text, ...Object.values(wordings)].map(characterCount));

/** Only the longest wording of each field counts. */
function countCharacters({ choices = [], options = [], ...part }: Described): number {
  return [
    longest(part.name, part.name_localizations),
    longest(part.description, part.description_localizations),
    ...choices.map((it) => longest(it.name, it.name_localizations) + longest(String(it.value))),
    ...options.map(countCharacters),
  ].reduce((sum, size) => sum + size);
}

const { ChatInput, PrimaryEntryPoint } = ApplicationCommandType;
const { Guild, BotDM, PrivateChannel } = InteractionContextType;

const command = z
  .object({
    type: z.literal([ChatInput, PrimaryEntryPoint]).default(ChatInput),
    handler: z.enum(EntryPointCommandHandlerType).optional(),
    ...named,
    options: optionList(z.discriminatedUnion("type", [...parameters, subcommand, group])),
    default_member_permissions: z.coerce.string().regex(/^\d+$/).optional(),
    contexts: z
      .array(z.enum(InteractionContextType))
      .min(1)
      .refine(allDifferent, REPEATED)
      .default([Guild, BotDM, PrivateChannel]),
    integration_types: z
      .array(z.enum(ApplicationIntegrationType))
      .min(1)
      .refine(allDifferent, REPEATED)
      .optional(),
    nsfw: z.boolean().default(false),
  })
  .refine(
    (it) => countCharacters(it) <= MAX_COMMAND_TEXT,
    failsWith(
      "APPLICATION_COMMAND_TOO_LARGE",
      `Command exceeds maximum size (${MAX_COMMAND_TEXT})`,
    ),
  );

export const commandsBody = z.preprocess(
  withoutNulls,
  z
    .array(command)
    .max(MAX_COMMANDS)
    .refine(
      (all) => allDifferent(all.map((it) => it.name)),
      failsWith("APPLICATION_COMMANDS_DUPLICATE_NAME", "Application command names must be unique"),
    ),
);
