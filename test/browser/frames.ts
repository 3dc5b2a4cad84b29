import type { Locator, WebSocketRoute } from "playwright-core";
import { SOCKET_PATH, type View } from "../../playground/web/protocol.ts";
import type { PlaygroundPage } from "./tab.ts";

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

/** Returns a way to draw any messages on the page, as if the bot had sent them. It gives the last. */
export async function takeOver(tab: PlaygroundPage) {
  let socket: WebSocketRoute;
  let view: View;
  await tab.page.route("**/emojis/*", (route) =>
    route.fulfill({ path: "playground/web/page/icon.svg" }),
  );
  await tab.page.routeWebSocket(`**${SOCKET_PATH}`, (route) => {
    socket = route;
    route.connectToServer().onMessage((report) => {
      view = JSON.parse(String(report)).view ?? view;
      route.send(report);
    });
  });
  await tab.page.reload();
  await tab.connected();
  let count = 0;
  return async (locale: string, screens: readonly unknown[], isPrivate = false) => {
    const messages = screens.map((components) => ({
      ...view.messages[0],
      id: String(++count),
      isPrivate,
      components,
    }));
    socket.send(JSON.stringify({ kind: "view", view: { ...view, locale, messages } }));
    const last = tab.message(String(count));
    await last.evaluate(async (article) => {
      article.getBoundingClientRect();
      await document.fonts.ready;
      document.querySelector("#scroller").scrollTop = Number.MAX_SAFE_INTEGER;
    });
    return last;
  };
}
