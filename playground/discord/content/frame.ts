import {
  type APIMessageComponent,
  type APIMessageTopLevelComponent,
  type APISelectMenuOption,
  type ButtonStyle,
  ComponentType,
} from "discord-api-types/v10";
import { type Embed, embedTexts } from "../validation/message-body.ts";
import { flatten } from "../validation/tree.ts";
import type { StoredFile } from "./files.ts";

export interface Button {
  id: number | undefined;
  /** Empty for a link button. */
  customId: string;
  /** `label` and `emoji` are empty strings when the button lacks them. */
  label: string;
  emoji: string;
  style: ButtonStyle;
  disabled: boolean;
}

export interface Select {
  id: number | undefined;
  customId: string;
  placeholder: string;
  options: APISelectMenuOption[];
  minValues: number;
  maxValues: number;
  disabled: boolean;
}

export interface Contents {
  readonly content: string;
  readonly embeds: readonly Embed[];
  readonly components: readonly APIMessageTopLevelComponent[];
  readonly files: readonly StoredFile[];
  readonly flags: number;
}

export function allComponents({ components }: Contents): APIMessageComponent[] {
  return flatten<APIMessageComponent>(components);
}

/** The text in which mentions count: everything but embeds. */
export function textBlocks(contents: Contents): string[] {
  const blocks = contents.content ? [contents.content] : [];
  for (const component of allComponents(contents)) {
    if (component.type === ComponentType.TextDisplay) blocks.push(component.content);
  }
  return blocks;
}

/** A message as it looked from one edit to the next. */
export class Frame implements Contents {
  readonly content: string;
  readonly embeds: readonly Embed[];
  readonly components: readonly APIMessageTopLevelComponent[];
  readonly files: readonly StoredFile[];
  readonly flags: number;
  /** When Discord accepted the frame, on the local Discord's clock. */
  readonly at: number;
  readonly edited: boolean;
  /** The mentions that allowed_mentions let through: user ids, "&" and a role id, "everyone". */
  readonly pings: readonly string[];

  constructor(contents: Contents, at: number, edited: boolean, pings: readonly string[]) {
    this.content = contents.content;
    this.embeds = contents.embeds;
    this.components = contents.components;
    this.files = contents.files;
    this.flags = contents.flags;
    this.at = at;
    this.edited = edited;
    this.pings = pings;
  }

  /** All the frame's Markdown, with a line break between blocks. Button labels are not included. */
  get text(): string {
    return [...textBlocks(this), ...this.embeds.flatMap(embedTexts)].join("\n");
  }

  get buttons(): Button[] {
    return allComponents(this)
      .filter((component) => component.type === ComponentType.Button)
      .map((button) => ({
        id: button.id,
        customId: "custom_id" in button ? button.custom_id : "",
        label: ("label" in button && button.label) || "",
        emoji: ("emoji" in button && button.emoji?.name) || "",
        style: button.style,
        disabled: button.disabled ?? false,
      }));
  }

  get selects(): Select[] {
    return allComponents(this)
      .filter((component) => component.type === ComponentType.StringSelect)
      .map((select) => ({
        id: select.id,
        customId: select.custom_id,
        placeholder: select.placeholder ?? "",
        options: select.options,
        minValues: select.min_values ?? 1,
        maxValues: select.max_values ?? 1,
        disabled: select.disabled ?? false,
      }));
  }

  /**
   * Finds a button by custom id, label or emoji. If several match, an enabled one is preferred, and
   * then one that shows nothing else: "2" is position 2, not the card "♥️ 2".
   */
  button(name: string): Button | undefined {
    const named = this.buttons.filter((it) => [it.customId, it.label, it.emoji].includes(name));
    const enabled = named.filter((button) => !button.disabled);
    return enabled.find(({ label, emoji }) => !label || !emoji) ?? enabled[0] ?? named[0];
  }
}
