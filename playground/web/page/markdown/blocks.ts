import { type Inline, parseInline } from "./inline.ts";

export type Block =
  | { kind: "paragraph" | "subtext"; children: Inline[] }
  | { kind: "heading"; level: number; children: Inline[] }
  | { kind: "list"; start: number | undefined; items: Inline[][] }
  | { kind: "quote"; blocks: Block[] }
  | { kind: "code"; text: string };

interface Rule {
  pattern: RegExp;
  read(first: string, second: string): Block;
}

const MAX_LARGE_EMOJI = 30;
const LIST_MARKER = /^ *(?:[-*]|\d+\.) +/;

function list(lines: string, start: number | undefined): Block {
  const items = lines.trimEnd().split("\n");
  return {
    kind: "list",
    start,
    items: items.map((item) => parseInline(item.replace(LIST_MARKER, ""))),
  };
}

/** Each rule is tried at the start of a line, and consumes the line break that ends its block. */
const RULES: readonly Rule[] = [
  { pattern: /^```(?:[\w+-]*\n)?(.+?)\n?```\n?/s, read: (text) => ({ kind: "code", text }) },
  {
    pattern: /^(#{1,3}) +(\S.*)\n?/,
    read: (marks, text) => ({ kind: "heading", level: marks.length, children: parseInline(text) }),
  },
  { pattern: /^-# +(\S.*)\n?/, read: (text) => ({ kind: "subtext", children: parseInline(text) }) },
  { pattern: /^>>> (.*)/s, read: (text) => ({ kind: "quote", blocks: parseBlocks(text) }) },
  {
    pattern: /^((?:> .*\n?)+)/,
    read: (lines) => ({ kind: "quote", blocks: parseBlocks(lines.replace(/^> /gm, "")) }),
  },
  { pattern: /^((?: *[-*] +\S.*\n?)+)/, read: (lines) => list(lines, undefined) },
  {
    pattern: /^((?: *\d+\. +\S.*\n?)+)/,
    read: (lines) => list(lines, Number.parseInt(lines, 10)),
  },
];

/** Discord's Markdown, in which every line break counts. */
export function parseBlocks(source: string): Block[] {
  const blocks: Block[] = [];
  const lines: string[] = [];
  const endParagraph = (): void => {
    if (lines.length === 0) return;
    blocks.push({ kind: "paragraph", children: parseInline(lines.splice(0).join("\n")) });
  };
  let rest = source;
  while (rest !== "") {
    const found = readBlock(rest);
    if (found) {
      endParagraph();
      blocks.push(found.block);
      rest = rest.slice(found.length);
    } else {
      const [line = ""] = rest.split("\n", 1);
      lines.push(line);
      rest = rest.slice(line.length + 1);
    }
  }
  endParagraph();
  return blocks;
}

function readBlock(source: string): { block: Block; length: number } | undefined {
  for (const { pattern, read } of RULES) {
    const match = pattern.exec(source);
    if (match) return { block: read(match[1] ?? "", match[2] ?? ""), length: match[0].length };
  }
  return undefined;
}

/** Discord draws emoji large when there are few of them and nothing else. */
export function hasLargeEmoji(blocks: readonly Block[]): boolean {
  const [only] = blocks;
  if (blocks.length !== 1 || only?.kind !== "paragraph") return false;
  const visible = only.children.filter((node) => node.kind !== "text" || node.text.trim() !== "");
  return (
    visible.length <= MAX_LARGE_EMOJI &&
    visible.every(({ kind }) => kind === "emoji" || kind === "customEmoji")
  );
}
