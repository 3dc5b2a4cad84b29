import { describe, expect, test } from "vitest";
import { changeSettings } from "../../src/features/settings/server-settings.ts";
import { bestVisibleMove, visiblePoints } from "../../src/games/match3/cascade.ts";
import { PUZZLE_GRID, unpack } from "../../src/games/match3/grid.ts";
import { findMoves } from "../../src/games/match3/runs.ts";
import { DAY, HOUR, MINUTE } from "../../src/lib/clock.ts";
import { startMemory, winDaily, winMemory } from "../games/pairs/sitting.ts";
import { deleteData, loadGemfall, tablesHolding } from "../support/traces.ts";
import { accepted, forfeit } from "./duelling.ts";
import { findPairs, started, tryPair } from "./partying.ts";
import { GEMFALL, PLAYS, playToEnd, repeatRounds, scoreGems, tileId, typeIn } from "./plays.ts";
import { openGameStats } from "./rankings.ts";
import { startWorld, type World } from "./world.ts";

const review = async (player, ending) => (await player.click(ending, "Review")).message;

const replayCount = async ({ db }: World) =>
  (await db.selectFrom("replays").select("id").execute()).length;

/** The options of the select that opens replays. */
const replaysOn = (message) =>
  message.selects.find(({ customId }) => customId.startsWith("review"))?.options ?? [];

const open = async (player, message, index = 0) =>
  (await player.select(message, replaysOn(message)[index].value)).message;

/** Lets days pass without running each minute's jobs. */
async function later(world: World, ms: number) {
  await world.restart(ms);
  await world.pass(MINUTE);
}

describe.each([false, true])("with art: %s", (art) => {
  test.each(PLAYS)(
    "$game ends with a private Review that steps both ways, after a restart too",
    async (play) => {
      const world = await startWorld({ art, env: { ART: "off" } });
      const { ann } = world;
      const board = await play.begin(world, ann);
      if (play === GEMFALL) await scoreGems(world, ann, board);
      await playToEnd(play, world, ann, board);
      await world.restart(10_000, { ART: art ? "on" : "off" });
      const copy = await review(ann, board);
      const summary = copy.text;
      expect(summary.includes("<:")).toBe(art);
      const lines = play === GEMFALL ? /Ended early.*Luck:/s : /Skill: .*Luck:/s;
      expect([copy.private, summary]).toEqual([true, expect.stringMatching(lines)]);

      await ann.click(copy, "From the start");
      const first = copy.text;
      expect(first).toMatch(/^\*\*(Try|Round|Move) 1 of \d+\*\* · took \d+\.\d s\n/);
      expect(copy.button("Previous")?.disabled).toBe(true);
      await ann.click(copy, "Next");
      expect(copy.text).toMatch(/^\*\*\w+ 2 of/);
      await ann.click(copy, "Previous");
      expect(copy.text).toBe(first);
      await ann.click(copy, "Summary");
      expect(copy.text).toBe(summary);
    },
  );
});

test("the summary opens on the slip, which shows the forgotten tile and no unseen one", async () => {
  const world = await startWorld();
  const { ann } = world;
  const game = await startMemory(world, ann);
  const [[a, twin], [b], [c]] = game.pairs;
  await game.turn(a, b, twin, c);
  await game.win({ pairs: 3 });
  const copy = await review(ann, game.board);
  expect(copy.text).toContain(
    `**Try 2:** ${game.faceAt(a)} at ${twin} and ${game.faceAt(c)} at ${c}. You had seen ${game.faceAt(a)} at ${a}.`,
  );
  await ann.click(copy, "First mistake");
  expect(copy.text).toContain("Try 2 of 5");
  expect(copy.buttons.slice(0, 16).flatMap(({ emoji }, index) => (emoji ? index + 1 : []))).toEqual(
    [a, twin, c].sort((one, other) => one - other),
  );
  expect(copy.button("Next mistake")?.disabled).toBe(true);
  expect((await ann.click(copy, copy.buttons[0].customId)).kind).toBe("acknowledged");
});

test("a table's results can be watched by anyone in that server, with the time of each move", async () => {
  const world = await startWorld();
  const { ann, ben } = world;
  world.thinkMs = 700;
  await winMemory(world, ann, 2);
  await winMemory(world, ann, 3);
  for (const period of ["all", "week"]) {
    const { message } = await ben.command("leaderboard", { game: "memory", period });
    const table = (await ben.click(message, "Replays")).message;
    expect(replaysOn(table)).toMatchObject([{ label: "Ann", description: "Rank 1 · 5 tries" }]);
    const copy = await open(ben, table);
    expect([copy.private, copy.text]).toEqual([
      true,
      expect.stringMatching(/Ann · Classic · Solo · 5 tries.*They had (already )?seen/s),
    ]);
    await ben.click(copy, "From the start");
    expect(copy.text).toContain("Try 1 of 5** · took 1.4 s");
  }
});

