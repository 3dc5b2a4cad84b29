import { ButtonStyle } from "discord-api-types/v10";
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

const DRAWN = { isDrawn: true, inText: () => "<art>", onButton: () => ({ emoji: "art" }) };

it("gives only the lit pad its colour, and fills it, so that yellow shows too", () => {
  const looks = (sequence, cue?) =>
    view({ ...newGame(seeded(1), "lights"), sequence }, viewContext({ cue, art: DRAWN }))[0]
      .components.flatMap((row) => row.components ?? [])
      .map(({ label, style }) => `${label} ${ButtonStyle[style]}`);
  const [dark, middle] = ["▫️▫️▫️ Secondary", "Round 1 Secondary"];
  expect(looks(["yellow"], 0)).toEqual([dark, dark, middle, "🟨🟨🟨 Secondary", dark]);
  expect(looks(["red"], 0)).toEqual([dark, "🟥🟥🟥 Danger", middle, dark, dark]);
  expect(looks(["red"])).toEqual([
    "🟩🟩🟩 Success",
    "🟥🟥🟥 Danger",
    middle,
    "🟨🟨🟨 Secondary",
    "🟦🟦🟦 Primary",
  ]);
});

it("draws an ending's score and the player's best on one scale", () => {
  const game = { ...newGame(seeded(1), "lights"), sequence: Array(7).fill("red"), end: "wrong" };
  const [card] = view(game, viewContext({ art: DRAWN, best: 20 }));
  expect(card.components[1].content).toBe(
    `-# This game\n🟩🟩🟩 **6**\n-# Your best\n${"🟦".repeat(10)} **20**`,
  );
});
