import { expect, test } from "vitest";
import {
  fromMenu,
  giveName,
  Sitting,
  scoreLines,
  startConcentration,
  winConcentration,
} from "../games/pairs/sitting.ts";
import { tablesHolding } from "../support/traces.ts";
import { startWorld } from "./world.ts";

const labels = ({ buttons }) => buttons.map(({ label }) => label);
const MENU = ["Play", "Instructions", "Scores", "Save scores"];

test("the menu explains the cheat and the 0, and has no scores at first", async () => {
  const { ann, ben } = await startWorld();
  const { message } = await ann.command("concentration");
  expect(labels(message)).toEqual(MENU);
  await ann.click(message, "Instructions");
  expect(message.text).toMatch(/\*\*0\*\* stands for ten.*\*\*99\*\*/s);
  await ann.click(message, "Scores");
  expect(message.text).toContain("no scores here yet");
  expect((await ann.click(message, "Save scores")).message.text).toContain("no scores here yet");
  const copy = (await ben.click(message, "Play")).message;
  expect([copy.private, labels(copy)]).toEqual([true, MENU]);
  expect((await ben.click(copy, "Play")).modal.inputs[0].value).toBe("Ben");
});

test.each([false, true])("a game is won, with restarts: %s", async (restart) => {
  const world = await startWorld();
  const { modal } = await fromMenu(world.ann, "Play");
  expect(modal.inputs).toMatchObject([{ value: "Ann" }]);
  if (restart) await world.restart();
  const game = await Sitting.at(world, world.ann, (await world.ann.submit(modal, "Zoë")).message);
  expect(labels(game.board).slice(0, 10).join(" ")).toBe("1 2 3 4 5 6 7 8 9 10");
  await game.turn(game.miss[0]);
  expect(game.tile(game.miss[0])).toMatchObject({ label: `${game.faceAt(game.miss[0])}♠` });
  if (restart) await world.restart();
  await game.turn(game.miss[1]);
  for (const pair of game.pairs) await game.type(pair.join(" "));

  expect(game.board.text).toContain("**You won** in 6 tries!");
  expect(game.board.text).toContain("Perfect memory averages 7.55");
  expect(labels(game.board)).toEqual([
    ...game.faces.map((rank) => `${rank}♠`),
    "Play again",
    "Menu",
    "Review",
    "Top 10",
  ]);
  if (restart) await world.restart();
  expect((await world.ann.click(game.board, "Play again")).modal.inputs[0].value).toBe("Zoë");
  await world.ann.click(game.board, "Menu");
  expect(labels(game.board)).toEqual(MENU);
  expect(await scoreLines(world.ben)).toEqual(["1. Zoë · best 6 · latest 6 · 1 game"]);
  const { message } = await world.ben.command("leaderboard", { game: "concentration" });
  expect(message.text).toContain("Zoë · 6 tries");
});

test.each([false, true])("quitting sets no best, after a restart: %s", async (restart) => {
  const world = await startWorld();
  const game = await startConcentration(world, world.ann);
  await game.turn(...game.pairs[0]);
  if (restart) await world.restart();
  await world.ann.click(game.board, "Quit");
  expect(labels(game.board)).toEqual([
    ...game.faces.map((rank) => `${rank}♠`),
    "Play again",
    "Menu",
    "Review",
    "Top 10",
  ]);
  expect(await scoreLines(world.ann)).toEqual(["Ann · best – · latest – · 1 game"]);
});

test("an account has one line, which a new name renames on every table", async () => {
  const world = await startWorld();
  await winConcentration(world, world.ann, "Zoë");
  await winConcentration(world, world.ann, "  ZOË ", 2);
  expect(await scoreLines(world.ann)).toEqual(["1. ZOË · best 5 · latest 7 · 2 games"]);
  await winConcentration(world, world.ann, "李小龍", 1);
  await winConcentration(world, world.ben, "Zoë", 3);
  expect(await scoreLines(world.ann)).toEqual([
    "1. 李小龍 · best 5 · latest 6 · 3 games",
    "2. Zoë · best 8 · latest 8 · 1 game",
  ]);
  for (const period of ["all", "today"]) {
    const { message } = await world.ben.command("leaderboard", { game: "concentration", period });
    expect(message.text).toContain("李小龍 · 5 tries");
  }
});

