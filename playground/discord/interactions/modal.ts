import { ComponentType, TextInputStyle } from "discord-api-types/v10";
import type { Path } from "../base/errors.ts";
import { type ModalBody, modalBody, type TextInput } from "../validation/modal-body.ts";
import { parseBody } from "../validation/parse.ts";
import { identifyComponents } from "../validation/tree.ts";
import type { Account } from "../world/account.ts";
import type { Channel, Message } from "../world/model.ts";

export interface ModalInput {
  customId: string;
  label: string;
  description: string;
  placeholder: string;
  /** The text that the input starts with. */
  value: string;
  required: boolean;
  multiline: boolean;
  minLength: number;
  maxLength: number;
}

export interface Modal {
  readonly customId: string;
  readonly title: string;
  readonly components: ModalBody["components"];
  readonly inputs: readonly ModalInput[];
  readonly viewer: Account;
  readonly channel: Channel;
  /** The message whose component opened it. */
  readonly source: Message | undefined;
  /** It closes when a submission is answered, and stays open after one that failed. */
  state: "open" | "pending" | "closed";
}

function describeInput(input: TextInput, label = "", description = ""): ModalInput {
  return {
    customId: input.custom_id,
    label,
    description,
    placeholder: input.placeholder ?? "",
    value: input.value ?? "",
    required: input.required,
    multiline: input.style === TextInputStyle.Paragraph,
    minLength: input.min_length,
    maxLength: input.max_length,
  };
}

function listInputs(field: ModalBody["components"][number]): ModalInput[] {
  if (field.type === ComponentType.TextDisplay) return [];
  if (field.type === ComponentType.Label) {
    return [describeInput(field.component, field.label, field.description)];
  }
  return field.components.map((input) => describeInput(input, input.label));
}

/** The interaction that the bot answered with the modal. */
interface Opener {
  account: Account;
  channel: Channel;
  source: Message | undefined;
}

export function openModal(interaction: Opener, data: unknown, at: Path): Modal {
  const { custom_id, title, components } = parseBody(modalBody, data, at);
  identifyComponents(components, [...at, "components"]);
  return {
    customId: custom_id,
    title,
    components,
    inputs: components.flatMap(listInputs),
    viewer: interaction.account,
    channel: interaction.channel,
    source: interaction.source,
    state: "open",
  };
}

/** The `data` of a submission, given each input's text by its custom id. */
export function submissionData(modal: Modal, values: ReadonlyMap<string, string>): object {
  const filled = ({ type, id, custom_id }: TextInput): object => ({
    type,
    id,
    custom_id,
    value: values.get(custom_id) ?? "",
  });
  const components = modal.components.map((field) => {
    const { type, id } = field;
    if (type === ComponentType.Label) return { type, id, component: filled(field.component) };
    if (type === ComponentType.ActionRow)
      return { type, id, components: field.components.map(filled) };
    return { type, id };
  });
  return { custom_id: modal.customId, components };
}
