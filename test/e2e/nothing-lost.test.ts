import { describe, expect, test } from "vitest";
import type { Message, Player } from "../../playground/discord/index.ts";
import { MAX_UNNAMED_SAVES } from "../../src/features/solo/saves.ts";
import { DAY, HOUR, SECOND } from "../../src/lib/clock.ts";
import { winConcentration, winDaily, winMemory } from "../games/pairs/sitting.ts";
import { deleteData, loadGemfall } from "../support/traces.ts";
import { GEMFALL, isCallback, PLAYS, SIMON, scoreGems, typeIn, wrongPad } from "./plays.ts";
import { openGameStats } from "./rankings.ts";
import { startWorld, type World } from "./world.ts";

/** Each line of the Load list, the last save first. */
async function listed(player: Player, board: Message) {
  const list = (await player.click(board, "Load")).message;
  const others = list.selects.flatMap(({ options }) => options);
  const lines = [list.text, ...others.map(({ label, description }) => `${label} ${description}`)];
  return { list, lines };
}

async function scoreAndSave(world: World, player: Player, board: Message) {
  const score = await scoreGems(world, player, board);
  await player.click(board, "Save");
  return score;
}

async function startAnother(player: Player, paused: Message) {
  await player.click(paused, "Start");
  await player.click(paused, "New game");
}

describe("Gemfall's saves", () => {
  test("saving a game that was loaded from an older save keeps the newer game", async () => {
    const world = await startWorld();
    const { ann } = world;
    const board = await GEMFALL.begin(world, ann);
    await ann.click(board, "Save");
    await typeIn(ann, board, "Name this save", "Older");
    await ann.click(board, "Resume");
    const reached = await scoreAndSave(world, ann, board);
    const newer = await world.stateOf(board);

    const older = (await ann.select((await listed(ann, board)).list, "Older")).message;
    await ann.click(older, "Resume");
    await scoreAndSave(world, ann, older);

    const { list, lines } = await listed(ann, older);
    expect(lines).toContainEqual(expect.stringContaining(`Automatic save Score ${reached}`));
    expect(await world.results()).toMatchObject([{ score: reached, sort: -reached }]);
    expect(await world.stateOf((await ann.select(list, "Automatic save")).message)).toEqual(newer);
  });

  test("a save in a server and a save in a DM both exist", async () => {
    const world = await startWorld();
    const [ann, dm] = [world.ann, world.ann.inBotDm()];
    const first = await GEMFALL.begin(world, ann);
    await scoreAndSave(world, ann, first);
    const state = await world.stateOf(first);
    await dm.click(await GEMFALL.begin(world, dm), "Save");

    const again = (await ann.click((await ann.command("match3")).message, "Continue")).message;
    expect(again.text).toContain("Saved at this point");
    const saves = await world.db.selectFrom("saves").selectAll().orderBy("at").execute();
    expect(saves.map(({ home }) => home)).toEqual([world.guild.id, `dm-${ann.id}`]);
    expect(JSON.parse(saves[0].state)).toEqual(state);
  });

  test("102 recovered games push no named save out, and the list states their cap", async () => {
    const world = await startWorld();
    const { ann } = world;
    let board = await GEMFALL.begin(world, ann);
    await ann.click(board, "Save");
    await typeIn(ann, board, "Name this save", "Mine");
    for (let round = 0; round < 102; round++) {
      await startAnother(ann, board);
      await ann.click(board, "Pause");
      board = (await ann.click((await listed(ann, board)).list, "Load this save")).message;
    }
    const { list, lines } = await listed(ann, board);
    expect(list.text).toContain("Mine");
    expect(list.text).toContain(`latest ${MAX_UNNAMED_SAVES} unnamed saves stay`);
    expect(lines).toHaveLength(MAX_UNNAMED_SAVES + 1);
  });

  test("a recorded best does not fall when its save is loaded and a hint is paid for", async () => {
    const world = await startWorld();
    const { ann } = world;
    const board = await GEMFALL.begin(world, ann);
    const score = await scoreAndSave(world, ann, board);
    await ann.click(board, "Exit");
    const loaded = await loadGemfall(ann);
    for (const button of ["Resume", "Hint"]) await ann.click(loaded, button);
    expect((await world.stateOf<{ score: number }>(loaded)).score).toBeLessThan(score);
    await ann.click(loaded, "Exit");
    for (const period of ["all", "week", "today"]) {
      const { text } = (await ann.command("leaderboard", { game: "match3", period })).message;
      expect(text).toContain(`Ann · ${score} points`);
    }
    expect(await world.results()).toMatchObject([{ score }]);
  });
});

