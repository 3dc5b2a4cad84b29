import { describe, expect, onTestFinished, test } from "vitest";
import { seeded } from "../../bench/seeded.ts";
import { SABOTAGES } from "../../bench/soak/bot/sabotage.ts";
import { audit } from "../../bench/soak/record/audit.ts";
import { PlayRecord } from "../../bench/soak/record/record.ts";
import { watch } from "../../bench/soak/record/watch.ts";
import { Report } from "../../bench/soak/report.ts";
import { chooseTile } from "../../playground/simulated/pairs.ts";
import { planFromLevels } from "../../src/features/daily/setups.ts";
import { Solver } from "../../src/games/match3/clear/solver.ts";
import { tileId } from "../e2e/plays.ts";
import { startWorld, type World } from "../e2e/world.ts";

async function watched() {
  const world = await startWorld({ dailyPlan: planFromLevels });
  const report = new Report();
  const record = new PlayRecord(report);
  watch(world.discord, record);
  const kinds = () => [...new Set(report.findings.map(({ kind }) => kind))];
  const check = async () => {
    await world.settle();
    const results = await world.results();
    const bests = await world.db.selectFrom("bests").select("played").execute();
    const played = bests.reduce((sum, best) => sum + best.played, 0);
    const rows = await world.db.selectFrom("saves").selectAll().execute();
    const saves = rows.map((row) => ({ ...row, score: JSON.parse(row.state).score }));
    const journeyStars = await world.db.selectFrom("journey_stars").selectAll().execute();
    const totals = world.db.selectFrom("period_bests").selectAll().where("period", "=", "journey");
    const journeyTotals = await totals.execute();
    audit(record, { results, saves, played, journeyStars, journeyTotals }, report);
    return kinds();
  };
  return { world, report, record, kinds, check };
}

async function playMemory({ ann }: World, moves: number) {
  const { message } = await ann.command("memory", { mode: "full" });
  for (let move = 0; move < moves; move++) {
    const tile = message.buttons.find(({ disabled, emoji }) => !disabled && !emoji);
    await ann.click(message, tile.customId);
  }
  return message;
}

async function clearBoard(player, board) {
  const [seen, dice] = [new Map(), seeded("soak")];
  while (board.button("Quit"))
    await player.click(board, chooseTile(board.buttons, seen, dice).customId);
}

/** Puts the stored games back as they are now. */
async function backUp({ db }: World) {
  const rows = await db.selectFrom("sessions").selectAll().execute();
  return async () => {
    await db.deleteFrom("sessions").execute();
    await db.insertInto("sessions").values(rows).execute();
  };
}

/** Makes the bot hear each click twice, until the test ends. */
function applyTwice({ services }: World) {
  const originals = services.games.map(({ play }) => play);
  SABOTAGES["apply-twice"].apply(services);
  onTestFinished(() => {
    for (const [index, game] of services.games.entries()) game.play = originals[index];
  });
}

async function simonsTurn(world: World, message) {
  await world.passUntil(message, "Your turn");
  const { sequence } = await world.stateOf<{ sequence: string[] }>(message);
  return sequence.map((colour) => colour[0].toUpperCase() + colour.slice(1));
}

async function simonsSecondRound(world: World) {
  const { message } = await world.ann.command("simon", { style: "strip" });
  await world.ann.click(message, "Start New Game");
  await world.ann.click(message, (await simonsTurn(world, message))[0]);
  return { message, colours: await simonsTurn(world, message) };
}

async function startGemfall({ ann }: World) {
  const { message } = await ann.command("match3");
  await ann.click(message, "Start");
  return message;
}

