import { gunzipSync } from "node:zlib";
import { sql } from "kysely";
import { expect, test, vi } from "vitest";
import { DAY, MINUTE } from "../../src/lib/clock.ts";
import {
  importScores,
  scoreLines,
  startMemory,
  winConcentration,
  winDaily,
  winMemory,
} from "../games/pairs/sitting.ts";
import {
  deleteData,
  loadGemfall,
  saveGemfall,
  startDuel,
  tablesHolding,
} from "../support/traces.ts";
import { forfeit } from "./duelling.ts";
import { startWorld } from "./world.ts";

const EVERY_TABLE = ["bests", "daily_visits", "members", "names", "results", "saves", "sessions"];

/** Quentin has something in every table, and a live game of every kind. */
async function busyWorld() {
  const world = await startWorld();
  const { ben } = world;
  const quentin = world.addPlayer("Quentin");
  const away = quentin.in(world.discord.addGuild("Away").general);
  await winConcentration(world, quentin, "Quixote");
  await winConcentration(world, ben, "Benedict", 1);
  await winMemory(world, away);
  await winMemory(world, quentin.inBotDm());
  await winDaily(world, quentin);
  await forfeit(quentin, await startDuel("concentration", quentin, ben));

  const race = await startDuel("match3", quentin, ben);
  const boards = [
    race,
    (await quentin.click(race, "Ready")).message,
    (await ben.click(race, "Ready")).message,
    await startDuel("memory", ben, quentin),
    (await world.ann.command("simon", { opponent: quentin })).message,
    await saveGemfall(quentin),
    (await startMemory(world, quentin)).board,
    (await quentin.command("daily", { game: "match3" })).message,
  ];
  return { world, quentin, away, ben, boards };
}

async function exported(player) {
  const { message } = await player.click(
    (await player.command("privacy")).message,
    "Export my data",
  );
  expect(message.private).toBe(true);
  return message.files[0];
}

test("deleting leaves the player in no table, retires their boards and stops their clocks", async () => {
  const { world, quentin, boards } = await busyWorld();
  const traces = () => tablesHolding(world, quentin.id, "Quentin", "Quixote");
  expect(await traces()).toEqual(
    [
      ...EVERY_TABLE,
      "daily_homes",
      "league_stars",
      "replays",
      "period_bests",
      "result_counts",
      "score_counts",
      "session_players",
    ].sort(),
  );

  expect((await deleteData(quentin)).text).toContain("Your data has been deleted.");
  expect(await traces()).toEqual([]);
  expect(await world.sessions()).toEqual([]);
  expect(world.services.sessions.activeCount).toBe(0);
  for (const board of boards) {
    expect([board.buttons, board.text]).toEqual([
      [],
      expect.stringMatching(/closed|has left|duel is over/),
    ]);
  }
  const requests = world.discord.requestCount;
  await world.pass(10 * MINUTE);
  expect(world.discord.requestCount).toBe(requests);
  expect(await traces()).toEqual([]);
});

test("an opponent keeps their record, and wins the duels that had begun", async () => {
  const { world, quentin, ben } = await busyWorld();
  await deleteData(quentin);
  expect((await ben.command("stats")).message.text).toContain("3 won · 0 lost · 0 drawn");
  expect((await world.ann.command("stats")).message.text).toContain("no finished games");
  expect(await scoreLines(ben)).toEqual(["1. Benedict · best 6 · latest 6 · 1 game"]);
});

test("a duel in a group leaves no trace, and lets go of an opponent waiting at Ready", async () => {
  const world = await startWorld();
  const group = world.discord.addGroupDm([world.ann, world.ben]);
  const [ann, ben] = [world.ann.in(group), world.ben.in(group)];
  await forfeit(ann, await startDuel("memory", ann, ben));
  const waiting = (await ben.click(await startDuel("simon", ann, ben), "Ready")).message;
  await deleteData(ann);
  expect(waiting.text).toContain("This duel is over");
  expect(await tablesHolding(world, ann.id)).toEqual([]);
});

test("deleting gives no second daily, and the hash goes when the date has ended everywhere", async () => {
  const world = await startWorld();
  await winDaily(world, world.ann);
  await deleteData(world.ann);
  const { message } = await world.ann.command("daily", { game: "concentration" });
  expect(message.text).toContain("You have had today's one attempt");
  world.clock.jump(DAY - MINUTE);
  await world.pass(2 * MINUTE);
  expect(await world.db.selectFrom("daily_attempts").selectAll().execute()).toEqual([]);
});

