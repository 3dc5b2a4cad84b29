import { describe, expect, test, vi } from "vitest";
import { SqlSessionStore } from "../../src/engine/session-store.ts";
import type { State as Gemfall } from "../../src/games/match3/timed/rules.ts";
import { MINUTE, SECOND } from "../../src/lib/clock.ts";
import { PLAYS } from "../e2e/plays.ts";
import { startWorld, type World } from "../e2e/world.ts";
import { freePort } from "../support/port.ts";

const [SIMON, GEMFALL] = ["simon", "match3"].map(
  (id) => PLAYS.filter(({ game }) => game === id)[0],
);

const dropped = (world: World) =>
  expect.poll(() => world.logs.join()).toContain("dropped unanswered");

describe.each(PLAYS)("$game", (play) => {
  test("a click that is too old to be answered is not applied, and stops the clock", async () => {
    const world = await startWorld();
    const board = await play.begin(world, world.ann);
    const [name, before] = [await play.move(world, board), await world.sessions()];
    const click = world.ann.holdClick(board, name);
    await world.pass(2700);
    void click.deliver();
    await dropped(world);
    await world.pass(10 * MINUTE);
    expect([(await click.outcome).kind, await world.sessions()]).toEqual(["failed", before]);
    expect((await world.ann.click(board, name)).kind).toBe("updated");
    expect([await world.results(), world.takeViolations()]).toEqual([[], ["unanswered"]]);
  });

  test("a click that grows too old while the database is read is not applied", async () => {
    const world = await startWorld();
    const board = await play.begin(world, world.ann);
    const [name, before] = [await play.move(world, board), await world.sessions()];
    const { find } = SqlSessionStore.prototype;
    const slow = vi.spyOn(SqlSessionStore.prototype, "find");
    slow.mockImplementationOnce(function (this: SqlSessionStore, ...args) {
      slow.mockRestore();
      world.clock.jump(2700);
      return find.apply(this, args);
    });
    void world.ann.forceClick(board, name);
    await dropped(world);
    await world.pass(10 * MINUTE);
    expect([await world.sessions(), world.takeViolations()]).toEqual([before, ["unanswered"]]);
  });
});

describe.each(PLAYS.filter(({ timed }) => timed))("$game", (play) => {
  test.each([3 * SECOND, 7 * SECOND, 5 * MINUTE])(
    "a stall of %i ms stops the clock",
    async (ms) => {
      const world = await startWorld();
      const board = await play.begin(world, world.ann);
      const name = await play.move(world, board);
      world.clock.freeze(ms);
      await world.pass(10 * MINUTE);
      expect((await world.ann.click(board, name)).frame?.text).toMatch(/Interrupted|Paused/);
      expect(await world.results()).toEqual([]);
    },
  );

  test("a game that begins after a stall runs out as usual", async () => {
    const world = await startWorld();
    await play.begin(world, world.ben);
    world.clock.freeze(7 * SECOND);
    await world.passUntil(await play.begin(world, world.ann), /Time ran out|Time's up/);
  });

  test("a click during a ban is not applied, and the game outlives the ban", async () => {
    const world = await startWorld();
    const board = await play.begin(world, world.ann);
    const [name, before] = [await play.move(world, board), await world.sessions()];
    world.discord.faults.once({ kind: "ban" });
    void world.ben.command("help");
    await expect.poll(() => world.logs.join()).toContain("banned");
    const click = world.ann.forceClick(board, name);
    await expect.poll(() => world.services.sessions.activeCount).toBe(0);
    await world.pass(10 * MINUTE);
    expect([(await click).kind, await world.sessions()]).toEqual(["failed", before]);
    expect(world.takeViolations()).toEqual(["unanswered", "unanswered"]);
  });
});

test("a press made in time counts, though a brief stall holds it past the grace", async () => {
  const world = await startWorld();
  const board = await SIMON.begin(world, world.ann);
  await world.pass(4800);
  const press = world.ann.holdClick(board, await SIMON.move(world, board));
  world.clock.freeze(1500);
  await world.pass(0);
  expect((await press.deliver()).kind).toBe("updated");
  expect(await world.results()).toEqual([]);
});

test("the time that a move waits to be read is not taken from Gemfall's clock", async () => {
  const world = await startWorld();
  const board = await GEMFALL.begin(world, world.ann);
  const before = (await world.stateOf<Gemfall>(board)).timeLeft;
  const pause = world.ann.holdClick(board, "Pause");
  await world.pass(2000);
  await pause.deliver();
  expect(before - (await world.stateOf<Gemfall>(board)).timeLeft).toBe(250);
});

test("neither a stranger's late click nor a late repeat stops a clock", async () => {
  const world = await startWorld();
  const board = await SIMON.begin(world, world.ann);
  const own = world.ann.holdClick(board, await SIMON.move(world, board));
  await own.deliver();
  await world.passUntil(board, "Your turn");
  const strange = world.ben.holdClick(board, "Red");
  await world.pass(2700);
  void own.deliver();
  void strange.deliver();
  await dropped(world);
  await world.passUntil(board, "Time ran out");
  expect(world.takeViolations()).toEqual(["unanswered"]);
});

test("a flood of old clicks is shed whole, counted in /metrics and logged once", async () => {
  const port = await freePort();
  const world = await startWorld({ env: { METRICS_PORT: String(port) } });
  const board = await GEMFALL.begin(world, world.ann);
  const before = await world.sessions();
  const clicks = Array.from({ length: 30 }, () => world.ann.holdClick(board, "Pause"));
  await world.pass(4 * SECOND);
  for (const click of clicks) void click.deliver();
  const metrics = async () => (await fetch(`http://127.0.0.1:${port}/metrics`)).text();
  await expect.poll(metrics).toContain('tiletone_shed_total{reason="late"} 30');
  expect(await world.sessions()).toEqual(before);
  expect(world.logs.filter((line) => line.includes("dropped"))).toHaveLength(1);
});
