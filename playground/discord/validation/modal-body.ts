import { ComponentType, TextInputStyle } from "discord-api-types/v10";
import * as z from "zod";
import { componentId, customId, MAX_TEXT, textDisplay } from "./components.ts";
import { characterCount, failsWith, text, withoutNulls } from "./parse.ts";

const MAX_TITLE = 45;
const MAX_LABEL = 45;
const MAX_FIELDS = 5;

const textInput = z
  .object({
    type: z.literal(ComponentType.TextInput),
    id: componentId,
    custom_id: customId,
    style: z.literal([TextInputStyle.Short, TextInputStyle.Paragraph]),
    label: text(1, MAX_LABEL).optional(),
    min_length: z.int().min(0).max(MAX_TEXT).default(0),
    max_length: z.int().min(1).max(MAX_TEXT).default(MAX_TEXT),
    required: z.boolean().default(true),
    value: text(0, MAX_TEXT).optional(),
    placeholder: text(0, 100).optional(),
  })
  .refine(
    (it) => it.min_length <= it.max_length,
    failsWith("NUMBER_TYPE_MAX", "Must not exceed max_length", ["min_length"]),
  )
  .refine(
    ({ value, min_length, max_length }) =>
      !value || (characterCount(value) >= min_length && characterCount(value) <= max_length),
    failsWith("BASE_TYPE_BAD_LENGTH", "Must lie between min_length and max_length", ["value"]),
  );

const label = z.object({
  type: z.literal(ComponentType.Label),
  id: componentId,
  label: text(1, MAX_LABEL),
  description: text(1, 100).optional(),
  component: textInput.refine(
    (input) => input.label === undefined,
    failsWith("TEXT_INPUT_COMPONENT_LABEL_IN_LABEL_COMPONENT", "The Label names it", ["label"]),
  ),
});

/** Discord has deprecated this form, but still accepts it. */
const inputRow = z.object({
  type: z.literal(ComponentType.ActionRow),
  id: componentId,
  components: z.tuple([
    textInput.refine(
      (input) => input.label !== undefined,
      failsWith("BASE_TYPE_REQUIRED", "This field is required", ["label"]),
    ),
  ]),
});

export const modalBody = z.preprocess(
  withoutNulls,
  z.object({
    custom_id: customId,
    title: text(1, MAX_TITLE),
    components: z
      .array(z.discriminatedUnion("type", [label, inputRow, textDisplay]))
      .min(1)
      .max(MAX_FIELDS),
  }),
);

export type ModalBody = z.infer<typeof modalBody>;
export type TextInput = z.infer<typeof textInput>;
