import { expect, test } from "vitest";
import { LEVELS } from "../../../src/features/journey/levels.ts";
import { readProgress } from "../../../src/features/journey/progress.ts";
import { expectOutcomes } from "../../e2e/duelling.ts";
import { solveLevel } from "../../e2e/levels.ts";
import { tileId } from "../../e2e/plays.ts";
import { startWorld } from "../../e2e/world.ts";
import { perfectTaps } from "../../support/pairs.ts";

const numberOf = (id: string) => LEVELS.find((level) => level.id === id).number;

test("a game's command plays a level in public, and only a level that is open keeps its stars", async () => {
  const world = await startWorld();
  const { ann, ben } = world;
  const far = (await ann.command("concentration", { level: numberOf("cards-6") })).message;
  expect([far.private, far.text]).toEqual([false, expect.stringContaining("add up to 11")]);
  await solveLevel(world, ann, far, "concentration");
  expect(far.text).toMatch(/⭐⭐⭐[\s\S]*no stars are kept/);
  expect(far.button("Next level")).toBeUndefined();
  expect(await readProgress(world.db, ann.id)).toEqual(new Map());

  const first = (await ann.command("memory", { level: 1 })).message;
  await solveLevel(world, ann, first, "memory");
  expect(await readProgress(world.db, ann.id)).toEqual(new Map([["tiles-1", 3]]));
  expect((await ben.click(first, "Next level")).message.text).toContain("someone else's");
  const map = (await ben.click(first, "Journey")).message;
  expect([map.private, map.buttons[0].label]).toEqual([true, "Level 1"]);
  expect(await world.db.selectFrom("bests").selectAll().execute()).toEqual([]);
});

test("a level of another game, or an option that would change its rules, is refused with the cause", async () => {
  const world = await startWorld();
  const { ann, ben } = world;
  for (const [command, options] of [
    ["simon", {}],
    ["simon", { opponent: ben }],
    ["party", { game: "simon" }],
  ] as const) {
    const { message } = await ann.command(command, { ...options, level: 1 });
    expect(message.private).toBe(true);
    expect(message.text).toContain(
      "Level 1 is a level of Memory. The levels of Simon are 3, 5, 10,",
    );
  }
  const { message } = await ann.command("memory", { level: 1, mode: "full" });
  expect(message.text).toBe("Level 1 has its own rules, so leave out `mode`.");
  const party = await ann.command("party", { game: "memory", level: 1, style: "strip" });
  expect(party.message.text).toContain("cannot be played with `style:strip`");
  expect(await world.sessions()).toEqual([]);
});

test.each(["tiles-3", "tiles-7", "tiles-11", "cards-6"])(
  "a duel in turns plays %s, through a restart, and so does its rematch",
  async (id) => {
    const world = await startWorld();
    const { ann, ben } = world;
    const { game, number } = LEVELS[numberOf(id) - 1];
    const duel = (await ann.command(game, { opponent: ben, level: number })).message;
    expect(duel.text).toContain(`duel · Level ${number}`);
    await world.restart();
    await ben.click(duel, "Accept");
    const { board } = await world.stateOf(duel);
    expect(board.level.settings).toEqual(LEVELS[number - 1].settings);
    for (const [index, tile] of perfectTaps(board).entries()) {
      const { board: now } = await world.stateOf(duel);
      await [ann, ben][now.seat].click(duel, tileId(duel, String(tile)));
      if (index === 0) await world.pass(15_000);
    }
    expect((await world.results()).map(({ variant }) => variant)).toEqual(["level", "level"]);
    expect((await ann.click(duel, "Rematch")).message.text).toContain(`Level ${number}`);
    expect(await readProgress(world.db, ann.id)).toEqual(new Map());
  },
);

test("a race deals both players one board of the level", async () => {
  const world = await startWorld();
  const { ann, ben } = world;
  const race = (await ann.command("match3", { opponent: ben, level: 4 })).message;
  await ben.click(race, "Accept");
  const anns = (await ann.click(race, "Ready")).message;
  const bens = (await ben.click(race, "Ready")).message;
  expect(await world.stateOf(anns)).toEqual(await world.stateOf(bens));
  await solveLevel(world, ann, anns, "match3");
  for (const _ of ["ask", "confirm"]) await ben.click(bens, "Exit");
  await world.pass(5000);
  expect(race.text).toContain("2 moves");
  await expectOutcomes(world, { Ann: "won", Ben: "lost" });
});

test("a party plays a level in either of Simon's styles, until its host picks another game", async () => {
  const world = await startWorld();
  const { ann, ben } = world;
  const options = { game: "simon", level: 11, style: "strip" };
  const party = (await ann.command("party", options)).message;
  expect(party.text).toContain("Simon · Level 11");
  const board = (await ben.click(party, "Join")).message;
  await ann.click(party, "Start");
  await world.passUntil(board, "Repeat the colours backwards");
  expect(await world.stateOf(board)).toMatchObject({ style: "strip" });
  await world.passUntil(party, world.services.languages.of("en")("party.podium"));
  await ann.click(party, "Next round");
  await ann.select(party, "Concentration");
  expect(party.text).not.toContain("Level");
});
