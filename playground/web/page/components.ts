import {
  type APIButtonComponent,
  type APIContainerComponent,
  type APIMessageComponent,
  type APIStringSelectComponent,
  type APIThumbnailComponent,
  ButtonStyle,
  ComponentType,
  SeparatorSpacingSize,
} from "discord-api-types/v10";
import type { SharedFile } from "../protocol.ts";
import { element, renderEmoji } from "./dom.ts";
import { type Names, renderMarkdown } from "./markdown/render.ts";

const BYTES_PER_KB = 1024;

export type Component = APIMessageComponent | APIThumbnailComponent;

export interface RenderContext {
  names: Names;
  files: readonly SharedFile[];
  pendingId: string | undefined;
}

export function renderComponent(component: Component, context: RenderContext): HTMLElement {
  const renderAll = (children: readonly Component[]): HTMLElement[] =>
    children.map((child) => renderComponent(child, context));
  switch (component.type) {
    case ComponentType.Container:
      return container(component, renderAll(component.components));
    case ComponentType.Section:
      return element(
        "div",
        { class: "section" },
        element("div", { class: "section-text" }, ...renderAll(component.components)),
        renderComponent(component.accessory, context),
      );
    case ComponentType.ActionRow:
      return element("div", { class: "row" }, ...renderAll(component.components));
    case ComponentType.TextDisplay:
      return renderMarkdown(component.content, context.names);
    case ComponentType.Separator: {
      const large = component.spacing === SeparatorSpacingSize.Large;
      const unseen = component.divider === false;
      return element("hr", { class: "separator", "data-large": large, "data-unseen": unseen });
    }
    case ComponentType.Button:
      return renderButton(component, context.pendingId);
    case ComponentType.StringSelect:
      return renderSelect(component, context.pendingId);
    case ComponentType.Thumbnail:
      return picture("thumbnail", component, context.files);
    case ComponentType.MediaGallery: {
      const pictures = component.items.map((item) => picture("picture", item, context.files));
      return element("div", { class: "gallery" }, ...pictures);
    }
    case ComponentType.File: {
      const file = findFile(component.file.url, context.files);
      return file ? renderFile(file) : unshown("This file is missing.");
    }
    default:
      return unshown(`The playground cannot draw a component of type ${component.type}.`);
  }
}

export function renderFile({ name, size, url }: SharedFile): HTMLElement {
  const amount = size < BYTES_PER_KB ? `${size} bytes` : `${(size / BYTES_PER_KB).toFixed(2)} KB`;
  return element(
    "div",
    { class: "file" },
    element("a", { href: url, download: name }, name),
    element("small", {}, amount),
  );
}

/** Every component in a message, however deep. */
export function allComponents(components: readonly Component[]): Component[] {
  return components.flatMap((component) => [
    component,
    ...("components" in component ? allComponents(component.components) : []),
    ...("accessory" in component ? [component.accessory] : []),
  ]);
}

function container({ accent_color }: APIContainerComponent, children: HTMLElement[]): HTMLElement {
  const accent = accent_color?.toString(16).padStart(6, "0");
  return element(
    "div",
    { class: "container", style: accent && `--accent: #${accent}` },
    ...children,
  );
}

function picture(
  look: string,
  { media, description }: Pick<APIThumbnailComponent, "media" | "description">,
  files: readonly SharedFile[],
): HTMLElement {
  const file = findFile(media.url, files);
  const alt = description ?? "Image";
  // Only uploads are drawn: the page loads nothing from the internet.
  return file ? element("img", { class: look, src: file.url, alt, title: alt }) : unshown(alt);
}

function findFile(address: string, files: readonly SharedFile[]): SharedFile | undefined {
  return files.find(({ name, url }) => address.endsWith(url) || address === `attachment://${name}`);
}

function unshown(text: string): HTMLElement {
  return element("p", { class: "subtext" }, text);
}

const STYLE_CLASSES: Partial<Record<ButtonStyle, string>> = {
  [ButtonStyle.Primary]: "primary",
  [ButtonStyle.Success]: "success",
  [ButtonStyle.Danger]: "danger",
};

/** `pendingId` is the control in this message whose click is still unanswered, if any. */
export function renderButton(button: APIButtonComponent, pendingId?: string): HTMLElement {
  if (button.style === ButtonStyle.Premium) return element("span", {}, "Premium button");
  const face = [
    button.emoji && renderEmoji(button.emoji),
    button.label && element("span", { class: "label" }, button.label),
  ];
  const look = `button ${STYLE_CLASSES[button.style] ?? "secondary"}`;
  if (button.style === ButtonStyle.Link) {
    const href = button.disabled ? undefined : button.url;
    return element("a", { class: look, href, target: "_blank", rel: "noreferrer" }, ...face);
  }
  return element("button", { class: look, ...controlState(button, pendingId) }, ...face);
}

export function renderSelect(select: APIStringSelectComponent, pendingId?: string): HTMLElement {
  const chosen = select.options.filter((option) => option.default);
  const placeholder = select.placeholder ?? "Make a selection";
  const shown = chosen.map(({ label }) => label).join(", ");
  const emoji = chosen.length === 1 ? chosen[0]?.emoji : undefined;
  return element(
    "button",
    {
      class: shown ? "select" : "select empty",
      "aria-haspopup": "listbox",
      "aria-label": shown ? `${placeholder}: ${shown}` : placeholder,
      ...controlState(select, pendingId),
    },
    emoji && renderEmoji(emoji),
    element("span", { class: "label" }, shown || placeholder),
  );
}

function controlState(
  control: { id?: number; custom_id: string; disabled?: boolean },
  pendingId: string | undefined,
): Record<string, string | boolean> {
  return {
    type: "button",
    "data-id": String(control.id ?? ""),
    "data-custom-id": control.custom_id,
    // The `disabled` attribute would throw the keyboard's focus off the board.
    "aria-disabled": control.disabled === true,
    "aria-busy": control.custom_id === pendingId,
  };
}
