import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test } from "vitest";
import { Deadlines } from "../../src/engine/deadlines.ts";
import { FramePlayer } from "../../src/engine/frames.ts";
import { allShards } from "../../src/lib/shards.ts";
import { HandClock } from "../support/clock.ts";

const SESSION = { id: "s", version: 1, timeoutMs: 5000, board: { guildId: null } };

function deadlinesWith(outages = {}, shards = allShards(1)) {
  const clock = new HandClock();
  const deadlines = new Deadlines(
    clock,
    { checkLink: async () => true, wasDown: () => false, wasDownForLong: () => false, ...outages },
    shards,
  );
  deadlines.set(SESSION);
  return { clock, deadlines };
}

test("the clock runs from Discord's acceptance, with a second of grace", async () => {
  const { clock, deadlines } = deadlinesWith();
  clock.jump(60_000);
  const due = deadlines.run(SESSION, 100);
  clock.jump(5000);
  expect(deadlines.read(SESSION)).toMatchObject({ elapsedMs: 5100, isOverdue: false });
  clock.jump(999);
  expect(deadlines.read(SESSION).isOverdue).toBe(true);
  expect(await Promise.race([due, nextTurn("waiting")])).toBe("waiting");
  clock.jump(1);
  expect(await due).toBe(1);
});

test("a slow answer is charged no more than a usual one", () => {
  const { deadlines } = deadlinesWith();
  void deadlines.run(SESSION, 2500);
  expect(deadlines.read(SESSION).elapsedMs).toBe(250);
});

test("the next step cancels the wait, and leaves no timer", async () => {
  const { clock, deadlines } = deadlinesWith();
  const due = deadlines.run(SESSION, 0);
  deadlines.set({ ...SESSION, version: 2, timeoutMs: undefined });
  expect([await due, clock.timers]).toEqual(["cancelled", 0]);
});

test("moving to another message moves no deadline", async () => {
  const { clock, deadlines } = deadlinesWith();
  const due = deadlines.run(SESSION, 0);
  clock.jump(3000);
  deadlines.carryOver(SESSION, { ...SESSION, version: 2 });
  clock.jump(3000);
  expect(await due).toBe(2);
});

test.each(["wasDown", "wasDownForLong"])("an outage (%s) ends no game", async (kind) => {
  const { clock, deadlines } = deadlinesWith({ [kind]: () => true });
  const due = deadlines.run(SESSION, 0);
  clock.jump(6000);
  expect(await due).toBe("interrupted");
});

test("a version that this process did not set is interrupted, or running on another shard", () => {
  const later = { ...SESSION, version: 2 };
  expect(deadlinesWith().deadlines.read(later)).toMatchObject({
    isInterrupted: true,
    runsElsewhere: false,
  });
  expect(deadlinesWith({}, { count: 2, ids: [1] }).deadlines.read(later).runsElsewhere).toBe(true);
});

test("aborted frames reject at once, send nothing more and leave no timer", async () => {
  const [clock, controller, sent] = [new HandClock(), new AbortController(), []];
  const send = async ({ cue }) => sent.push(cue) && "accepted";
  const player = new FramePlayer(
    { send, playTones() {}, canAdapt: false },
    clock,
    controller.signal,
  );
  const playing = player.play([1, 2].map((cue) => ({ cue, ms: 500 })));
  await expect.poll(() => clock.timers).toBe(1);
  controller.abort("stop");
  await expect(playing).rejects.toBe("stop");
  expect([sent, clock.timers]).toEqual([[1], 0]);
});
