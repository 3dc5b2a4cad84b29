import {
  type APIButtonComponent,
  type APIStringSelectComponent,
  ButtonStyle,
} from "discord-api-types/v10";
import { element } from "./dom.ts";
import { renderEmoji } from "./emoji.ts";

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
