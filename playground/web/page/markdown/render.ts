import { element, renderEmoji } from "../dom.ts";
import { type Block, hasLargeEmoji, parseBlocks } from "./blocks.ts";
import type { Inline } from "./inline.ts";

/** The names of users, roles and channels, by id. */
export type Names = ReadonlyMap<string, string>;

/** The page's own headings take the first two levels. */
const HEADING_TAGS = ["h3", "h4", "h5"] as const;

export function renderMarkdown(source: string, names: Names): HTMLElement {
  const blocks = parseBlocks(source);
  return element(
    "div",
    { class: hasLargeEmoji(blocks) ? "markdown large-emoji" : "markdown" },
    ...blocks.map((block) => renderBlock(block, names)),
  );
}

function renderBlock(block: Block, names: Names): HTMLElement {
  switch (block.kind) {
    case "paragraph":
    case "subtext":
      return element("p", { class: block.kind }, ...renderAll(block.children, names));
    case "heading":
      return element(
        HEADING_TAGS[block.level - 1] ?? "h5",
        {},
        ...renderAll(block.children, names),
      );
    case "list":
      return element(
        block.start === undefined ? "ul" : "ol",
        { start: block.start },
        ...block.items.map((item) => element("li", {}, ...renderAll(item, names))),
      );
    case "quote":
      return element("blockquote", {}, ...block.blocks.map((inner) => renderBlock(inner, names)));
    case "code":
      return element("pre", {}, block.text);
  }
}

function renderAll(nodes: readonly Inline[], names: Names): (Node | string)[] {
  return nodes.map((node) => renderInline(node, names));
}

function renderInline(node: Inline, names: Names): Node | string {
  switch (node.kind) {
    case "text":
      return node.text;
    case "code":
      return element("code", {}, node.text);
    case "emoji":
      return renderEmoji({ name: node.text });
    case "customEmoji":
      return renderEmoji(node);
    case "command":
      return mention(node.text);
    case "user":
      return mention(`@${names.get(node.id) ?? "unknown-user"}`);
    case "channel":
      return mention(`#${names.get(node.id) ?? "unknown"}`);
    case "timestamp":
      return element(
        "time",
        // A countdown would otherwise be read aloud every second.
        { "data-seconds": node.seconds, "data-style": node.style, "aria-live": "off" },
        formatTimestamp(node.seconds, node.style, pageTime()),
      );
    case "link":
      return element(
        "a",
        { href: node.url, target: "_blank", rel: "noreferrer" },
        ...renderAll(node.children, names),
      );
    case "spoiler":
      return element("span", { class: "spoiler", tabindex: 0 }, ...renderAll(node.children, names));
    default:
      return element(node.kind, {}, ...renderAll(node.children, names));
  }
}

function mention(text: string): HTMLElement {
  return element("span", { class: "mention" }, text);
}

const MS_PER_SECOND = 1000;

const UNITS: readonly [Intl.RelativeTimeFormatUnit, number][] = [
  ["year", 31_536_000],
  ["month", 2_592_000],
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
];

const DEFAULT_STYLE: Intl.DateTimeFormatOptions = { dateStyle: "long", timeStyle: "short" };
const STYLES: Readonly<Record<string, Intl.DateTimeFormatOptions>> = {
  t: { timeStyle: "short" },
  T: { timeStyle: "medium" },
  d: { dateStyle: "short" },
  D: { dateStyle: "long" },
  F: { dateStyle: "full", timeStyle: "short" },
  s: { dateStyle: "short", timeStyle: "short" },
  S: { dateStyle: "short", timeStyle: "medium" },
};

/** The text that `<t:seconds:style>` shows at the time `now`, which is in milliseconds. */
export function formatTimestamp(seconds: number, style: string, now: number): string {
  if (style !== "R") {
    return new Date(seconds * MS_PER_SECOND).toLocaleString([], STYLES[style] ?? DEFAULT_STYLE);
  }
  const ahead = seconds - now / MS_PER_SECOND;
  const [unit, size] = UNITS.find(([, length]) => Math.abs(ahead) >= length) ?? ["second", 1];
  return new Intl.RelativeTimeFormat("en").format(Math.round(ahead / size), unit);
}

/** The playground's time, which "Next day" moves ahead of the computer's. */
export const pageTime = (): number => Date.now() + Number(document.body.dataset.clockOffset ?? 0);

export function keepTimestampsLive(root: HTMLElement): void {
  setInterval(() => {
    for (const node of root.querySelectorAll<HTMLElement>('time[data-style="R"]')) {
      const text = formatTimestamp(Number(node.dataset.seconds), "R", pageTime());
      if (node.textContent !== text) node.textContent = text;
    }
  }, MS_PER_SECOND);
}