test("a daily is closed to others until its date has ended everywhere", async () => {
  const world = await startWorld();
  const { board } = await winDaily(world, world.ann);
  expect((await review(world.ann, board)).text).toContain("Skill:");
  const copy = await open(world.ben, await openGameStats(world.ben, "Concentration", world.ann));
  await later(world, DAY - HOUR);
  await world.ben.click(copy, "Try again");
  expect(copy.text).toContain("can still be played somewhere");
  await later(world, HOUR);
  await world.ben.click(copy, "Try again");
  expect(copy.text).toContain("Skill:");
});

test("the Gemfall daily's better moves wait for its player too, but its summary does not", async () => {
  const world = await startWorld();
  const { ann } = world;
  await later(world, 3 * DAY);
  const board = (await ann.command("daily", { game: "match3" })).message;
  let best = "";
  while (!best) {
    const gems = unpack((await world.stateOf<{ board: string }>(board)).board);
    const top = bestVisibleMove(PUZZLE_GRID, gems);
    const swaps = [...findMoves(gems, PUZZLE_GRID)].map(({ swap }) => swap);
    const worse = swaps.find((swap) => visiblePoints(PUZZLE_GRID, gems, swap) <= top.points - 30);
    if (worse) best = PUZZLE_GRID.swapName(top.swap);
    await typeIn(ann, board, tileId(board, "type"), PUZZLE_GRID.swapName(worse ?? top.swap));
    await world.pass(1000);
  }
  await typeIn(ann, board, tileId(board, "type"), "exit");
  const mistake = async () => {
    const copy = await review(ann, board);
    const summary = copy.text;
    await ann.click(copy, "First mistake");
    return summary + copy.text;
  };
  const early = await mistake();
  expect(early).toMatch(/You took \d+.*the better moves appear/s);
  expect(early).not.toMatch(/best move was|💡/);
  await later(world, DAY);
  expect(await mistake()).toMatch(new RegExp(`The best move was \\*\\*${best}.*💡`, "s"));
});

test("each player of a duel reviews their own turns, and can see the other's", async () => {
  const { world, duel, ann, ben } = await accepted("memory");
  const first = duel.text.includes("**Ann**'s turn") ? ann : ben;
  await typeIn(first, duel, "Type position", "1 2");
  await forfeit(ann, duel);
  const other = first === ann ? ben : ann;
  expect((await review(first, duel)).text).toContain("You made no memory slip in 1 try");
  const copy = await review(other, duel);
  expect(replaysOn(copy)).toMatchObject([{ label: first.name }]);
  await other.select(copy, replaysOn(copy)[0].value);
  expect(copy.text).toContain("They made no memory slip");

  await deleteData(first);
  expect(await tablesHolding(world, first.id)).toEqual([]);
  expect(await replayCount(world)).toBe(1);
});

test("a race is closed to others until it is over, and keeps the board that it cut short", async () => {
  const { world, duel, ann, ben } = await accepted("match3");
  const anns = (await ann.click(duel, "Ready")).message;
  const bens = (await ben.click(duel, "Ready")).message;
  await scoreGems(world, ben, bens);
  await playToEnd(GEMFALL, world, ann, anns);
  expect((await review(ann, anns)).text).toContain("You took");
  await playToEnd(GEMFALL, world, ann);
  const stats = await openGameStats(ben, "Gemfall", ann);
  expect((await open(ben, stats, 1)).text).toContain("still being played");

  await forfeit(ben, duel);
  expect((await open(ben, stats, 1)).text).toContain("They took");
  expect((await review(ben, duel)).text).toContain("You took");
});

test("a loaded game is reviewed from its first move, but never past a save that still counts", async () => {
  const world = await startWorld();
  const { ann } = world;
  const board = await GEMFALL.begin(world, ann);
  await scoreGems(world, ann, board);
  await typeIn(ann, board, tileId(board, "type"), "save");
  const loaded = await loadGemfall(ann);
  await ann.click(loaded, tileId(loaded, "resume"));
  await playToEnd(GEMFALL, world, ann, loaded);
  const copy = await review(ann, loaded);
  await ann.click(copy, "From the start");
  expect(copy.text).toContain("Move 1 of 2");

  // No way of playing leaves such a save, so the test makes one.
  await world.db.updateTable("saves").set({ ranked: 1 }).execute();
  await ann.click(copy, "Next");
  expect(copy.text).toContain("The replay stops at a save");
});

test("/stats shows how skill is changing, and reopens a recent game", async () => {
  const world = await startWorld();
  const { ann } = world;
  await winMemory(world, ann, 3);
  await winMemory(world, ann);
  for (const _ of ["measured", "remembered"]) {
    const stats = await openGameStats(ann, "Memory");
    expect(stats.text).toContain(
      "Memory, tries without a memory slip: **100%** in the last game, up from 67%",
    );
    expect((await open(ann, stats, 1)).text).toContain("Skill: 67%");
  }
});

