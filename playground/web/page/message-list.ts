import { patchChildren } from "./patch.ts";

/** This close to the end still counts as reading the newest message. */
const NEAR_END_PX = 48;
/** In a row, so that Enter pressed twice on Start does not land on an Exit beside the text. */
const USABLE_CONTROL = '.row > [data-custom-id]:not([aria-disabled="true"])';

/** A message is rendered again only when its `source` has changed. */
export interface Entry {
  source: object;
  render(): HTMLElement;
}

/** Keeps the focus and the scroll position in a list of messages that is redrawn all the time. */
export class MessageList {
  readonly #list: HTMLElement;
  readonly #scroller: HTMLElement;
  readonly #fallbackFocus: HTMLElement;
  #signatures: string[] = [];
  #following = true;

  constructor(list: HTMLElement, scroller: HTMLElement, fallbackFocus: HTMLElement) {
    this.#list = list;
    this.#scroller = scroller;
    this.#fallbackFocus = fallbackFocus;
    let lastTop = 0;
    scroller.addEventListener("scroll", () => {
      const { scrollHeight, scrollTop, clientHeight } = scroller;
      if (scrollHeight - scrollTop - clientHeight < NEAR_END_PX) this.#following = true;
      else if (scrollTop < lastTop) this.#following = false;
      lastTop = scrollTop;
    });
    // Pictures load late and phones' keyboards take room, both without a redraw.
    const sizes = new ResizeObserver(() => this.#keepUp());
    sizes.observe(list);
    sizes.observe(scroller);
  }

  show(entries: readonly Entry[]): void {
    const focused = this.#list.querySelector<HTMLElement>(":focus");
    const home = focused?.closest("article");
    const customId = focused?.dataset.customId;
    const signatures = entries.map(({ source }) => JSON.stringify(source));
    const drawn = new Map([...this.#list.children].map((node, at) => [this.#signatures[at], node]));
    patchChildren(
      this.#list,
      entries.map(({ render }, index) => drawn.get(signatures[index]) ?? render()),
    );
    this.#signatures = signatures;
    if (focused && home) this.#restoreFocus(focused, home, customId);
    this.#keepUp();
  }

  follow(): void {
    this.#following = true;
    this.#keepUp();
  }

  #keepUp(): void {
    if (this.#following && this.#list.hasChildNodes()) {
      this.#scroller.scrollTop = this.#scroller.scrollHeight;
    }
  }

  #restoreFocus(focused: HTMLElement, home: HTMLElement, customId: string | undefined): void {
    const sameControl =
      customId && home.querySelector<HTMLElement>(`[data-custom-id="${CSS.escape(customId)}"]`);
    const nearest = focused.isConnected ? focused : home.querySelector<HTMLElement>(USABLE_CONTROL);
    const target = home.isConnected ? sameControl || nearest || home : this.#fallbackFocus;
    if (target !== document.activeElement) target.focus({ preventScroll: true });
  }
}
