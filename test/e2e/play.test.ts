import { expect, test } from "vitest";
import { MEMORY, playToEnd } from "./plays.ts";
import { startWorld } from "./world.ts";

const open = async (player) => (await player.command("play")).message;

test("/play is private, and each game's button does what its command does", async () => {
  const { ann } = await startWorld();
  const screen = await open(ann);
  expect(screen.private).toBe(true);
  const firstScreens = {
    Simon: "Ready?",
    Memory: "Turn two",
    Concentration: "Match five",
    Gemfall: "Gemfall",
  };
  for (const [game, words] of Object.entries(firstScreens)) {
    const { message } = await ann.click(screen, game);
    expect(message.text).toContain(words);
    expect(message.private).toBe(false);
  }
});

test("/play shows what is done today, and leads to the next daily", async () => {
  const world = await startWorld();
  const { ann } = world;
  expect((await open(ann)).button("Daily Simon")).toBeDefined();
  await playToEnd(MEMORY, world, ann, (await ann.command("daily", { game: "memory" })).message);
  const screen = await open(ann);
  expect(screen.text).toContain("**Memory** ⭐⭐⭐ 8 tries");
  expect(screen.text).toContain("1-day streak");
  expect((await ann.click(screen, "Daily Simon")).message.text).toContain("Ready?");
});

test("private boards are remembered through a restart, and the command's option beats them", async () => {
  const world = await startWorld();
  const { ann, ben } = world;
  await ann.select(await open(ann), "private:on");
  await world.restart();
  expect((await ann.command("memory")).message.private).toBe(true);
  expect((await ann.command("concentration")).message.private).toBe(true);
  expect((await ann.command("simon", { private: false })).message.private).toBe(false);
  expect((await ben.command("memory")).message.private).toBe(false);
  await ann.select(await open(ann), "private:off");
  expect((await ann.command("concentration")).message.private).toBe(false);
});

test("a game that is continued takes the look that its player has chosen since", async () => {
  const world = await startWorld();
  const { ann } = world;
  await ann.command("memory");
  await ann.select(await open(ann), "plain:on");
  await ann.click((await ann.command("memory")).message, "Continue");
  expect((await world.sessions())[0].look).toMatchObject({ plain: true });
});

test("a shared board is narrow if either player needs that", async () => {
  const world = await startWorld();
  const { ann, ben } = world;
  await ben.select(await open(ben), "narrow:on");
  await ann.command("concentration", { opponent: ben });
  expect((await world.sessions())[0].look).toMatchObject({ narrow: true });
});

test("/help leads to each game's rules, back, and on to play", async () => {
  const { ann } = await startWorld();
  const help = (await ann.command("help")).message;
  await ann.click(help, "Memory");
  expect(help.text).toContain("Sixteen tiles hide eight pictures");
  expect((await ann.click(help, "Play")).message.text).toContain("Turn two");
  await ann.click(help, "Back");
  await ann.click(help, "Play");
  expect(help.text).toContain("Pick a game");
});
