import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { LinkProbe } from "../../src/discord/link-probe.ts";
import { MINUTE, SECOND } from "../../src/lib/clock.ts";
import { GEMFALL, SIMON } from "../e2e/plays.ts";
import { startWorld, type World } from "../e2e/world.ts";
import { HandClock } from "../support/clock.ts";

/** Moves both the games' clock and real time, on which a probe gives up. */
async function passInSilence({ clock }: World, ms: number) {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  for (let passed = 0; passed < ms; passed += 250) {
    clock.jump(250);
    await vi.advanceTimersByTimeAsync(250);
    await nextTurn();
  }
  vi.useRealTimers();
}

test.each([
  { play: SIMON, seconds: 12 },
  { play: GEMFALL, seconds: 190 },
])("$seconds s of silence cost no game of $play.game", async ({ play, seconds }) => {
  const world = await startWorld();
  const board = await play.begin(world, world.ann);
  const name = await play.move(world, board);
  const restore = world.discord.silenceGateway();
  await passInSilence(world, seconds * SECOND);
  expect((await world.bot.health()).gateway).toBe("down");

  restore();
  await world.pass(MINUTE);
  expect((await world.ann.click(board, name)).frame?.text).toMatch(/Interrupted|Paused/);
  expect([await world.results(), (await world.bot.health()).gateway]).toEqual([[], "up"]);
});

test("a press that a short silence holds past the deadline's grace costs no game", async () => {
  const world = await startWorld();
  const board = await SIMON.begin(world, world.ann);
  await world.pass(3 * SECOND);
  const restore = world.discord.silenceGateway();
  void world.ann.forceClick(board, await SIMON.move(world, board));
  await passInSilence(world, 4 * SECOND);
  restore();
  await world.pass(MINUTE);
  expect([await world.results(), world.takeViolations()]).toEqual([[], ["unanswered"]]);
});

test("on a good link, Simon's five seconds end after one more of grace", async () => {
  const world = await startWorld();
  const board = await SIMON.begin(world, world.ann);
  const turnAt = board.frame.at;
  await world.passUntil(board, "Time ran out");
  expect(board.frame.at - turnAt).toBe(6 * SECOND);
});

function startProbe(roundTripMs: number) {
  const clock = new HandClock();
  const sent: unknown[] = [];
  const send = async (payload: unknown) => {
    sent.push(payload);
    clock.after(roundTripMs, () => probe.noteHeard());
  };
  const probe = new LinkProbe(clock, { send, onSilent() {}, onHeardAgain() {} });
  onTestFinished(() => probe.abandon());
  return { clock, probe, sent };
}

test("a hundred deadlines a second share 60 probes a minute, and each is answered within its grace", async () => {
  const { clock, probe, sent } = startProbe(100);
  const waits: number[] = [];
  for (let passed = 0; passed < MINUTE; passed += 10) {
    const askedAt = clock.now();
    void probe.check().then((isAlive) => isAlive && waits.push(clock.now() - askedAt));
    clock.jump(10);
    await Promise.resolve();
  }
  expect(sent).toHaveLength(60);
  expect(waits.length).toBeGreaterThan(5900);
  expect(Math.max(...waits)).toBeLessThanOrEqual(SECOND);
});

test("an event that comes in time makes a probe needless", async () => {
  const { clock, probe, sent } = startProbe(100);
  const isAlive = probe.check();
  clock.jump(200);
  probe.noteEvent(7);
  clock.jump(SECOND);
  expect([await isAlive, sent]).toEqual([true, []]);
  void probe.check();
  clock.jump(SECOND);
  expect(sent).toEqual([{ op: 1, d: 7 }]);
});
