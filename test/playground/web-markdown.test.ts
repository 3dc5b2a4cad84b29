import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { hasLargeEmoji, parseBlocks } from "../../playground/web/page/markdown/blocks.ts";
import { type Inline, parseInline } from "../../playground/web/page/markdown/inline.ts";
import { formatTimestamp } from "../../playground/web/page/markdown/render.ts";

function sketch(nodes: readonly Inline[]): string {
  return nodes
    .map((node) => {
      if ("children" in node) return `${node.kind}(${sketch(node.children)})`;
      if ("id" in node) return `${node.kind}(${node.id})`;
      if ("seconds" in node) return `time(${node.seconds} ${node.style})`;
      return node.kind === "text" ? node.text : `${node.kind}(${node.text})`;
    })
    .join("");
}

describe("inline Markdown", () => {
  it.each([
    ["**a** *b* _c_ __d__ ~~e~~ ||f||", "strong(a) em(b) em(c) u(d) s(e) spoiler(f)"],
    ["***both***", "strong(em(both))"],
    ["*a **b** c*", "em(a strong(b) c)"],
    ["2 * 3 * 4 and snake_case_name", "2 * 3 * 4 and snake_case_name"],
    ["**never closed", "**never closed"],
    [String.raw`**a\*\*b** \<@1> C:\dir`, String.raw`strong(a**b) <@1> C:\dir`],
    ["`**a**` ``b`c``", "code(**a**) code(b`c)"],
    ["<@12> <#34> </simon:56> <t:78:R>", "user(12) channel(34) command(/simon) time(78 R)"],
    ["[a](https://example.com) https://example.com.", "link(a) link(https://example.com)."],
    ["[a](javascript:alert) <b>c</b>", "[a](javascript:alert) <b>c</b>"],
    ["1 1️⃣ ♠️ 👩‍🚀 ✓", "1 emoji(1️⃣) emoji(♠️) emoji(👩‍🚀) ✓"],
    ["🇦\u200b🇧 🇫🇷", "emoji(🇦)\u200bemoji(🇧) emoji(🇫🇷)"],
  ])("reads %s", (source, expected) => {
    expect(sketch(parseInline(source))).toBe(expected);
  });

  it("shows any text literally once its marks are escaped", () => {
    const marks = fc.constantFrom(..."*_~|`\\<>@[]()#-:ab1 ");
    fc.assert(
      fc.property(fc.string({ unit: marks }), (text) => {
        expect(sketch(parseInline(text.replace(/[^\w ]|_/g, "\\$&")))).toBe(text);
      }),
    );
  });
});

describe("block Markdown", () => {
  it("tells each kind of line from the others", () => {
    const source =
      "## Title\none\ntwo\n-# small\n- a\n- b\n3. c\n> quoted\n```js\n# code\n```\n#no";
    expect(parseBlocks(source)).toMatchObject([
      { kind: "heading", level: 2, children: [{ text: "Title" }] },
      { kind: "paragraph", children: [{ text: "one\ntwo" }] },
      { kind: "subtext", children: [{ text: "small" }] },
      { kind: "list", start: undefined, items: [[{ text: "a" }], [{ text: "b" }]] },
      { kind: "list", start: 3, items: [[{ text: "c" }]] },
      { kind: "quote", blocks: [{ kind: "paragraph", children: [{ text: "quoted" }] }] },
      { kind: "code", text: "# code" },
      { kind: "paragraph", children: [{ text: "#no" }] },
    ]);
  });

  it.each([
    ["🟢 🔴\n🟡", true],
    ["🟢".repeat(30), true],
    ["🟢".repeat(31), false],
    ["🟢 go", false],
  ])("decides whether %s is drawn large", (source, large) => {
    expect(hasLargeEmoji(parseBlocks(source))).toBe(large);
  });
});

it.each([
  [1042, "in 42 seconds"],
  [1180, "in 3 minutes"],
  [1000 - 7200, "2 hours ago"],
])("words the relative timestamp %i", (seconds, words) => {
  expect(formatTimestamp(seconds, "R", 1_000_000)).toBe(words);
});
