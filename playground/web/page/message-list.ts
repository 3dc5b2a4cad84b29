import morphdomModule from "morphdom";
import { byId } from "./dom.ts";
import { markFocus } from "./focus.ts";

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

// The package's types describe a CommonJS module, but the bundler loads its ES module.
const morphdom = morphdomModule as unknown as typeof morphdomModule.default;

/**
 * Updates the children of `parent` in place to match `wanted`. Boards are redrawn twice a second,
 * and a replaced button would lose both the focus and a click that has begun. Elements are matched
 * by `data-key` where they have one. A wanted node that is already in `parent` is left as it is.
 */
export function morphChildren(parent: Element, wanted: readonly Node[]): void {
  const unchanged = new Set(wanted.filter((node) => node.parentNode === parent));
  const target = parent.cloneNode(false);
  for (const node of wanted) target.appendChild(unchanged.has(node) ? node.cloneNode(false) : node);
  morphdom(parent, target, {
    childrenOnly: true,
    getNodeKey: (node) => (node instanceof HTMLElement ? node.dataset.key : undefined),
    onBeforeElUpdated: (shown, next) => !unchanged.has(shown) && !shown.isEqualNode(next),
  });
}

/** How much of a message must be on the screen for the player to notice it. */
const NOTICEABLE_PX = 40;

/** The cue for a reply that has landed out of view. Pressing it scrolls to the reply. */
export class UnseenCue {
  readonly #cue = byId("unseen", HTMLButtonElement);
  readonly #scroller: HTMLElement;
  #reply: Element | undefined;

  constructor(scroller: HTMLElement) {
    this.#scroller = scroller;
    scroller.addEventListener("scroll", () => this.update());
    this.#cue.addEventListener("click", () => {
      const reply = this.#reply;
      reply?.scrollIntoView({ block: "nearest" });
      if (reply instanceof HTMLElement) reply.focus({ preventScroll: true });
    });
  }

  pointTo(reply: Element): void {
    this.#reply = reply;
    this.update();
  }

  update(): void {
    const direction = this.#reply?.isConnected ? this.#findDirection(this.#reply) : undefined;
    if (direction) this.#cue.textContent = `New reply ${direction}`;
    else this.#reply = undefined;
    this.#cue.hidden = direction === undefined;
  }

  #findDirection(reply: Element): "above" | "below" | undefined {
    const screen = this.#scroller.getBoundingClientRect();
    const { top, bottom } = reply.getBoundingClientRect();
    if (top > screen.bottom - NOTICEABLE_PX) return "below";
    return bottom < screen.top + NOTICEABLE_PX ? "above" : undefined;
  }
}
