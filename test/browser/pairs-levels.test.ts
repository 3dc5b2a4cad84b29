import { expect, it } from "vitest";
import { memory } from "../../src/games/memory/index.ts";
import { UNICODE_ART } from "../../src/ui/art.ts";
import { card, text } from "../../src/ui/blocks.ts";
import { Languages } from "../../src/ui/languages.ts";
import { RULES, toLevel } from "../games/pairs/levels.ts";
import { Table } from "../games/pairs/table.ts";
import { perfectTaps } from "../support/pairs.ts";
import { takeOver } from "./frames.ts";
import { PHONE, startBench } from "./page.ts";

const DRAWN = { ...UNICODE_ART, isDrawn: true, inText: () => `<:t0000:${"9".repeat(18)}>` };

/** Each different line beneath the title while a level is played, with the widest digits. */
function listLines(t, art) {
  const lines = new Set<string>();
  const tables = [
    ...RULES.map(([game, settings]) => new Table(game, { level: toLevel(game, settings) })),
    ...["classic", "nine-tiles"].map((mode) => new Table(memory, { options: { mode } })),
  ];
  for (const table of tables) {
    for (const tile of perfectTaps(table.state)) {
      for (const cue of [undefined, "look"]) {
        const [, ...status] = table.text({ t, art, cue }).split("\n");
        for (const line of status)
          lines.add(line.replace(/\b\d\d?\b/g, (it) => "8".repeat(it.length)));
      }
      table.press(tile);
    }
  }
  return [...lines];
}

it("wraps no line above a board of pairs on a phone, in any language", {
  timeout: 120_000,
}, async () => {
  const tab = await (await startBench()).open(PHONE);
  const draw = await takeOver(tab);
  const languages = new Languages();
  const wrapped: string[] = [];
  for (const locale of languages.names) {
    const lines = listLines(languages.of(locale), DRAWN);
    const message = await draw(locale, [lines.map((line) => card(0, text(line)))]);
    const heights = await message
      .locator(".body > *")
      .evaluateAll((cards) => cards.map((it) => it.clientHeight));
    expect(heights).toHaveLength(lines.length);
    const oneLine = Math.min(...heights);
    wrapped.push(
      ...lines.filter((_, index) => heights[index] > oneLine + 12).map((it) => `${locale}: ${it}`),
    );
  }
  expect(wrapped).toEqual([]);
});
