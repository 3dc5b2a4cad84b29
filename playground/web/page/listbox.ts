import type { Emoji } from "./dom.ts";
import { closest, element, renderEmoji } from "./dom.ts";

export interface Entry {
  label: string;
  emoji?: Emoji | undefined;
  detail: string | undefined;
  selected?: boolean;
}

/** A list of options whose highlight moves while the focus stays on `owner`. */
export class Listbox {
  readonly #list: HTMLElement;
  readonly #owner: HTMLElement;
  #active: number | undefined;

  constructor(list: HTMLElement, owner: HTMLElement, pick: (index: number) => void) {
    this.#list = list;
    this.#owner = owner;
    list.addEventListener("mousedown", (event) => event.preventDefault());
    list.addEventListener("click", (event) => {
      const option = closest(event, '[role="option"]');
      if (option) pick([...list.children].indexOf(option));
    });
  }

  get active(): number | undefined {
    return this.#active;
  }

  show(entries: readonly Entry[], active: number | undefined): void {
    const options = entries.map(({ label, emoji, detail, selected }, index) =>
      element(
        "div",
        { role: "option", id: `${this.#list.id}-${index}`, "aria-selected": selected },
        element("b", {}, emoji && renderEmoji(emoji), label),
        " ",
        detail && element("small", {}, detail),
      ),
    );
    this.#list.replaceChildren(...options);
    this.#highlight(options.length > 0 ? active : undefined);
  }

  /** Returns whether the key was one that moves the highlight. */
  move(event: KeyboardEvent): boolean {
    const count = this.#list.children.length;
    if (count === 0 || (event.key !== "ArrowDown" && event.key !== "ArrowUp")) return false;
    event.preventDefault();
    const next = event.key === "ArrowDown" ? (this.#active ?? -1) + 1 : (this.#active ?? 0) - 1;
    this.#highlight((next + count) % count);
    return true;
  }

  #highlight(index: number | undefined): void {
    this.#active = index;
    this.#owner.removeAttribute("aria-activedescendant");
    for (const [position, option] of [...this.#list.children].entries()) {
      if (!option.classList.toggle("active", position === index)) continue;
      this.#owner.setAttribute("aria-activedescendant", option.id);
      option.scrollIntoView({ block: "nearest" });
    }
  }
}
