import {
  type APIActionRowComponent,
  type APIButtonComponentWithCustomId,
  type APIComponentInContainer,
  type APIComponentInMessageActionRow,
  type APIContainerComponent,
  type APIMessageTopLevelComponent,
  type APISectionComponent,
  type APISelectMenuOption,
  type APITextDisplayComponent,
  ButtonStyle,
  ComponentType,
} from "discord-api-types/v10";
import { chunks } from "../lib/collections.ts";
import { guardedId } from "./stray-taps.ts";

// Messages are plain Components V2 JSON: builders would cost CPU on every click.
export type Block = APIMessageTopLevelComponent;
export type Button = APIButtonComponentWithCustomId;
export type Row = APIActionRowComponent<APIComponentInMessageActionRow>;

/** The accent of the cards that belong to no one game. */
export const GOLD = 0xf0b232;

const MAX_SELECT_OPTIONS = 25;

const STYLES = {
  grey: ButtonStyle.Secondary,
  blue: ButtonStyle.Primary,
  green: ButtonStyle.Success,
  red: ButtonStyle.Danger,
} as const;

export type ButtonColour = keyof typeof STYLES;

export interface ButtonLook {
  label?: string;
  /** A Unicode emoji, or one of the application's own. */
  emoji?: string | { id: string; name: string };
  colour?: ButtonColour;
  disabled?: boolean;
  /**
   * Ignores a press in the first second of its screen, which is likely the rest of a double tap.
   * Set it on a button that ends, replaces or deletes something, and never on a move. Every button
   * of a game's ending is guarded without it.
   */
  guarded?: boolean;
}

/** One text block. Lines that are missing or empty are left out. */
export function text(...lines: (string | false | undefined)[]): APITextDisplayComponent {
  return { type: ComponentType.TextDisplay, content: lines.filter(Boolean).join("\n") };
}

export function button(customId: string, look: ButtonLook): Button {
  return {
    type: ComponentType.Button,
    id: look.guarded ? guardedId(customId) : undefined,
    custom_id: customId,
    style: STYLES[look.colour ?? "grey"],
    label: look.label,
    emoji: typeof look.emoji === "string" ? { name: look.emoji } : look.emoji,
    disabled: look.disabled,
  };
}

export function row(...buttons: Button[]): Row {
  return { type: ComponentType.ActionRow, components: buttons };
}

/** A text with one button beside it. */
export function section(content: APITextDisplayComponent, accessory: Button): APISectionComponent {
  return { type: ComponentType.Section, components: [content], accessory };
}

/** Buttons laid out so many to a row. */
export function rows(buttons: readonly Button[], perRow: number): Row[] {
  return chunks(buttons, perRow).map((some) => row(...some));
}

/** As many selects as the options need, and none for no options. */
export function selects(
  customId: (index: number) => string,
  placeholder: string,
  options: readonly APISelectMenuOption[],
): Row[] {
  const groups = chunks(options, MAX_SELECT_OPTIONS);
  return groups.map((some, index) => select(customId(index), placeholder, some));
}

export function select(customId: string, placeholder: string, options: APISelectMenuOption[]): Row {
  return {
    type: ComponentType.ActionRow,
    components: [{ type: ComponentType.StringSelect, custom_id: customId, placeholder, options }],
  };
}

/** Shows a file that is uploaded with the message. */
export function attachedFile(name: string): Block {
  return { type: ComponentType.File, file: { url: `attachment://${name}` } };
}

export function card(accent: number, ...blocks: APIComponentInContainer[]): APIContainerComponent {
  return { type: ComponentType.Container, accent_color: accent, components: blocks };
}
