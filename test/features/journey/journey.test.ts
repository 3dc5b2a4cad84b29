import fc from "fast-check";
import { expect, test } from "vitest";
import { LEVELS } from "../../../src/features/journey/levels.ts";
import { putStars, readProgress } from "../../../src/features/journey/progress.ts";
import { DAY, MINUTE, SECOND } from "../../../src/lib/clock.ts";
import { solveLevel } from "../../e2e/levels.ts";
import { setOption } from "../../e2e/options.ts";
import { tileId } from "../../e2e/plays.ts";
import { startWorld, type World } from "../../e2e/world.ts";

const openMap = async (player) =>
  (await player.click((await player.command("play")).message, "Journey")).message;

async function win(world: World, player, number: number) {
  const { game } = LEVELS[number - 1];
  return solveLevel(world, player, (await player.command(game, { level: number })).message, game);
}

/** The map has no Top 10 while it offers a style of Simon. */
const readTable = async (player) =>
  (await player.forceClick(await openMap(player), "leaderboard:open::journey:all")).message;

const labels = ({ buttons }) =>
  buttons.filter(({ customId }) => !customId.startsWith("play:")).map(({ label }) => label);

async function reach(world: World, player, number: number) {
  for (const { id } of LEVELS.slice(0, number - 1))
    await putStars(world.db, { player: player.id, level: id, stars: 2, at: 0 });
}

test("a newcomer plays level 1 at the second tap, and Next level leads through all four games", async () => {
  const world = await startWorld();
  const { ann } = world;
  const screen = await openMap(ann);
  expect([screen.private, screen.buttons[0].label]).toEqual([true, "Level 1"]);
  await ann.click(screen, "Level 1");
  for (const { game, number } of LEVELS.slice(0, 4)) {
    expect(screen.text).toContain(`Journey · Level ${number}`);
    await solveLevel(world, ann, screen, game);
    expect(screen.text).toContain(`${3 * number} stars in all`);
    expect(labels(screen)).toEqual(["Next level", "Try again", "Review", "Journey"]);
    expect((await ann.click(screen, "Review")).message.text).toContain("Journey");
    await ann.click(screen, "Next level");
  }
  const away = world.addPlayer(ann, {}, world.discord.addGuild("Away"));
  expect((await openMap(away)).text).toMatch(/12 stars[\s\S]*⭐⭐⭐ 4 · Gemfall[\s\S]*🔒 6/);
});

test("giving up earns no star, and a skipped level stays open", async () => {
  const world = await startWorld();
  const { ann } = world;
  const screen = await openMap(ann);
  await ann.click(screen, "Level 1");
  await ann.click(screen, "Quit");
  expect(labels(screen)).toEqual(["Try again", "Skip", "Journey"]);
  const { frame } = screen;
  await ann.click(screen, "Skip");
  await ann.forceClick(screen, "Skip", { frame });
  await ann.forceClick(screen, "Skip");
  await world.settle();
  expect(screen.text).toMatch(/▫️ 1 · Memory\n.*\*\*2 · Concentration/);
  await ann.select(screen, "tiles-1");
  await ann.click(screen, "Level 1");
  await solveLevel(world, ann, screen, "memory");
  expect(await readProgress(world.db, ann.id)).toEqual(new Map([["tiles-1", 3]]));
});

test.each(["Next level", "Try again"])("a double tap on %s deals one game", async (label) => {
  const world = await startWorld();
  const { ann } = world;
  const board = await win(world, ann, 1);
  await world.pass(SECOND);
  const { frame } = board;
  await Promise.all([1, 2].map(() => ann.forceClick(board, label, { frame })));
  await world.settle();
  expect(await world.sessions()).toHaveLength(1);
  await solveLevel(world, ann, board, "pairs");
  expect(board.text).toContain("⭐⭐⭐");
});

test.each([
  [2, "start"],
  [12, "5"],
])("a second tap after level %i starts neither the lights nor the look", async (number, action) => {
  const world = await startWorld();
  const { ann } = world;
  await reach(world, ann, number);
  const board = await win(world, ann, number);
  await ann.click(board, "Next level");
  const dealt = await world.stateOf(board);
  await ann.forceClick(board, tileId(board, action));
  await world.settle();
  expect(await world.stateOf(board)).toEqual(dealt);
});

test("Discord accepts the first board of every level", async () => {
  const { ann } = await startWorld({ art: true });
  for (const { game, number } of LEVELS)
    expect((await ann.command(game, { level: number })).message.text).toContain(`Level ${number}`);
});

test("a game outlasts a restart and other levels, and a worse try takes no star away", async () => {
  const world = await startWorld();
  const { ann } = world;
  const board = await win(world, ann, 1);
  await ann.click(board, "Try again");
  await ann.click(board, tileId(board, "1"));
  const state = await world.stateOf(board);
  await world.restart();
  await win(world, ann, 2);
  const map = await openMap(ann);
  await ann.select(map, "tiles-1");
  await ann.click(map, "Continue");
  expect(await world.stateOf(map)).toEqual(state);
  await ann.click(map, "Quit");
  expect(map.text).toMatch(/Your best here: ⭐⭐⭐\n.*6 stars in all/);
  expect(labels(map).slice(0, 2)).toEqual(["Try again", "Next level"]);
});

