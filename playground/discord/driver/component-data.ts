import { ComponentType } from "discord-api-types/v10";
import type { Frame, Select } from "../content/frame.ts";
import { type Modal, submissionData } from "../interactions/modal.ts";
import { characterCount } from "../validation/parse.ts";
import { AppRefusal } from "./refusal.ts";

/** The text for a modal's one input, or for each by its custom id or label. */
export type ModalAnswer = string | Readonly<Record<string, string>>;

export function clickData(frame: Frame, name: string): object {
  const button = frame.button(name);
  if (!button) {
    const faces = frame.buttons.map(({ label, emoji }) => label || emoji).join(", ");
    throw new AppRefusal(`No button "${name}" among: ${faces || "none"}.`);
  }
  if (button.disabled) throw new AppRefusal(`The button "${name}" is disabled.`);
  if (!button.customId) throw new AppRefusal(`The button "${name}" is a link.`);
  return { component_type: ComponentType.Button, id: button.id, custom_id: button.customId };
}

/** Builds a click without checks. A name that matches no component is sent as the custom id. */
export function forcedData(frame: Frame, name: string, values: string[] | undefined): object {
  const target = values ? frame.selects.find((it) => it.customId === name) : frame.button(name);
  return {
    component_type: values ? ComponentType.StringSelect : ComponentType.Button,
    id: target?.id,
    custom_id: target?.customId ?? name,
    values,
  };
}

function valuesIn({ options }: Select, choices: readonly string[]): string[] | undefined {
  const values = choices.map((choice) => {
    const byValue = options.find(({ value }) => value === choice);
    return (byValue ?? options.find(({ label }) => label === choice))?.value;
  });
  return values.every((value) => value !== undefined) ? [...new Set(values)] : undefined;
}

export function selectData(frame: Frame, choices: readonly string[], menu?: string): object {
  for (const select of frame.selects) {
    if (menu !== undefined && menu !== select.customId && menu !== select.placeholder) continue;
    const values = valuesIn(select, choices);
    if (!values) continue;
    const { id, customId, disabled, minValues, maxValues } = select;
    if (disabled) throw new AppRefusal("The select is disabled.");
    if (values.length < minValues || values.length > maxValues) {
      throw new AppRefusal(`Choose from ${minValues} to ${maxValues}.`);
    }
    return { component_type: ComponentType.StringSelect, id, custom_id: customId, values };
  }
  throw new AppRefusal(`No select offers ${choices.join(" and ")}.`);
}

/** An input that the answer leaves out keeps its prefilled text. */
export function modalData(modal: Modal, answer: ModalAnswer): object {
  const typed = typeof answer === "string" ? { [modal.inputs[0]?.customId ?? ""]: answer } : answer;
  const values = new Map(modal.inputs.map(({ customId, value }) => [customId, value]));
  for (const [name, text] of Object.entries(typed)) {
    const input = modal.inputs.find(({ customId, label }) => name === customId || name === label);
    if (!input) throw new AppRefusal(`The modal has no input "${name}".`);
    values.set(input.customId, text);
  }
  for (const { customId, label, required, minLength, maxLength } of modal.inputs) {
    const length = characterCount(values.get(customId) ?? "");
    if (length === 0 && required) throw new AppRefusal(`${label} is required.`);
    if (length > 0 && (length < minLength || length > maxLength)) {
      throw new AppRefusal(`${label} takes ${minLength} to ${maxLength} characters.`);
    }
  }
  return submissionData(modal, values);
}
