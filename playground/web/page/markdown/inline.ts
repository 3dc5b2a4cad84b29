export type Emphasis = "strong" | "em" | "u" | "s" | "spoiler";

export type Inline =
  | { kind: "text" | "code" | "emoji" | "command"; text: string }
  | { kind: "customEmoji"; name: string; id: string }
  | { kind: Emphasis; children: Inline[] }
  | { kind: "link"; url: string; children: Inline[] }
  | { kind: "user" | "channel"; id: string }
  | { kind: "timestamp"; seconds: number; style: string };

interface Rule {
  pattern: RegExp;
  read(first: string, second: string): Inline;
}

/** One character, or an escape taken whole so that `\*` cannot close anything. */
const UNIT = String.raw`(?:\\[^]|[^\\])`;
const PICTURE = String.raw`(?:\p{Emoji_Presentation}\uFE0F?|\p{Extended_Pictographic}\uFE0F|\p{Emoji_Modifier_Base})\p{Emoji_Modifier}?`;
const EMOJI = String.raw`\p{Regional_Indicator}{2}|[0-9#*]\uFE0F?\u20E3|${PICTURE}(?:\u200D${PICTURE})*`;

function emphasis(kind: Emphasis, source: string): Rule {
  return {
    pattern: new RegExp(source, "uy"),
    read: (inner) => ({ kind, children: parseInline(inner) }),
  };
}

function link(label: Inline[], url: string): Inline {
  return { kind: "link", url, children: label };
}

/** Tried in order at each position. Only http and https make links. */
const RULES: readonly Rule[] = [
  { pattern: /\\([^\p{L}\p{N}\s])/uy, read: (text) => ({ kind: "text", text }) },
  { pattern: /(`{1,2})(?!`)(.+?)\1(?!`)/sy, read: (_ticks, text) => ({ kind: "code", text }) },
  { pattern: new RegExp(`(${EMOJI})`, "uy"), read: (text) => ({ kind: "emoji", text }) },
  { pattern: /<a?:(\w{2,32}):(\d+)>/y, read: (name, id) => ({ kind: "customEmoji", name, id }) },
  emphasis("strong", String.raw`\*\*(${UNIT}+?)\*\*(?!\*)`),
  emphasis("u", `__(${UNIT}+?)__(?!_)`),
  emphasis("em", String.raw`\*(?=\S)((?:\*\*|\\[^]|[^\\*])+?)(?<!\s)\*(?!\*)`),
  emphasis("em", String.raw`(?<![\p{L}\p{N}])_((?:__|\\[^]|[^\\_])+?)_(?![\p{L}\p{N}])`),
  emphasis("s", `~~(${UNIT}+?)~~`),
  emphasis("spoiler", String.raw`\|\|(${UNIT}+?)\|\|`),
  { pattern: /<@[!&]?(\d+)>/y, read: (id) => ({ kind: "user", id }) },
  { pattern: /<#(\d+)>/y, read: (id) => ({ kind: "channel", id }) },
  { pattern: /<(\/[-\p{L}\p{N}_ ]+):\d+>/uy, read: (text) => ({ kind: "command", text }) },
  {
    pattern: /<t:(-?\d{1,12})(?::([tTdDfFsSR]))?>/y,
    read: (seconds, style) => ({ kind: "timestamp", seconds: Number(seconds), style }),
  },
  {
    pattern: /\[([^\]\n]+)\]\(<?(https?:\/\/[^\s)>]+)>?\)/y,
    read: (label, url) => link(parseInline(label), url),
  },
  { pattern: /<(https?:\/\/[^\s>]+)>/y, read: (url) => link([{ kind: "text", text: url }], url) },
  {
    pattern: /(https?:\/\/[^\s<]*[^\s<.,:;"')\]])/y,
    read: (url) => link([{ kind: "text", text: url }], url),
  },
];

export function parseInline(source: string): Inline[] {
  const nodes: Inline[] = [];
  let position = 0;
  while (position < source.length) {
    const { node, length } = readAt(source, position);
    const last = nodes.at(-1);
    if (node.kind === "text" && last?.kind === "text") last.text += node.text;
    else nodes.push(node);
    position += length;
  }
  return nodes;
}

function readAt(source: string, position: number): { node: Inline; length: number } {
  for (const { pattern, read } of RULES) {
    pattern.lastIndex = position;
    const match = pattern.exec(source);
    if (match) return { node: read(match[1] ?? "", match[2] ?? ""), length: match[0].length };
  }
  const text = String.fromCodePoint(source.codePointAt(position) ?? 0);
  return { node: { kind: "text", text }, length: text.length };
}