test.each([
  [" zoë ", "another player's name"],
  ["x".repeat(21), "longer than 20 characters"],
  ["\u200b", "is empty"],
])("the name %j is refused privately, with another try", async (name, cause) => {
  const world = await startWorld();
  await giveName(world.ann, "Zoë");
  const { message } = await giveName(world.ben, name);
  expect([message.private, message.text]).toEqual([true, expect.stringContaining(cause)]);
  const { modal } = await world.ben.click(message, "Try again");
  const board = (await world.ben.submit(modal, "Benny")).message;
  expect([board.private, board.text]).toEqual([false, expect.stringContaining("0 of 5 pairs")]);
});

test("a name is held in one server only, and shows as typed", async () => {
  const world = await startWorld();
  const away = world.ben.in(world.discord.addGuild("Away").general);
  await winConcentration(world, world.ann, "@everyone");
  await winConcentration(world, away, "@everyone", 1);
  expect(await scoreLines(away)).toEqual(["1. \\@everyone · best 6 · latest 6 · 1 game"]);
});

test("an unfinished game is offered before a name is asked", async () => {
  const world = await startWorld();
  const game = await startConcentration(world, world.ann, "Old");
  await game.turn(...game.miss);
  const { message } = await fromMenu(world.ann, "Play");
  const { modal } = await world.ann.click(message, "New game");
  await world.ann.submit(modal, "New");
  expect(message.text).toContain("0 tries");
  expect(await scoreLines(world.ann)).toEqual(["New · best – · latest – · 1 game"]);
  expect(await tablesHolding(world, '"Old"')).toEqual([]);
});

test("a name typed while another game has begun renames nothing", async () => {
  const world = await startWorld();
  const { modal } = await fromMenu(world.ann, "Play");
  const game = await startConcentration(world, world.ann, "First");
  expect((await world.ann.submit(modal, "Second")).message.text).toContain("unfinished game");
  await game.win();
  expect(await tablesHolding(world, "Second")).toEqual([]);
});

test("99 shows every card until the next pick, and the game sets no best", async () => {
  const world = await startWorld();
  await winConcentration(world, world.ann, "Ann", 2);
  const game = await startConcentration(world, world.ann);
  await game.type("99");
  expect(labels(game.board).slice(0, 10)).toEqual(game.faces.map((it, at) => `${at + 1}: ${it}`));
  expect(game.board.text).toContain("Practice");
  await world.restart();
  const [first, ...rest] = game.pairs.flat();
  await game.turn(first);
  expect(game.board.buttons.filter(({ label }) => label.endsWith("♠"))).toHaveLength(1);
  await game.turn(...rest);
  expect(game.board.text).toContain("A practice game sets no best.");
  expect(await scoreLines(world.ann)).toEqual(["1. Ann · best 7 · latest 5 · 2 games"]);
});

test("two deals are sent to Discord alike until a card is turned", async () => {
  const world = await startWorld();
  const opening = async (player) => {
    const game = await startConcentration(world, player);
    const id = game.tile(1).customId.split(":")[2];
    await game.type("1 11");
    const sent = world.discord.requests.slice(-3).map(({ body }) => body);
    return JSON.stringify(sent)
      .replaceAll(id, "")
      .replace(/"id":\d+,/g, "");
  };
  const first = await opening(world.ann);
  expect(first).toContain("0 of 5 pairs");
  expect(await opening(world.ben)).toBe(first);
});

test("Scores lists twenty, and a 21st player sees their own line beneath", async () => {
  const world = await startWorld();
  const players = Array.from({ length: 21 }, (_, index) => world.addPlayer(`P${index + 1}`));
  for (const player of players)
    await winConcentration(world, player, player.name, player === players[0] ? 0 : 1);
  const all = players.map(({ name }, index) =>
    index === 0 ? "1. P1 · best 5 · latest 5 · 1 game" : `2. ${name} · best 6 · latest 6 · 1 game`,
  );
  expect(await scoreLines(players[0])).toEqual(all.slice(0, 20));
  expect(await scoreLines(players[20])).toEqual(all);
  const [file] = (await fromMenu(world.ann, "Save scores")).message.files;
  expect(file.data.toString()).toContain('"P21",6,6,1');
});
