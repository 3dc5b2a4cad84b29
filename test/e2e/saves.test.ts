import { expect, test } from "vitest";
import type { Message, Player } from "../../playground/discord/index.ts";
import type { State } from "../../src/games/match3/state.ts";
import { DAY, MINUTE } from "../../src/lib/clock.ts";
import { GEMFALL, scoreGems, typeIn } from "./plays.ts";
import { startWorld, type World } from "./world.ts";

const name = async (player: Player, board: Message, typed: string) =>
  (await typeIn(player, board, "Name this save", typed)).message;
const load = async (player: Player) =>
  (await player.click((await player.command("match3")).message, "Load")).message;
const saveNames = async ({ db }: World) =>
  (await db.selectFrom("saves").select(["name", "kind"]).orderBy("at").execute()).map(
    (row) => row.name || row.kind,
  );

async function savedGame() {
  const world = await startWorld();
  const board = await GEMFALL.begin(world, world.ann);
  const score = await scoreGems(world, world.ann, board);
  await world.ann.click(board, "Save");
  return { world, ann: world.ann, board, score, state: await world.stateOf<State>(board) };
}

test("a save goes on exactly where it stopped, weeks later and in another server", async () => {
  const { world, ann, board, state } = await savedGame();
  expect(board.text).toContain("Paused");
  await ann.click(board, "Exit");
  await world.restart(21 * DAY);

  const away = ann.in(world.discord.addGuild("Away").general);
  const loaded = await load(away);
  expect(await world.stateOf(loaded)).toEqual(state);
  expect(loaded.text).not.toContain("Practice");
  await away.click(loaded, "Resume");
  const score = await scoreGems(world, away, loaded);
  await away.click(loaded, "Exit");
  expect(loaded.text).toContain("the server where it began");
  expect(await world.results()).toMatchObject([{ scope: world.guild.id, score, sort: -score }]);
});

test("Load opens the most recent save, with a select for the others", async () => {
  const { world, ann, board, state } = await savedGame();
  expect((await name(ann, board, " **First** ")).text).toContain("\\*\\*First\\*\\*");
  await ann.click(board, "Start");
  await ann.click(board, "Save");
  const second = await world.stateOf(board);

  await ann.click(board, "Load");
  expect(await world.stateOf(board)).toEqual(second);
  expect(board.selects[0].options.map(({ label }) => label)).toEqual(["**First**"]);
  expect((await world.ben.select(board, "**First**")).message.text).toContain("someone else's");
  await ann.select(board, "**First**");
  expect(await world.stateOf(board)).toEqual(state);
  expect(await saveNames(world)).toEqual(["**First**", "auto"]);
  expect((await load(world.ben)).text).toContain("no saves");
});

test("reusing a name asks first", async () => {
  const { world, ann, board } = await savedGame();
  await name(ann, board, "Mine");
  const stateOfMine = () =>
    world.db.selectFrom("saves").select("state").where("kind", "=", "named").execute();
  const before = await stateOfMine();
  await ann.click(board, "Resume");
  await ann.click(board, "Save");

  const question = await name(ann, board, "MINE ");
  expect([question.private, await stateOfMine()]).toEqual([true, before]);
  await ann.click(question, "Replace");
  expect((await stateOfMine()).map(({ state }) => JSON.parse(state))).toEqual([
    await world.stateOf(board),
  ]);
  expect((await name(ann, board, "\u200b")).text).toContain("is empty");
});

test("a 26th name is refused with the way to make room, and the game is not lost", async () => {
  const { world, ann, board, state } = await savedGame();
  for (let n = 1; n <= 25; n++) await name(ann, board, `Save ${n}`);
  const refusal = await name(ann, board, "x".repeat(32));
  expect(refusal.text).toContain("25 named saves");
  expect(await world.stateOf(board)).toEqual(state);

  await ann.select(refusal, "Save 3");
  expect((await name(ann, refusal, "x".repeat(32))).text).toContain("Saved as");
  await ann.click(board, "Load");
  expect(board.selects.flatMap(({ options }) => options)).toHaveLength(25);
  const list = (await ann.click(board, "Delete a save")).message;
  await ann.select(list, "Save 4");
  expect(await saveNames(world)).toHaveLength(25);
  expect(await saveNames(world)).not.toContain("Save 4");
});

test("a load after playing on is practice, and cannot raise or replace the run's score", async () => {
  const { world, ann, board } = await savedGame();
  await ann.click(board, "Resume");
  const ranked = await scoreGems(world, ann, board);
  await ann.click(board, "Pause");
  expect((await ann.click(board, "Load")).frame?.text).toContain("Practice");

  await ann.click(board, "Resume");
  for (const _ of [1, 2, 3]) await scoreGems(world, ann, board);
  await ann.click(board, "Save");
  expect((await ann.click(board, "Load")).frame?.text).toContain("Practice");
  // What the practice has shown of the gems to come must not serve the ranked game either.
  expect((await ann.select(board, "Recovered game")).frame?.text).toContain("Practice");
  await ann.click(board, "Exit");
  expect((await world.results()).filter(({ sort }) => sort !== null)).toMatchObject([
    { score: ranked },
  ]);
});

test("merely looking at the board again makes a save practice", async () => {
  const { world, ann, board } = await savedGame();
  await ann.click(board, "Resume");
  await world.pass(20_000);
  await world.restart();
  expect((await load(ann)).text).toContain("Practice");
});

test("a run has one live session anywhere", async () => {
  const { world, ann, board } = await savedGame();
  await load(ann.in(world.discord.addGuild("Away").general));
  expect(board.buttons).toEqual([]);
  expect([(await world.sessions()).length, await world.results()]).toEqual([1, []]);
});

test("Load keeps another game that was running, and charges its clock", async () => {
  const { world, ann, board } = await savedGame();
  await ann.click(board, "Start");
  await world.pass(59_800);
  const loaded = await load(ann);
  expect(board.text).toContain("recovered save");
  expect((await ann.select(loaded, "Recovered game")).frame?.text).toContain("Time left: 2:00");
});

test("a paused game left for 24 hours becomes a recovered save, and overwrites none", async () => {
  const { world, ann, board } = await savedGame();
  await ann.click(board, "Resume");
  await scoreGems(world, ann, board);
  await ann.click(board, "Pause");
  const state = await world.stateOf(board);
  world.clock.jump(DAY);
  await world.pass(2 * MINUTE);
  expect([await world.sessions(), await world.results()]).toEqual([[], []]);
  expect(await saveNames(world)).toEqual(["auto", "recovered"]);

  const loaded = await load(ann);
  expect(loaded.text).toContain("also unranks **Recovered game**");
  expect(await world.results()).toMatchObject([{ score: (state as State).score }]);
  await ann.select(loaded, "Recovered game");
  expect(await world.stateOf(loaded)).toEqual(state);
  expect(loaded.text).not.toContain("Practice");
});

test("ending a finished run again brings its score into no later week", async () => {
  const { world, ann, board } = await savedGame();
  await ann.click(board, "Exit");
  const first = await world.results();
  await world.restart(21 * DAY);
  await ann.click(await load(ann), "Exit");
  expect(await world.results()).toEqual(first);
});