describe("a slip of the finger", () => {
  test("no single press on the paused screen ends an unsaved game", async () => {
    const world = await startWorld();
    const { ann } = world;
    const board = await GEMFALL.begin(world, ann);
    const score = await scoreGems(world, ann, board);
    await ann.click(board, "Pause");
    const labels = board.buttons.map(({ label }) => label);
    expect(labels).toEqual(expect.arrayContaining(["Start", "Exit"]));
    // Save goes last, because a saved game may be left with one press.
    for (const label of [...labels.filter((it) => it !== "Save"), "Save"]) {
      await ann.click(board, label);
      expect([await world.results(), await world.stateOf(board)]).toMatchObject([[], { score }]);
      const back = board.button("Keep this game") ?? board.button("Pause");
      if (back) await ann.click(board, back.customId);
    }
  });

  test("Exit asks first on the daily Gemfall, whose board is seen at once", async () => {
    const world = await startWorld();
    const board = (await world.ann.command("daily", { game: "match3" })).message;
    await world.ann.click(board, "Exit");
    expect([board.button("Resume")?.disabled, await world.results()]).toEqual([false, []]);
  });

  const hidden = PLAYS.filter((play) => play !== GEMFALL);
  test.each(hidden)("leaving the daily $game before it has begun spends nothing", async (play) => {
    const world = await startWorld();
    const { ann } = world;
    const open = async () => (await ann.command("daily", { game: play.game })).message;
    const board = await open();
    // Simon's title screen has no button to leave by, so its player walks away.
    if (play === SIMON) await world.pass(DAY + HOUR);
    else expect((await ann.click(board, "Quit")).message.text).toContain("not used");
    expect(await world.sessions()).toEqual([]);
    expect(await world.results()).toEqual([]);
    expect(await world.db.selectFrom("daily_attempts").selectAll().execute()).toEqual([]);
    expect(await world.stateOf(await open())).toBeDefined();
  });

  test("a tap 250 ms after Simon is lost leaves the ending on screen", async () => {
    const world = await startWorld();
    const { ann } = world;
    const board = await SIMON.begin(world, ann);
    await ann.click(board, await wrongPad(world, board));
    const ending = board.frame;
    await world.pass(250);
    for (const { customId } of ending.buttons)
      expect((await ann.forceClick(board, customId)).kind).toBe("acknowledged");
    expect(board.frame).toBe(ending);
    await world.pass(SECOND);
    expect((await ann.forceClick(board, "Play again")).frame?.text).toContain("Watch…");
  });
});

describe.each([
  {
    yes: "Yes, delete",
    done: "has been deleted",
    ask: async (player: Player) =>
      (await player.click((await player.command("privacy")).message, "Delete my data")).message,
  },
  {
    yes: "Yes, reset",
    done: "are reset",
    ask: async (player: Player) => (await player.command("scores reset")).message,
  },
])("$yes", ({ yes, done, ask }) => {
  async function asked() {
    const world = await startWorld();
    const meg = world.addPlayer("Meg", { manageServer: true });
    await winMemory(world, meg);
    const question = await ask(meg);
    // A confirmation ignores a press in its first second.
    await world.pass(SECOND);
    return { world, meg, question };
  }

  test("deletes nothing when Discord takes the answer too late", async () => {
    const { world, meg, question } = await asked();
    let release = () => {};
    const until = new Promise<void>((resolve) => {
      release = resolve;
    });
    world.discord.faults.once({ kind: "hold", until }, isCallback);
    const press = meg.forceClick(question, yes);
    await expect.poll(() => world.bot.pending()).not.toEqual([]);
    world.clock.jump(4 * SECOND);
    release();
    expect((await press).answered).toBe(false);
    await meg.click(question, "Cancel");
    expect(question.text).toBe("Nothing was deleted.");
    expect(await world.results()).toHaveLength(1);
    world.takeViolations();
  });

  test("says that it deleted when Discord's reply to the answer is lost", async () => {
    const { world, meg, question } = await asked();
    world.discord.faults.once({ kind: "reset", when: "after" }, isCallback);
    await meg.forceClick(question, yes);
    await world.passUntil(question, done, 3 * SECOND);
    expect(await world.results()).toEqual([]);
    world.takeViolations();
  });
});

test("after a deletion, /daily shows a used attempt as used", async () => {
  const world = await startWorld();
  await winDaily(world, world.ann);
  await deleteData(world.ann);
  const { text } = (await world.ann.command("daily")).message;
  expect(text).toMatch(/Concentration\W+attempt used/);
  expect(text).toMatch(/Memory\W+to play/);
});

test("each best in /stats says what it is the best of", async () => {
  const world = await startWorld();
  await winDaily(world, world.ann, 1);
  await winConcentration(world, world.ann, "Ann", 3);
  const { text } = await openGameStats(world.ann, "Concentration");
  expect(text).toContain("Solo best: 8 tries");
  expect(text).toContain("Daily best: 6 tries");
});
