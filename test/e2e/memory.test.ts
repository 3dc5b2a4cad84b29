import { describe, expect, test } from "vitest";
import { PICTURES } from "../../src/games/memory/rules.ts";
import { type Sitting, startMemory, winMemory } from "../games/pairs/sitting.ts";
import { startWorld } from "./world.ts";

const NUMBERS = Array.from({ length: 16 }, (_, index) => String(index + 1));

const WINS = [
  { mode: "classic", pairs: 3 },
  { mode: "nine-tiles", pairs: 3 },
  { mode: "full", pairs: 8 },
];

const LOSSES = [
  {
    mode: "classic",
    cause: "all 9 tries are used",
    moves: (game: Sitting) => Array.from({ length: 9 }, () => game.miss).flat(),
  },
  {
    mode: "nine-tiles",
    cause: "your 9 tiles hold 1 pair, and it takes 3",
    moves: ({ pairs }: Sitting) => [...pairs.map(([tile]) => tile), pairs[0][1]],
  },
  { mode: "full", cause: "you quit after 1 try", moves: (game: Sitting) => game.miss },
];

describe.each([false, true])("with a restart in mid-try: %s", (restart) => {
  test.each(WINS)("$mode is won", async ({ mode, pairs }) => {
    const world = await startWorld();
    const game = await startMemory(world, world.ann, mode);
    const found = game.pairs.slice(0, pairs).reverse();
    const [first, ...rest] = found.flat();
    await game.turn(first);
    if (restart) await world.restart();
    await game.turn(...rest);

    expect(game.board.text).toContain(`**You won** in ${pairs} tries!`);
    expect(game.board.text).toContain(found.map(([tile]) => game.faceAt(tile)).join(", "));
    expect(game.board.text).toContain("rank 1 in this server");
    expect(await world.results()).toMatchObject([{ variant: mode, outcome: "won", sort: pairs }]);
    const { message } = await world.ann.command("leaderboard", { game: "memory" });
    expect(message.text).toContain(`Ann · ${pairs} tries`);
  });

  test.each(LOSSES)("$mode is lost", async ({ mode, cause, moves }) => {
    const world = await startWorld();
    const game = await startMemory(world, world.ann, mode);
    const [first, ...rest] = moves(game);
    await game.turn(first);
    if (restart) await world.restart();
    await game.turn(...rest);
    if (mode === "full") await world.ann.click(game.board, "Quit");

    expect(game.board.text).toContain(`**You lost**: ${cause}.`);
    const shown = game.board.buttons.map(({ emoji, label }) => emoji || label);
    expect(shown).toEqual([
      ...game.faces.map((face) => PICTURES[face]),
      "Play again",
      "Review",
      "Top 10",
    ]);
    expect(await world.results()).toMatchObject([{ variant: mode, sort: null }]);
    const { message } = await world.ann.command("leaderboard", { game: "memory" });
    expect(message.text).toContain("No one is here yet");
  });
});

test("a miss stays until the next pick, a match for good, and each click is one request", async () => {
  const world = await startWorld();
  const game = await startMemory(world, world.ann);
  expect(game.board.buttons.map(({ label }) => label)).toEqual([
    ...NUMBERS,
    "Type position",
    "Quit",
  ]);
  const requests = world.discord.requestCount;
  const faceUp = () => NUMBERS.map(Number).filter((tile) => game.tile(tile).emoji);

  await game.turn(...game.miss);
  await world.pass(600_000);
  expect(faceUp()).toEqual(game.miss);
  expect(game.board.text).toContain("0 of 3 pairs · 8 tries left");
  await game.turn(...game.pairs[0], game.miss[0]);
  expect(new Set(faceUp())).toEqual(new Set([...game.pairs[0], game.miss[0]]));
  expect(game.tile(game.pairs[0][0]).disabled).toBe(false);
  expect(world.discord.requestCount - requests).toBe(5);
});

