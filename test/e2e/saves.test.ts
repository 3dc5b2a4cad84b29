import { expect, test } from "vitest";
import type { Message, Player } from "../../playground/discord/index.ts";
import { changeSettings } from "../../src/features/settings/server-settings.ts";
import type { State } from "../../src/games/match3/timed/rules.ts";
import { DAY, MINUTE } from "../../src/lib/clock.ts";
import { GEMFALL, scoreGems, typeIn } from "./plays.ts";
import { startWorld, type World } from "./world.ts";

const name = async (player: Player, board: Message, typed: string) =>
  (await typeIn(player, board, "Name this save", typed)).message;
const openList = async (player: Player, board?: Message) =>
  (await player.click(board ?? (await player.command("match3")).message, "Load")).message;
/** Loads the last save, or the one with this label. */
async function load(player: Player, board?: Message, label?: string) {
  const list = await openList(player, board);
  return (await (label ? player.select(list, label) : player.click(list, "Load this save")))
    .message;
}
async function startAnother(player: Player, board: Message) {
  await player.click(board, "Start");
  await player.click(board, "New game");
}
const labelsIn = (list: Message) =>
  list.selects.flatMap(({ options }) => options.map(({ label }) => label));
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

test("Load opens a private list with the last save one press away, and changes nothing", async () => {
  const { world, ann, board, state } = await savedGame();
  expect((await name(ann, board, " **First** ")).text).toContain("\\*\\*First\\*\\*");
  await startAnother(ann, board);
  await ann.click(board, "Save");
  const second = await world.stateOf(board);
  const everything = async () => [board.text, await world.sessions(), await world.results()];
  const before = await everything();

  const list = await openList(ann, board);
  expect([list.private, labelsIn(list)]).toEqual([true, ["**First**"]]);
  expect(await everything()).toEqual(before);
  expect((await openList(world.ben, board)).text).toContain("no saves");

  const loaded = (await ann.click(list, "Load this save")).message;
  expect([loaded.private, await world.stateOf(loaded)]).toEqual([false, second]);
  expect(await world.stateOf(await load(ann, loaded, "**First**"))).toEqual(state);
  expect(await saveNames(world)).toEqual(["auto", "**First**", "auto"]);
  expect(JSON.stringify(world.ben.messages.map(({ frames }) => frames))).not.toContain("First");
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
  const saves = await openList(ann, board);
  // The latest is on the button, and the automatic save is hidden behind its named copies.
  expect(labelsIn(saves)).toHaveLength(24);
  await ann.select((await ann.click(saves, "Delete a save")).message, "Save 4");
  expect(await saveNames(world)).toHaveLength(25);
  expect(await saveNames(world)).not.toContain("Save 4");
});

test("a load after playing on is practice, and cannot raise or replace the run's score", async () => {
  const { world, ann, board } = await savedGame();
  await ann.click(board, "Resume");
  const ranked = await scoreGems(world, ann, board);
  await ann.click(board, "Pause");
  const practice = await load(ann, board);
  expect(practice.text).toContain("Practice");

  await ann.click(practice, "Resume");
  for (const _ of [1, 2, 3]) await scoreGems(world, ann, practice);
  await ann.click(practice, "Save");
  const again = await load(ann, practice);
  expect(again.text).toContain("Practice");
  // What the practice has shown of the gems to come must not serve the ranked game either.
  const recovered = await load(ann, again, "Recovered game");
  expect(recovered.text).toContain("Practice");
  await ann.click(recovered, "Exit");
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
  await startAnother(ann, board);
  await world.pass(59_700);
  const loaded = await load(ann);
  expect(loaded.text).toContain("kept among your saves");
  expect((await load(ann, loaded, "Recovered game")).text).toContain("Time left: 2:00");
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
  expect(loaded.text).toContain("the later save of this game becomes practice");
  expect(await world.results()).toMatchObject([{ score: (state as State).score }]);
  const recovered = await load(ann, loaded, "Recovered game");
  expect(await world.stateOf(recovered)).toEqual(state);
  expect(recovered.text).not.toContain("Practice");
});

test("ending a finished run again brings its score into no later week", async () => {
  const { world, ann, board } = await savedGame();
  await ann.click(board, "Exit");
  const first = await world.results();
  await world.restart(21 * DAY);
  await ann.click(await load(ann), "Exit");
  expect(await world.results()).toEqual(first);
});

test("a save is dated by the server's clocks", async () => {
  const { world, ann, board } = await savedGame();
  await world.services.store.write((db) =>
    changeSettings(db, world.guild.id, { zone: "Pacific/Auckland" }),
  );
  expect((await openList(ann, board)).text).toContain("4 Mar 2027");
});

test("where boards are private by default, a loaded game posts its result as a fresh one does", async () => {
  const world = await startWorld();
  const { ann, ben, guild } = world;
  await world.services.store.write((db) => changeSettings(db, guild.id, { private_boards: 1 }));
  const board = await GEMFALL.begin(world, ann);
  await scoreGems(world, ann, board);
  await ann.click(board, "Save");
  await ann.click(await load(ann, board), "Exit");
  expect(ben.messages.map(({ text }) => text)).toEqual([expect.stringMatching(/Ann.*Gemfall/)]);
});