test("nothing is deleted before Yes", async () => {
  const world = await startWorld();
  await winMemory(world, world.ann);
  const { message } = await world.ann.command("privacy");
  expect([message.private, message.text]).toEqual([true, expect.stringContaining("keeps")]);
  await world.ann.click(message, "Delete my data");
  await world.ann.click(message, "Cancel");
  expect(message.text).toBe("Nothing was deleted.");
  expect(await world.results()).toHaveLength(1);
});

test("a game that ends, and a challenge that arrives, during the deletion go too", async () => {
  const world = await startWorld();
  const { ann, ben, services } = world;
  const game = await (await startMemory(world, ann)).win({ pairs: 2 });
  await game.turn(game.pairs[2][0]);
  const dispatch = services.sessions.dispatch.bind(services.sessions);
  vi.spyOn(services.sessions, "dispatch").mockImplementationOnce(async (...args) => {
    await ann.forceClick(game.board, game.tile(game.pairs[2][1]).customId);
    await world.guild.addPlayer(ben).command("memory", { opponent: ann });
    return dispatch(...args);
  });
  await services.erasures.erasePlayer(ann.id, null);
  expect(game.board.text).toContain("You won");
  expect(await tablesHolding(world, ann.id)).toEqual([]);
});

test("a deletion that fails says so, and can be run again", async () => {
  const world = await startWorld();
  await winMemory(world, world.ann);
  await sql`alter table saves rename to mislaid`.execute(world.db);
  expect((await deleteData(world.ann)).text).toContain("did not finish");
  expect(world.takeErrors()).toHaveLength(1);
  await sql`alter table mislaid rename to saves`.execute(world.db);
  await deleteData(world.ann);
  expect(await tablesHolding(world, world.ann.id)).toEqual([]);
});

test("the export holds the player's data, but no deal and no one else", async () => {
  const { world, quentin, ben } = await busyWorld();
  const file = await exported(quentin);
  const json = file.data.toString();
  const data = JSON.parse(json);
  const server = world.guild.id;
  expect(file.name).toBe("tiletone-data.json");
  expect(data).toMatchObject({
    userId: quentin.id,
    names: [{ server, name: "Quixote" }],
    saves: [{ server, game: "match3", summary: expect.stringContaining("Score 0") }],
    dailyVisits: [{ server, day: "2027-03-03" }],
  });
  expect(data.results.map(({ kind }) => kind)).toEqual(["solo", "solo", "solo", "daily", "duel"]);
  expect([data.bests.length, data.gamesInProgress.length]).toEqual([3, 6]);

  expect(json).not.toMatch(/"(state|board|random|sequence)"|Fox|Ben|Ann/);
  const hidden = (await world.sessions()).flatMap(({ state }) => [state.board, state.random]);
  const secrets = hidden
    .flat(2)
    .map(String)
    .filter((secret) => secret.length > 5);
  expect([ben.id, world.ann.id, ...secrets].filter((it) => json.includes(it))).toEqual([]);
});

test("an export of over 2 MiB is compressed", async () => {
  const world = await startWorld();
  await winMemory(world, world.ann);
  await world.db
    .updateTable("results")
    .set({ picture: "x".repeat(2_100_000) })
    .execute();
  const { name, data } = await exported(world.ann);
  expect(name).toBe("tiletone-data.json.gz");
  expect(JSON.parse(gunzipSync(data).toString()).results).toHaveLength(1);
});

test("erasing a server leaves no trace of it, and its players keep what is theirs", async () => {
  const { world, away } = await busyWorld();
  await importScores(world.addPlayer("Meg", { manageServer: true }), "Visitor 7");
  const ben = world.ben.in(away.channel);
  await ben.click(await saveGemfall(ben), "Exit");
  await loadGemfall(world.ben);
  expect(await tablesHolding(world, world.guild.id)).toEqual(expect.arrayContaining(EVERY_TABLE));

  world.guild.removeBot();
  // Events arrive in order, so after this answer the bot has heard of its removal.
  await away.command("help");
  await world.services.erasures.eraseServer(world.guild.id);
  await world.pass(10 * MINUTE);
  expect(await tablesHolding(world, world.guild.id, "Visitor", "Quixote")).toEqual([]);
  const { text } = (await away.command("stats")).message;
  expect(text).toContain("best 3 tries · rank 1");
  expect(text).toContain("1-day streak");
  expect((await loadGemfall(away)).text).toContain("Paused");
});