test("unseen tiles lock after the ninth, and seen ones may be turned again", async () => {
  const world = await startWorld();
  const game = await startMemory(world, world.ann, "nine-tiles");
  const [a, b, c, d, e, f, unseen] = game.pairs;
  await game.turn(a[0], b[0], c[0], a[1], b[1], c[1], d[0], e[0], f[0], a[0]);
  expect(game.tile(unseen[0]).disabled).toBe(true);
  expect((await game.type(String(unseen[0]))).message.text).toContain("is locked");
  await game.turn(...a, ...b, ...c);
  expect(game.board.text).toContain("**You won** in 8 tries!");
});

test("positions can be typed, however they are separated", async () => {
  const world = await startWorld();
  const game = await startMemory(world, world.ann);
  const [a, b, c] = game.pairs;
  await game.type(game.miss.join("-"));
  await game.type(` ${game.miss[0]} ,  ${a[0]} `);
  await game.type(a.join(" "));
  await game.type(b.join(";"));
  await game.type(String(c[0]));
  const { modal } = await world.ann.click(game.board, "Type position");
  expect(modal.inputs).toHaveLength(1);
  await world.restart();
  await world.ann.submit(modal, String(c[1]));
  expect(game.board.text).toContain("**You won** in 5 tries!");
});

test("a bad position is refused privately by its cause, and costs nothing", async () => {
  const world = await startWorld();
  const game = await startMemory(world, world.ann);
  const [matched, [waiting]] = game.pairs;
  await game.turn(...matched, waiting);
  const before = await world.stateOf(game.board);
  const causes = [
    ["fox", "is not a number"],
    ["0", "out of range"],
    ["17", "out of range"],
    ["99", "out of range"],
    [matched[0], "already matched"],
    [waiting, "the first tile of this try"],
    ["1 2 3", "3 positions"],
  ];
  for (const [typed, cause] of causes) {
    const { message } = await game.type(String(typed));
    expect([message.private, message.text]).toEqual([true, expect.stringContaining(`${cause}`)]);
  }
  expect(await world.stateOf(game.board)).toEqual(before);
});

test("nothing sent to Discord gives away a face-down tile", async () => {
  const world = await startWorld();
  const sentFor = async (player) => {
    world.discord.clearLogs();
    const game = await startMemory(world, player, "full");
    const id = game.tile(1).customId.split(":")[2];
    const sent = () => JSON.stringify(world.discord.requests.map(({ body }) => body));
    return {
      game,
      sent,
      opening: sent()
        .replaceAll(id, "")
        .replace(/"id":\d+,/g, ""),
    };
  };
  const other = await sentFor(world.ben);
  const { game, sent, opening } = await sentFor(world.ann);
  expect(opening).toBe(other.opening);

  await game.turn(...game.miss);
  await game.type("1 17");
  const leaked = Object.keys(PICTURES).filter(
    (face) => sent().includes(`*${face}*`) || sent().includes(PICTURES[face]),
  );
  expect(new Set(leaked)).toEqual(new Set(game.miss.map((tile) => game.faceAt(tile))));
  expect(game.board.buttons.filter(({ emoji }) => emoji)).toHaveLength(2);
});

test("Play again keeps the mode, and only the owner can play", async () => {
  const world = await startWorld();
  const game = await (await startMemory(world, world.ann, "nine-tiles")).win({ pairs: 3 });
  await world.ann.click(game.board, "Play again");
  expect(game.board.text).toContain("9 new tiles left");
  expect((await world.ben.click(game.board, "1")).message.text).toContain("someone else's");
});

test("the fewest tries rank first, and /help explains the game", async () => {
  const world = await startWorld();
  await winMemory(world, world.ann, 2);
  await winMemory(world, world.ben, 1);
  await winMemory(world, world.ben, 3);
  const table = (await world.ann.command("leaderboard", { game: "memory" })).message;
  expect(table.text).toMatch(/1\\\. Ben · 4 tries\n.*2\\\. Ann · 5 tries/);
  const help = (await world.ann.command("help", { game: "memory" })).message;
  expect((await world.ann.click(help, "More")).message.text).toContain("nine-tiles");
});
