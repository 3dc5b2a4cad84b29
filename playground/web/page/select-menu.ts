import type { APIStringSelectComponent } from "discord-api-types/v10";
import { element } from "./dom.ts";
import { Listbox } from "./listbox.ts";

const GAP_PX = 4;

/**
 * Opens a select's options, outside the message so that a redraw leaves them alone. Resolves with
 * the values picked, or nothing. A select of several values is sent as it closes, as in Discord.
 */
export function pickFrom(
  select: APIStringSelectComponent,
  opener: HTMLElement,
): Promise<string[] | undefined> {
  const { options, min_values: least = 1, max_values: most = 1 } = select;
  const menu = element("div", {
    id: "select-menu",
    class: "listbox",
    role: "listbox",
    tabindex: -1,
    "aria-label": select.placeholder ?? "Make a selection",
    "aria-multiselectable": most > 1,
  });
  const chosen = new Set(options.filter((option) => option.default));
  let changed = false;

  const listbox = new Listbox(menu, menu, pick);
  const close = (): void => (opener.isConnected ? opener.focus() : menu.blur());
  function show(active: number): void {
    const entries = options.map((option) => ({
      label: option.label,
      emoji: option.emoji,
      detail: option.description,
      selected: chosen.has(option),
    }));
    listbox.show(entries, active);
  }
  function pick(index: number): void {
    const option = options[index];
    if (!option) return;
    // Where a select may be left empty, picking its choice again clears it.
    if (most === 1 && !(least === 0 && chosen.has(option))) chosen.clear();
    if (!chosen.delete(option) && chosen.size < most) chosen.add(option);
    changed = true;
    if (most === 1) close();
    else show(index);
  }
  menu.addEventListener("keydown", (event) => {
    if (listbox.move(event) || !["Enter", " ", "Escape", "Tab"].includes(event.key)) return;
    event.preventDefault();
    if (event.key === "Escape" || event.key === "Tab") close();
    else pick(listbox.active ?? 0);
  });

  place(menu, opener.getBoundingClientRect());
  document.body.append(menu);
  show(
    Math.max(
      0,
      options.findIndex((option) => option.default),
    ),
  );
  menu.focus();
  return new Promise<void>((resolve) => menu.addEventListener("blur", () => resolve())).then(() => {
    menu.remove();
    return changed && chosen.size >= least ? [...chosen].map(({ value }) => value) : undefined;
  });
}

function place(menu: HTMLElement, { top, bottom, left, width }: DOMRect): void {
  const roomBelow = innerHeight - bottom;
  const edge =
    roomBelow > top
      ? { top: `${bottom + GAP_PX}px` }
      : { bottom: `${innerHeight - top + GAP_PX}px` };
  const maxHeight = `${Math.max(roomBelow, top) - 2 * GAP_PX}px`;
  Object.assign(menu.style, edge, { left: `${left}px`, width: `${width}px`, maxHeight });
}
