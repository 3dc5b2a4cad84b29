import { byId } from "./dom.ts";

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
    const direction = this.#reply?.isConnected ? this.#directionOf(this.#reply) : undefined;
    if (direction) this.#cue.textContent = `New reply ${direction}`;
    else this.#reply = undefined;
    this.#cue.hidden = direction === undefined;
  }

  #directionOf(reply: Element): "above" | "below" | undefined {
    const screen = this.#scroller.getBoundingClientRect();
    const { top, bottom } = reply.getBoundingClientRect();
    if (top > screen.bottom - NOTICEABLE_PX) return "below";
    return bottom < screen.top + NOTICEABLE_PX ? "above" : undefined;
  }
}