describe("a sound bot passes", () => {
  test("in Memory, across a restart", async () => {
    const { world, report, check } = await watched();
    const board = await playMemory(world, 4);
    await world.restart();
    await world.ann.click(board, "Quit");
    expect(await check()).toEqual([]);
    expect(report.countOf("moves: memory")).toBe(5);
    expect(report.countOf("database: results matched")).toBe(1);
  });

  test("in Simon", async () => {
    const { world, report, check } = await watched();
    const { message, colours } = await simonsSecondRound(world);
    await world.ann.click(message, colours[0]);
    await world.passUntil(message, "Time ran out");
    expect(await check()).toEqual([]);
    expect(report.countOf("endings: simon")).toBe(1);
  });

  test.each(["lights", "strip"])(
    "in a Simon level that shows only new colours, when a restart has it show all of them as %s",
    async (style) => {
      const { world, check } = await watched();
      const { message } = await world.ann.command("simon", { level: 31, style });
      const repeat = async () => {
        for (const colour of await simonsTurn(world, message))
          await world.ann.click(message, colour);
      };
      await world.pass(1000);
      await world.ann.click(message, "Start New Game");
      await repeat();
      await world.restart();
      await world.ann.click(message, "Red");
      expect(message.text).toContain("Interrupted");
      await repeat();
      await repeat();
      await world.passUntil(message, "Time ran out");
      expect(await check()).toEqual([]);
    },
  );

  test("in Gemfall Puzzle, through a crush and Exit", async () => {
    const { world, report, check } = await watched();
    const { message } = await world.ann.command("match3", { mode: "puzzle" });
    await world.ann.click(message, "Hint");
    for (const { customId } of message.buttons.filter(({ style }) => style === 3))
      await world.ann.click(message, tileId(message, customId.split(":").at(-1)));
    await world.passUntil(message, "💡");
    for (const name of ["Exit", "Resume", "Exit", "Exit"]) await world.ann.click(message, name);
    expect(await check()).toEqual([]);
    expect(report.countOf("endings: match3")).toBe(1);
  });

  test("in Gemfall Clear, through an Undo, Exit and the last crush", async () => {
    const { world, report, check } = await watched();
    const { message } = await world.ann.command("match3", { mode: "clear" });
    const solution = new Solver().solve((await world.stateOf(message)).board);
    const swap = async (cells) => {
      for (const cell of cells) await world.ann.click(message, tileId(message, `gem${cell}`));
      await world.pass(5000);
    };
    await swap(solution[0]);
    for (const name of ["Undo", "Exit", "Resume"]) await world.ann.click(message, name);
    for (const cells of solution) await swap(cells);
    expect(await check()).toEqual([]);
    expect(report.countOf("endings: match3")).toBe(1);
    await world.db.updateTable("results").set({ score: solution.length }).execute();
    expect(await check()).toEqual(["score"]);
  });

  test("in Gemfall, through a save and a load", async () => {
    const { world, report, check } = await watched();
    const board = await startGemfall(world);
    for (const name of ["Hint", "Save"]) await world.ann.click(board, name);
    const list = (await world.ann.click(board, "Load")).message;
    const loaded = (await world.ann.click(list, "Load this save")).message;
    for (const name of ["Resume", "Exit"]) await world.ann.click(loaded, name);
    expect(await check()).toEqual([]);
    expect(report.countOf("played: saves loaded")).toBe(1);
  });
});

describe("a lost move is caught", () => {
  test("in Memory, at the next click", async () => {
    const { world, kinds } = await watched();
    const board = await playMemory(world, 0);
    const restore = await backUp(world);
    await world.ann.click(board, "1");
    await restore();
    await world.ann.click(board, "2");
    expect(kinds()).toEqual(["lost-move"]);
  });

  test("in Memory, by the score of a game that no one came back to", async () => {
    const { world, check } = await watched();
    const board = await playMemory(world, 1);
    const restore = await backUp(world);
    await world.ann.click(board, "16");
    await restore();
    board.delete();
    const { message } = await world.ann.command("memory");
    await world.ann.click(message, "New game");
    await world.ann.click(message, "Quit");
    expect(await check()).toEqual(["score"]);
  });

  test("in Gemfall", async () => {
    const { world, kinds } = await watched();
    const board = await startGemfall(world);
    const restore = await backUp(world);
    await world.ann.click(board, "⬅️");
    await restore();
    await world.ann.click(board, "Hint");
    await world.ann.click(board, "Resume");
    expect(kinds()).toEqual(["lost-move"]);
  });
});

describe("a move applied twice is caught", () => {
  test("in Simon", async () => {
    const { world, kinds } = await watched();
    const { message, colours } = await simonsSecondRound(world);
    applyTwice(world);
    await world.ann.click(message, colours[0]);
    expect(kinds()).toEqual(["extra-move"]);
  });

  test("in Gemfall", async () => {
    const { world, kinds } = await watched();
    const board = await startGemfall(world);
    applyTwice(world);
    await world.ann.click(board, board.buttons.find((it) => it.customId.includes(":gem")).customId);
    expect(kinds()).toEqual(["extra-move"]);
  });
});

test.each(["double-score", "wrong-score"] as const)("%s is caught", async (name) => {
  const { world, check } = await watched();
  await SABOTAGES[name].apply(world.services);
  await world.ann.click(await playMemory(world, 2), "Quit");
  expect(await check()).toEqual(["score"]);
});

