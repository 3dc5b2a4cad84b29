import { expect, it } from "vitest";
import type { Cue } from "../../../src/games/simon/frames.ts";
import { newGame, type Style } from "../../../src/games/simon/rules.ts";
import { view } from "../../../src/games/simon/view.ts";
import { seeded, viewContext } from "../../support/games.ts";

const SHAPES = ["🟢", "🔺", "⭐", "🟦"];

function pads(style: Style, cue?: Cue) {
  const [card] = view({ ...newGame(seeded(1), style), sequence: ["yellow"] }, viewContext({ cue }));
  return card.components
    .flatMap((row) => row.components ?? [])
    .flatMap((it) => it.emoji?.name ?? []);
}

it("darkens every pad but the lit one while the lights play", () => {
  expect(pads("lights", "watch")).toEqual(["⚫", "⚫", "⚫", "⚫"]);
  expect(pads("lights", 0)).toEqual(["⚫", "⚫", "💡", "⚫"]);
});

it("shows each pad's shape in the player's turn, and beside the strip", () => {
  expect(pads("lights")).toEqual(SHAPES);
  expect(pads("strip", "strip")).toEqual(SHAPES);
});
