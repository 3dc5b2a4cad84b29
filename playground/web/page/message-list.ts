import { markFocus } from "./focus.ts";
import { morphChildren } from "./morph.ts";
import { UnseenCue } from "./unseen.ts";

/** This close to the end still counts as reading the newest message. */
const NEAR_END_PX = 48;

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
  readonly #unseen: UnseenCue;
  #signatures: string[] = [];
  #following = true;

  constructor(list: HTMLElement, scroller: HTMLElement, fallbackFocus: HTMLElement) {
    this.#list = list;
    this.#scroller = scroller;
    this.#fallbackFocus = fallbackFocus;
    this.#unseen = new UnseenCue(scroller);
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
    const restoreFocus = markFocus(this.#fallbackFocus);
    const before = new Set(this.#list.children);
    const signatures = entries.map(({ source }) => JSON.stringify(source));
    const drawn = new Map([...this.#list.children].map((node, at) => [this.#signatures[at], node]));
    morphChildren(
      this.#list,
      entries.map(({ render }, index) => drawn.get(signatures[index]) ?? render()),
    );
    this.#signatures = signatures;
    restoreFocus();
    this.#scrollIfFollowing();
    const arrived = [...this.#list.children].filter((node) => !before.has(node)).at(-1);
    if (arrived) this.#unseen.pointTo(arrived);
    else this.#unseen.update();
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
}
