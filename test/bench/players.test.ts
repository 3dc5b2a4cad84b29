import { ButtonStyle } from "discord-api-types/v10";
import { expect, it } from "vitest";
import { noteLag } from "../../bench/measures/notes.ts";
import { startGemfall } from "../../bench/players/gemfall.ts";
import { PairsPlayer } from "../../bench/players/pairs.ts";
import { lightsIn } from "../../bench/players/simon.ts";
import { seeded } from "../../bench/seeded.ts";
import { chooseTile } from "../../playground/simulated/pairs.ts";
import { startWorld } from "../e2e/world.ts";

const down = (label) => ({ label, emoji: "", style: ButtonStyle.Secondary, disabled: false });
const up = (emoji, style) => ({ ...down(""), emoji, style });

it("turns the twin of a tile that it has seen", () => {
  const [seen, dice] = [new Map(), seeded("test")];
  const miss = [up("🦊", ButtonStyle.Danger), up("🐼", ButtonStyle.Danger), down("3"), down("4")];
  chooseTile(miss, seen, dice);
  const next = [down("1"), down("2"), down("3"), up("🐼", ButtonStyle.Primary), down("Quit")];
  expect(chooseTile(next, seen, dice)?.label).toBe("2");
});

it.each([true, false])(
  "plays Memory game after game from the board alone (art: %s)",
  async (art) => {
    const world = await startWorld({ art });
    const { message } = await world.ann.command("memory");
    // The world's players wait out a guarded button by themselves.
    const { turn } = new PairsPlayer(world.ann, message, () => Number.POSITIVE_INFINITY);
    // No classic game takes more than 18 clicks and one for Play again.
    for (let click = 0; click < 38; click++) expect(await turn()).toBe("shown");
    expect((await world.results()).length).toBeGreaterThanOrEqual(2);
  },
);

it("makes a scoring move of Gemfall with its third click", async () => {
  const world = await startWorld({ art: true });
  const { hint, pick, swap } = await startGemfall(world.ann);
  await hint();
  await pick();
  expect(world.ann.messages[0].text).not.toMatch(/\+\d+/);
  expect(await swap()).toBe("shown");
  expect(world.ann.messages[0].text).toMatch(/\+\d+/);
});

it("times a light from its frame to the next", () => {
  const frame = (at, pad) => ({
    at,
    buttons: [{ customId: `play:${pad}`, emoji: pad ? "💡" : "🟢" }],
  });
  const frames = [frame(0), frame(1000, "red"), frame(1510, "blue"), frame(2000)];
  expect(lightsIn(frames)).toEqual([
    { pad: "Red", at: 1000, ms: 510 },
    { pad: "Blue", at: 1510, ms: 490 },
  ]);
});

it("pairs a light only with a nearby note of its own pitch", () => {
  const light = { pad: "Red", at: 5000, ms: 500 };
  const others = [
    { hertz: 310, at: 4000 },
    { hertz: 415, at: 5001 },
  ];
  expect(noteLag(light, [...others, { hertz: 311, at: 5030 }])).toBe(30);
  expect(noteLag(light, others)).toBe(Infinity);
});