test("a review and the recent games say how a game ended, and when by the local clock", async () => {
  const world = await startWorld({ at: "2027-03-03T23:30:00Z" });
  const { ann } = world;
  await changeSettings(world.db, world.guild.id, { zone: "Asia/Tokyo" });
  await winMemory(world, ann);
  const lost = await startMemory(world, ann);
  for (let tries = 0; tries < 9; tries++) await lost.turn(...lost.miss);
  const quit = await startMemory(world, ann);
  await quit.turn(...quit.miss);
  await ann.click(quit.board, "Quit");
  const options = replaysOn(await openGameStats(ann, "Memory"));
  expect(options.map(({ description }) => description)).toEqual([
    "Classic · Solo · 1 try · Given up",
    "Classic · Solo · 9 tries · Lost",
    "Classic · Solo · 3 tries · Won",
  ]);
  expect(options[0].label).toMatch(/Mar 4|4 Mar/);
  expect((await review(ann, lost.board)).text).toMatch(/9 tries · Lost · <t:\d+:d>/);
});

test.each(PLAYS)("$game, given up untouched, leaves no result and no replay", async (play) => {
  const world = await startWorld();
  if (play.game !== "simon") await play.begin(world, world.ann);
  else await world.ann.click((await world.ann.command("simon")).message, "Start New Game");
  const [{ id }] = await world.db.selectFrom("sessions").select("id").execute();
  await world.services.sessions.dispatch(id, { type: "quit" });
  for (const table of ["results", "bests", "replays"] as const)
    expect(await world.db.selectFrom(table).selectAll().execute()).toEqual([]);
});

test("a replay is kept for 30 days, and for as long as it is a best", async () => {
  const world = await startWorld();
  const { ann } = world;
  const [best, worse] = [await winMemory(world, ann, 1), await winMemory(world, ann, 2)];
  const daily = await winDaily(world, ann);
  await later(world, 29 * DAY);
  expect(await replayCount(world)).toBe(3);
  await later(world, 2 * DAY);
  expect((await review(ann, worse.board)).text).toContain("This game has no replay");
  for (const { board } of [best, daily])
    expect((await review(ann, board)).text).toContain("Skill:");
  await winMemory(world, ann);
  await world.pass(MINUTE);
  expect((await review(ann, best.board)).text).toContain("This game has no replay");
});

test("removing a member's scores removes their replays, even one that is open", async () => {
  const world = await startWorld();
  const copy = await review(world.ben, (await winMemory(world, world.ann)).board);
  const meg = world.addPlayer("Meg", { manageServer: true });
  await meg.click(
    (await meg.command("scores remove", { member: world.ann })).message,
    "Yes, remove",
  );
  await world.ben.click(copy, "From the start");
  expect([copy.text, await replayCount(world)]).toEqual([expect.stringContaining("no replay"), 0]);
});

test("the export lists a player's moves, and nothing of the deal", async () => {
  const world = await startWorld();
  const { ann } = world;
  const game = await startMemory(world, ann);
  await game.turn(1);
  await game.type("2");
  await ann.click(game.board, "Quit");
  const simon = (await ann.command("simon")).message;
  await ann.click(simon, "Start New Game");
  await repeatRounds(world, ann, simon, 1);
  await world.passUntil(simon, "Time ran out");
  const { message } = await ann.click((await ann.command("privacy")).message, "Export my data");
  const json = message.files[0].data.toString();
  expect(JSON.parse(json).replays).toMatchObject([
    { game: "memory", score: 1, moves: "1 (100 ms), 2 (200 ms), quit (100 ms)" },
    { game: "simon", score: 1 },
  ]);
  expect(json).not.toMatch(/random|sequence|"board"|Fox|Panda/);
});

test("a party's round opens to others when it ends, and lists that round's players", async () => {
  const { world, party, boards, ann, ben, cy } = await started();
  await findPairs(world, ben, boards.get(ben));
  const copy = await review(ben, boards.get(ben));
  expect([copy.text, replaysOn(copy)]).toEqual([expect.stringContaining("Party"), []]);
  for (const player of [ann, cy]) {
    await tryPair(world, player, boards.get(player));
    await player.click(boards.get(player), "Quit");
  }
  await world.passUntil(party, "The round is over");
  const anns = await review(ann, boards.get(ann));
  expect(replaysOn(anns).map(({ label }) => label)).toEqual(["Ben", "Cy"]);
  await ann.select(anns, replaysOn(anns)[0].value);
  expect(anns.text).toContain("Ben · Party");
  // Ben is "they", whether or not the deal led him into a memory slip.
  expect(anns.text).toMatch(/They (made|had)/);
});
