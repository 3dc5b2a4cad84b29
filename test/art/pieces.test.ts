import { createCanvas, loadImage } from "@napi-rs/canvas";
import { expect, test } from "vitest";
import { GAME_COMMANDS } from "../../commands/index.ts";
import { isEmoji } from "../../playground/discord/validation/emoji.ts";
import { drawPieces } from "../../src/art/draw.ts";
import { nameSets } from "../../src/art/names.ts";
import { piece, UNICODE_ART } from "../../src/ui/art.ts";

const sets = nameSets(GAME_COMMANDS.map(({ game }) => game));
const named = sets.flatMap(({ names }) => [...names]);

async function pixelsOf(...layers: string[]) {
  const [png] = await drawPieces([piece(layers, "")]);
  const context = createCanvas(128, 128).getContext("2d");
  context.drawImage(await loadImage(png), 0, 0);
  return (x: number, y: number) => [...context.getImageData(x, y, 1, 1).data];
}

test("different pieces never share a name, even if Discord ignores its case", () => {
  const names = new Set(named.map(([, name]) => name.toLowerCase()));
  expect(names.size).toBe(new Set(named.map(([it]) => JSON.stringify(it))).size);
});

test("a piece on a button has an emoji or a label that Discord takes in its place", () => {
  // A board's row and column labels appear only in text.
  const onButtons = named.filter(([{ layers }]) => !layers[0].startsWith("labels/"));
  const faces = onButtons.map(([it]) => UNICODE_ART.onButton(it));
  const invalid = faces.filter(({ emoji, label }) => (emoji ? !isEmoji(String(emoji)) : !label));
  expect(invalid).toEqual([]);
});

test("a layer covers the one below it only where it is drawn", async () => {
  const [tile, gem] = ["gems/marks/picked", "gems/ruby"];
  const [below, above, both] = await Promise.all([
    pixelsOf(tile),
    pixelsOf(gem),
    pixelsOf(tile, gem),
  ]);
  expect(both(64, 64)).toEqual(above(64, 64));
  expect(both(64, 64)).not.toEqual(below(64, 64));
  expect(above(16, 16)[3]).toBe(0);
  expect(both(16, 16)).toEqual(below(16, 16));
  expect(both(16, 16)[3]).toBe(255);
});
