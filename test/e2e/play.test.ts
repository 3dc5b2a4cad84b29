import { ButtonStyle } from "discord-api-types/v10";
import { expect, test } from "vitest";
import { openOptions, setOption } from "./options.ts";
import { MEMORY, playToEnd } from "./plays.ts";
import { startWorld } from "./world.ts";

const open = async (player) => (await player.command("play")).message;

test("/play is private, and each game's button does what its command does", async () => {
  const { ann } = await startWorld();
  const screen = await open(ann);
  expect(screen.private).toBe(true);
  const firstScreens = {
    simon: "Ready?",
    memory: "Turn two",
    concentration: "Match five",
    match3: "Gemfall",
  };
  for (const [game, words] of Object.entries(firstScreens)) {
    const { message } = await ann.click(screen, `${game}:open:${ann.id}::`);
    expect(message.text).toContain(words);
    expect(message.private).toBe(false);
  }
});

test("/play opens a relay in the channel, and offers none in the bot's DM", async () => {
  const { ann } = await startWorld();
  const { message } = await ann.click(await open(ann), "relay:open");
  expect([message.private, message.text]).toEqual([false, expect.stringContaining("Simon relay")]);
  expect((await open(ann.inBotDm())).text).not.toContain("relay");
});

test("/play leads a newcomer to the journey, and anyone else to a daily that is left", async () => {
  const world = await startWorld();
  const { ann } = world;
  const listBlue = ({ buttons }) =>
    buttons.filter(({ style }) => style === ButtonStyle.Primary).map(({ label }) => label);
  const first = await open(ann);
  expect(first.text).toContain("**Gemfall** /match3");
  expect(listBlue(first)).toEqual(["Journey"]);
  await playToEnd(MEMORY, world, ann, (await ann.command("daily", { game: "memory" })).message);
  const screen = await open(ann);
  expect(screen.text).toContain("1 of 4 played · 🔥 1");
  expect(listBlue(screen)).toEqual(["Today"]);
  expect((await ann.click(screen, "Today")).message.text).toContain("**Memory** ⭐⭐⭐ 8 tries");
});

test("the options show how they stand, and a double tap switches one once", async () => {
  const world = await startWorld();
  const { ann } = world;
  const options = await openOptions(ann);
  await ann.click(options, "play-menu:set:plain:on");
  await ann.forceClick(options, "play-menu:set:plain:off");
  await world.settle();
  expect(options.text).toMatch(/Private boards\*\* · off.*Plain boards\*\* · on/s);
  expect((await ann.click(options, "Back")).message.text).toContain("Pick a game");
});

test("private boards are remembered through a restart, and the command's option beats them", async () => {
  const world = await startWorld();
  const { ann, ben } = world;
  await setOption(ann, "private:on");
  await world.restart();
  expect((await ann.command("memory")).message.private).toBe(true);
  expect((await ann.command("concentration")).message.private).toBe(true);
  expect((await ann.command("simon", { private: false })).message.private).toBe(false);
  expect((await ben.command("memory")).message.private).toBe(false);
  await setOption(ann, "private:off");
  expect((await ann.command("concentration")).message.private).toBe(false);
});

test("a game that is continued takes the look that its player has chosen since", async () => {
  const world = await startWorld();
  const { ann } = world;
  await ann.command("memory");
  await setOption(ann, "plain:on");
  await ann.click((await ann.command("memory")).message, "Continue");
  expect((await world.sessions())[0].look).toMatchObject({ plain: true });
});

test("a shared board is narrow if either player needs that", async () => {
  const world = await startWorld();
  const { ann, ben } = world;
  await setOption(ben, "narrow:on");
  await ann.command("concentration", { opponent: ben });
  expect((await world.sessions())[0].look).toMatchObject({ narrow: true });
});

test("/help leads from each game's pictures to its full rules, back, and on to play", async () => {
  const { ann, services } = await startWorld();
  const t = services.languages.of("en");
  const help = (await ann.click(await open(ann), "Rules")).message;
  expect(help.text).toMatch(/🦊 🦊 ✅[\s\S]*Tap, then wait/);
  for (const game of services.games) {
    await ann.click(help, `help:${game.id}:lesson`);
    for (const { caption } of game.lesson.examples) expect(help.text).toContain(t(caption));
    expect((await ann.command("help", { game: game.id })).message.text).toBe(help.text);
    await ann.click(help, "More");
    expect(help.text).toContain(t(game.help));
    expect((await ann.click(help, "Play")).message.text).toContain(t(game.title));
    for (const _ of ["to the pictures", "to the games"]) await ann.click(help, "Back");
  }
  await ann.click(help, "Play");
  expect(help.text).toContain("Pick a game");
});

test("/help names every command that its reader has, and no other", async () => {
  const world = await startWorld();
  for (const player of [world.ann, world.addPlayer("Meg", { manageServer: true })]) {
    const help = (await player.command("help")).message;
    const text = help.text + (await player.click(help, "Commands")).message.text;
    const named = new Set(["help", ...[...text.matchAll(/\/(\w+)/g)].map(([, name]) => name)]);
    expect(named).toEqual(new Set(player.commands.map(({ name }) => name)));
  }
});
