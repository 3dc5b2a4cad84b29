import { expect, test, vi } from "vitest";
import { closeIdleSessions, idleSince, recordUptime } from "../../src/features/boards/idle.ts";
import { match3 } from "../../src/games/match3/index.ts";
import { memory } from "../../src/games/memory/index.ts";
import { DAY, HOUR } from "../../src/lib/clock.ts";
import { allShards } from "../../src/lib/shards.ts";
import { msg } from "../../src/ui/translator.ts";
import { ANN, BEN, startEngine } from "./support.ts";

const QUIT = { replace: () => ({ type: "quit" }) };

test("two starts at once make one session", async () => {
  const { startSolo, rows } = await startEngine();
  const outcomes = await Promise.all([startSolo(memory), startSolo(memory)]);
  expect(outcomes.map(({ type }) => type)).toEqual(["board", "conflict"]);
  expect(await rows("sessions")).toHaveLength(1);
});

test("a replacement that fails leaves the old game, its score and its board untouched", async () => {
  const { startSolo, rows, edits } = await startEngine();
  await startSolo(memory);
  const before = await rows("sessions");
  await expect(
    startSolo(memory, ANN, { ...QUIT, write: () => Promise.reject(new Error("full")) }),
  ).rejects.toThrow();
  expect([await rows("sessions"), await rows("results"), edits]).toEqual([before, [], []]);
});

test("a session that another process has changed is not deleted", async () => {
  const here = await startEngine();
  const there = await startEngine({ store: here.store });
  const { session } = await here.startSolo(match3);
  const transact = here.store.transact;
  vi.spyOn(here.store, "transact").mockImplementationOnce(async (work) => {
    await there.move(session.id, "hint");
    return transact(work);
  });
  const load = { replace: () => ({ type: "suspend", notice: msg("board.replaced") }) };
  await expect(here.startSolo(match3, ANN, load)).rejects.toThrow();
  expect(await here.rows("sessions")).toMatchObject([{ id: session.id, version: 1 }]);
  expect(await here.rows("saves")).toEqual([]);
});

const UNREADABLE = [
  ["is not JSON", () => "{"],
  ["lacks a field", (session) => JSON.stringify({ ...session, players: [] })],
  ["names an unknown game", (session) => JSON.stringify({ ...session, game: "chess" })],
  [
    "holds a state that its rules cannot read",
    (session) => JSON.stringify({ ...session, state: null }),
  ],
];

async function withUnreadable(spoil) {
  const engine = await startEngine();
  const { session } = await engine.startSolo(memory);
  await engine.store.db
    .updateTable("sessions")
    .set({ data: spoil(session) })
    .execute();
  return engine;
}

test.each(UNREADABLE)("a session that %s does not stop the idle sweep", async (_, spoil) => {
  const engine = await withUnreadable(spoil);
  // A game with no try yet would leave no result.
  const { session } = await engine.startSolo(memory, BEN);
  for (const position of ["1", "2"]) await engine.move(session.id, position, BEN);
  const startedAt = engine.clock.now();
  engine.clock.jump(DAY);
  await closeIdleSessions(engine, startedAt);
  expect([await engine.rows("sessions"), await engine.rows("session_players")]).toEqual([[], []]);
  expect(await engine.rows("results")).toMatchObject([{ player: BEN.id }]);
  expect(engine.errors).toEqual([expect.stringContaining("cannot be read")]);
});

test.each(UNREADABLE)("a session that %s does not block a new game", async (_, spoil) => {
  const { startSolo } = await withUnreadable(spoil);
  expect((await startSolo(memory, ANN, QUIT)).type).toBe("board");
});

test("a move made while the idle sweep runs keeps its game", async () => {
  const engine = await startEngine();
  const { session } = await engine.startSolo(memory);
  const startedAt = engine.clock.now();
  engine.clock.jump(DAY);
  const dispatch = engine.sessions.dispatch.bind(engine.sessions);
  vi.spyOn(engine.sessions, "dispatch").mockImplementationOnce(async (...args) => {
    await engine.move(session.id, "1");
    return dispatch(...args);
  });
  await closeIdleSessions(engine, startedAt);
  expect(await engine.rows("sessions")).toMatchObject([{ version: 1 }]);
});

test("downtime is not idleness, even if the shards change over it", async () => {
  const engine = await startEngine({ shards: allShards(2) });
  const { clock, store, rows } = engine;
  await engine.startSolo(memory);
  await recordUptime(store.db, {
    shards: allShards(1),
    startedAt: clock.now(),
    aliveAt: clock.now() + 23 * HOUR,
  });
  clock.jump(25 * HOUR);
  const restartedAt = clock.now();
  for (const [wait, left] of [
    [0, 1],
    [HOUR - 1, 1],
    [1, 0],
  ]) {
    clock.jump(wait);
    await closeIdleSessions(engine, restartedAt);
    expect(await rows("sessions")).toHaveLength(left);
  }
});

test("another process's uptime counts only if it served these shards", () => {
  const period = (count, ids) => [{ shards: { count, ids }, startedAt: 0, aliveAt: 2 * DAY }];
  expect(idleSince(period(2, [0]), { count: 2, ids: [1] })).toBeUndefined();
  expect(idleSince(period(2, [1]), { count: 4, ids: [1, 3] })).toBe(DAY);
});
