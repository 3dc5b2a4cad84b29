import type { Locator } from "playwright-core";

export interface DrawnButton {
  /** The last part of its custom id. */
  action: string;
  label: string;
  isDimmed: boolean;
  isBright: boolean;
  x: number;
  /** From the top of the screen. */
  y: number;
  /** From the top of the message. */
  depth: number;
  width: number;
}

export interface DrawnFrame {
  text: string;
  height: number;
  buttons: DrawnButton[];
  /** Whether the score, and all that follows it, is between the header and the composer. */
  fits: boolean;
  hasArt: boolean;
  /** How many lines the rows of buttons take beyond one each. */
  wraps: number;
}

/** Measures a board now and after every redraw. Returns a way to read the frames so far. */
export async function recordFrames(board: Locator): Promise<() => Promise<DrawnFrame[]>> {
  const frames = await board.evaluateHandle((article) => {
    const recorded: DrawnFrame[] = [];
    const measure = () => {
      const screen = document.querySelector("#scroller").getBoundingClientRect();
      const body = article.querySelector(".body").getBoundingClientRect();
      const buttons = [...article.querySelectorAll<HTMLElement>(".row button")].map((button) => {
        const { x, y, width } = button.getBoundingClientRect();
        return {
          action: button.dataset.customId.split(":").at(-1),
          label: button.textContent,
          isDimmed: getComputedStyle(button).opacity !== "1",
          isBright: button.matches(".primary, .success, .danger"),
          x: Math.round(x),
          y: Math.round(y),
          depth: Math.round(y - body.y),
          width: Math.round(width),
        };
      });
      // Only Gemfall has anything above its score that a player can do without. In every
      // language, the score is its first number in bold.
      const score = [...article.querySelectorAll("strong")].find((it) => /\d/.test(it.textContent));
      const { top } = score?.getBoundingClientRect() ?? body;
      recorded.push({
        text: article.querySelector(".body").textContent,
        height: Math.round(body.height),
        buttons,
        fits: top >= screen.top && body.bottom <= screen.bottom && body.right <= screen.right,
        hasArt: article.querySelector("img.emoji") !== null,
        wraps: new Set(buttons.map(({ y }) => y)).size - article.querySelectorAll(".row").length,
      });
    };
    measure();
    const changes = { subtree: true, childList: true, characterData: true, attributes: true };
    new MutationObserver(measure).observe(article, changes);
    return recorded;
  });
  return () => frames.jsonValue();
}