test("Simon's style is the player's choice, and is kept from level to level", async () => {
  const world = await startWorld();
  const { ann, ben } = world;
  for (const player of [ann, ben]) await reach(world, player, 10);
  const screen = await openMap(ann);
  await ann.click(screen, "Play without flashing");
  await solveLevel(world, ann, screen, "simon");
  expect(screen.text).toContain("Chapter 1 is complete");
  await ann.click(screen, "Next level");
  expect(await world.stateOf(screen)).toMatchObject({ style: "strip" });

  await setOption(ben, "plain:on");
  const plain = await openMap(ben);
  expect(plain.button("Play with lights")).toBeDefined();
  await ben.click(plain, "Level 10");
  expect(await world.stateOf(plain)).toMatchObject({ style: "strip" });
});

test("the last level ends the journey, and the map then reaches every chapter", async () => {
  const world = await startWorld();
  const { ann } = world;
  await reach(world, ann, LEVELS.length);
  const board = await win(world, ann, LEVELS.length);
  expect(board.text).toContain("The journey is complete");
  expect(labels(board)).toEqual(["Try again", "Review", "Journey"]);
  const map = (await ann.click(board, "Journey")).message;
  await ann.select(map, "Chapter 4");
  expect(map.buttons[0].label).toBe("Level 31");
});

test("a server's table follows stars earned anywhere, and a manager can clear only the table", async () => {
  const world = await startWorld();
  const { ann, ben } = world;
  const meg = world.addPlayer("Meg", { manageServer: true });
  for (const player of [ben, ann]) await win(world, player, 1);
  await win(world, ann.inBotDm(), 2);
  expect((await readTable(meg)).text).toMatch(/Ann · 6 stars.*\n.*Ben · 3 stars/);
  await meg.command("scores block", { member: ben });
  expect((await readTable(meg)).text).not.toContain("Ben");

  // Neither a game elsewhere nor one that is closed for being idle brings a removed line back.
  await ann.command("memory", { level: 1 });
  await meg.click((await meg.command("scores remove", { member: ann })).message, "Yes, remove");
  await win(world, ann.inBotDm(), 3);
  await world.pass(DAY + 2 * MINUTE);
  expect([await world.sessions(), (await readTable(meg)).text]).toEqual([
    [],
    expect.not.stringContaining("Ann"),
  ]);
  await win(world, ann, 4);
  expect((await readTable(meg)).text).toContain("Ann · 12 stars");
  await meg.click((await meg.command("scores reset")).message, "Yes, reset");
  expect((await readTable(meg)).text).not.toContain("Ann");
  expect((await openMap(ann)).text).toContain("12 stars");
});

test("export and deletion cover the journey", async () => {
  const world = await startWorld();
  const { ann, ben } = world;
  const ending = await win(world, ann, 1);
  const privacy = (await ann.command("privacy")).message;
  const [file] = (await ann.click(privacy, "Export my data")).message.files;
  expect(JSON.parse(file.data.toString()).journey).toMatchObject([{ level: 1, stars: 3 }]);
  await ann.click((await ann.click(privacy, "Delete my data")).message, "Yes, delete");
  expect((await readTable(ben)).text).not.toContain("Ann");
  // An old button still deals its level, and skips nothing.
  await ann.click(ending, "Next level");
  await solveLevel(world, ann, ending, "concentration");
  expect(await readProgress(world.db, ann.id)).toEqual(new Map());
});

test("any order of play, skips, restarts and removals leaves the stars that a model predicts", async () => {
  const world = await startWorld();
  const kinds = ["win", "win", "winInDm", "leave", "skip", "restart", "remove"];
  const action = fc.record({ kind: fc.constantFrom(...kinds), number: fc.constantFrom(1, 2, 4) });
  const runs = fc.sample(fc.array(action, { minLength: 8, maxLength: 8 }), {
    seed: 24,
    numRuns: 4,
  });
  for (const [run, actions] of runs.entries()) {
    const player = world.addPlayer(`Player${run}`);
    const stars = new Map<string, number>();
    let [furthest, isListed] = [1, false];
    for (const { kind, number } of actions) {
      const { id, game } = LEVELS[number - 1];
      if (kind === "restart") await world.restart();
      else if (kind === "leave") await player.command(game, { level: number });
      else if (kind === "remove") {
        await world.services.erasures.clearScores(world.guild.id, player.id);
        isListed = false;
      } else if (kind === "skip") {
        await player.click(await openMap(player), "Skip");
        stars.set(LEVELS[furthest++ - 1].id, 0);
      } else {
        await win(world, kind === "win" ? player : player.inBotDm(), number);
        if (number <= furthest) stars.set(id, 3);
        isListed ||= kind === "win" && number <= furthest;
        if (number === furthest) furthest++;
      }
      const total = [...stars.values()].reduce((sum, it) => sum + it, 0);
      const line = new RegExp(`Player${run} · (\\d+)`).exec((await readTable(player)).text);
      expect([await readProgress(world.db, player.id), line?.[1]], JSON.stringify(actions)).toEqual(
        [stars, isListed ? String(total) : undefined],
      );
    }
  }
});
