import { morphChildren } from "./morph.ts";

/** This close to the end still counts as reading the newest message. */
const NEAR_END_PX = 48;
/**
 * Only controls in a row qualify, so that pressing Enter twice on Start does not press an Exit
 * button beside the text.
 */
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
    // A picture that loads late, or a phone's keyboard, changes the layout without a redraw.
    const sizes = new ResizeObserver(() => this.#scrollIfFollowing());
    sizes.observe(list);
    sizes.observe(scroller);
  }

  show(entries: readonly Entry[]): void {
    const focused = this.#list.querySelector<HTMLElement>(":focus");
    const article = focused?.closest("article");
    const customId = focused?.dataset.customId;
    const signatures = entries.map(({ source }) => JSON.stringify(source));
    const drawn = new Map([...this.#list.children].map((node, at) => [this.#signatures[at], node]));
    morphChildren(
      this.#list,
      entries.map(({ render }, index) => drawn.get(signatures[index]) ?? render()),
    );
    this.#signatures = signatures;
    if (focused && article) this.#restoreFocus(focused, article, customId);
    this.#scrollIfFollowing();
  }

  follow(): void {
    this.#following = true;
    this.#scrollIfFollowing();
  }

  #scrollIfFollowing(): void {
    if (this.#following && this.#list.hasChildNodes()) {
      this.#scroller.scrollTop = this.#scroller.scrollHeight;
    }
  }

  #restoreFocus(focused: HTMLElement, article: HTMLElement, customId: string | undefined): void {
    const sameControl =
      customId && article.querySelector<HTMLElement>(`[data-custom-id="${CSS.escape(customId)}"]`);
    const nearest = focused.isConnected
      ? focused
      : article.querySelector<HTMLElement>(USABLE_CONTROL);
    const target = article.isConnected ? sameControl || nearest || article : this.#fallbackFocus;
    if (target !== document.activeElement) target.focus({ preventScroll: true });
  }
}
