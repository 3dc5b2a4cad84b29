import type { Locator, WebSocketRoute } from "playwright-core";
import type { Message } from "../../playground/discord/index.ts";
import { SOCKET_PATH, type View } from "../../playground/web/protocol.ts";
import { withOptions } from "../../playground/web/view.ts";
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
  return async (
    locale: string,
    screens: readonly unknown[],
    looks: readonly Partial<Drawing>[] = [],
  ) => {
    const messages = screens.map((components, index) => ({
      ...view.messages[0],
      id: String(++count),
      isPrivate: false,
      ...looks[index],
      origin: looks[index]?.command && {
        userId: view.viewpoint.playerId,
        command: looks[index].command,
      },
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

/** The height that a phone of 360×640 leaves for messages. */
export const PHONE_SHOWS = 524;

/** The height of each message on the page, and those of its labels and placeholders that are cut. */
export function measureMessages(tab: PlaygroundPage) {
  return tab.messages.evaluateAll((articles) =>
    articles.map((article: HTMLElement) => ({
      height: article.offsetHeight,
      clipped: [...article.querySelectorAll(".label")]
        .filter((it) => it.scrollWidth > it.clientWidth)
        .map((it) => it.textContent),
    })),
  );
}

export type Drawing = ReturnType<typeof toDrawing>;

/** A message as the page draws it now. The page knows none of its channels, roles or members. */
export function toDrawing({ frame, channel, origin, private: isPrivate }: Message) {
  const blocks = frame.components.map((it) =>
    channel.guild ? withOptions(it, channel.guild) : it,
  );
  const json = JSON.stringify(blocks)
    .replace(/<#\d+>/g, "#general")
    .replace(/<@&\d+>/g, "@Champion")
    .replace(/<@\d+>/g, "@Ben");
  return { components: JSON.parse(json), isPrivate, command: origin?.commandName };
}