test("a finished game with no result is caught", async () => {
  const { world, check } = await watched();
  await world.ann.click(await playMemory(world, 2), "Quit");
  await world.db.deleteFrom("results").execute();
  await world.db.deleteFrom("bests").execute();
  expect(await check()).toEqual(["score"]);
});

test("a save with no score may go once 25 newer ones are kept, and no sooner", async () => {
  const { world, check } = await watched();
  const { ann, db } = world;
  const board = await startGemfall(world);
  await ann.click(board, "Save");
  for (let round = 0; round < 28; round++) {
    await world.pass(1000);
    for (const name of ["Start", "New game", "Save"]) await ann.click(board, name);
  }
  expect(await check()).toEqual([]);
  const newest = db.selectFrom("saves").select("id").orderBy("at", "desc").limit(1);
  await db.deleteFrom("saves").where("id", "=", newest).execute();
  expect(await check()).toEqual(["score"]);
});

test("a duel that is stored with the wrong winner is caught", async () => {
  const { world, report, check } = await watched();
  const { message } = await world.ann.command("concentration", { opponent: world.ben });
  await world.ben.click(message, "Accept");
  await world.ann.click((await world.ann.click(message, "Quit")).message, "Forfeit");
  expect(await check()).toEqual([]);
  expect(report.countOf("endings: turns")).toBe(1);
  await world.db.updateTable("results").set({ outcome: "drawn" }).execute();
  expect(await check()).toEqual(["score"]);
});

describe("in a party", () => {
  /** Ann clears her board, Ben gives his up after one try, and so the round ends. */
  async function playRound() {
    const watching = await watched();
    const { world } = watching;
    const { ann, ben } = world;
    const { message } = await ann.command("party", { game: "memory", level: 1 });
    const bens = (await ben.click(message, "Join")).message;
    const anns = (await ann.click(message, "Start")).message;
    await world.passUntil(bens, "0 of 4");
    await clearBoard(ann, anns);
    for (const tile of ["1", "2"]) await ben.click(bens, tileId(bens, tile));
    await ben.click(bens, "Quit");
    await world.passUntil(message, "The round is over");
    expect(await watching.check()).toEqual([]);
    expect(watching.report.countOf("database: podiums matched")).toBe(1);
    return watching;
  }

  test.each([
    ["a wrong winner", ({ db }) => db.updateTable("results").set({ outcome: "won" })],
    ["a wrong score", ({ db }) => db.updateTable("results").set({ score: 9 })],
    ["a missing result", ({ db }) => db.deleteFrom("results").where("outcome", "=", "lost")],
  ])("%s is caught", async (_, harm) => {
    const { world, check } = await playRound();
    await harm(world).execute();
    expect(await check()).toEqual(["score"]);
  });

  test("wrong points are caught", async () => {
    const { record, check } = await playRound();
    for (const { points } of record.podiums.values()) points.set("Ann", { total: 3, gained: 2 });
    expect(await check()).toEqual(["score"]);
  });
});

describe("in a level", () => {
  async function passFirstLevel() {
    const watching = await watched();
    const { world } = watching;
    const { message } = await world.ann.command("memory", { level: 1 });
    await clearBoard(world.ann, message);
    expect(await watching.check()).toEqual([]);
    expect(watching.report.countOf("database: journeys matched")).toBe(1);
    return watching;
  }

  test.each([
    ["a result with other stars", ({ db }) => db.updateTable("results").set({ stars: 0 })],
    ["progress that is lost", ({ db }) => db.deleteFrom("journey_stars")],
    ["a wrong total", ({ db }) => db.updateTable("period_bests").set({ score: 7 })],
  ])("%s is caught", async (_, harm) => {
    const { world, check } = await passFirstLevel();
    await harm(world).execute();
    expect(await check()).toEqual(["score"]);
  });

  test("stars that a daily's marks do not give are caught, even if its ending shows them", async () => {
    const { world, record, report, check } = await watched();
    const { message } = await world.ann.command("daily", { game: "simon" });
    await world.ann.click(message, "Start New Game");
    await world.passUntil(message, "Time ran out");
    expect(await check()).toEqual([]);
    expect(report.countOf("database: dailies of simon")).toBe(1);
    for (const played of record.games.values()) played.endText = "# ⭐▫️▫️";
    await world.db.updateTable("results").set({ stars: 1 }).execute();
    expect(await check()).toEqual(["score"]);
  });
});
