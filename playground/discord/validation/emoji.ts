/** The most emoji and formatting nodes that Discord's apps draw in one block of text. */
export const MAX_RENDERED_NODES = 199;

// Discord also accepts single regional indicator letters. The pattern is a string because a literal
// cannot take the v flag at our compile target.
const EMOJI_TABLE = String.raw`^(?:\p{RGI_Emoji}|\p{Regional_Indicator})$`;
const ONE_EMOJI = new RegExp(EMOJI_TABLE, "v");
/** Most emoji are one code point, and this is far quicker than searching the whole table. */
const SIMPLE_EMOJI = /^\p{Emoji_Presentation}$/u;

const PICTURE = String.raw`\p{Extended_Pictographic}(?:\uFE0F|\p{Emoji_Modifier})?`;
const EMOJI_NODE = new RegExp(
  [
    String.raw`${PICTURE}(?:\u200D${PICTURE})*`,
    String.raw`\p{Regional_Indicator}{1,2}`,
    String.raw`[#*0-9]\uFE0F?\u20E3`,
    String.raw`<a?:\w+:\d+>`,
  ].join("|"),
  "gu",
);
const ESCAPED = /\\[^\w\s]|\\_/g;
const CODE = /```[\s\S]*?```|`[^`]+`/g;
const FORMATTING_NODES = [
  /\*\*.+?\*\*/g,
  /(?<!\*)\*[^*\s][^*\n]*\*(?!\*)/g,
  /__.+?__|\b_[^_\n]+_\b/g,
  /~~.+?~~|\|\|.+?\|\|/g,
  /^(?:#{1,3}|-#|>|[-*]|\d+\.) /gm,
  /<(?:@[!&]?|#|t:|\/)[^>\n]+>|\[[^\]\n]+\]\([^)\s]+\)/g,
];

export function isEmoji(name: string): boolean {
  return SIMPLE_EMOJI.test(name) || ONE_EMOJI.test(name);
}

function count(source: string, pattern: RegExp): number {
  return source.match(pattern)?.length ?? 0;
}

/** A span of code is one node, whatever it holds. */
export function renderedNodes(markdown: string): number {
  const unescaped = markdown.replace(ESCAPED, "x");
  const prose = unescaped.replace(CODE, "x");
  const formatting = FORMATTING_NODES.reduce((sum, pattern) => sum + count(prose, pattern), 0);
  return count(unescaped, CODE) + count(prose, EMOJI_NODE) + formatting;
}
