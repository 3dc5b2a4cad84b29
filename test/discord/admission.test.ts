import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test } from "vitest";
import { Admission, MAX_PER_TURN, spreadOverTurns } from "../../src/discord/admission.ts";
import { Ban } from "../../src/discord/ban.ts";
import { DiscordClock } from "../../src/discord/clock.ts";
import { DAY, HOUR, MINUTE, SECOND } from "../../src/lib/clock.ts";
import { HandClock } from "../support/clock.ts";

const NO_OUTAGES = {
  checkLink: async () => true,
  wasDown: () => false,
  wasDownForLong: () => false,
};

/** The host's clock has kept time with Discord's for an hour, unless the bot has just started. */
function startAdmission({ isNew = false } = {}) {
  const [host, load] = [new HandClock(), { busy: 0 }];
  const clock = new DiscordClock(host);
  const admission = new Admission(clock, new Ban(clock), () => load.busy);
  const check = (age: number, kind: "move" | "other" = "move", pending = 0) =>
    admission.check(host.now() - age, kind, pending);
  /** Twenty clicks a second, each of this age. */
  const stream = (age: number, ms: number) => {
    for (let passed = 0; passed < ms; passed += 50) {
      host.jump(50);
      check(age);
    }
  };
  check(0);
  if (!isNew) host.jump(HOUR);
  check(0);
  return { host, load, check, stream, outages: admission.extend(NO_OUTAGES) };
}

test("a click is judged by Discord's clock, even when no newer one has come", () => {
  const { host, check } = startAdmission();
  host.jump(MINUTE);
  expect([check(2200), check(2400)]).toEqual([undefined, "late"]);
});

test("an overloaded bot keeps its backlog short, prefers moves, and recovers at once", () => {
  const { load, check, stream } = startAdmission();
  load.busy = 1;
  stream(800, 5500);
  expect(check(1500, "other")).toBeUndefined();
  stream(800, 1500);
  expect([check(800), check(800, "other"), check(1100)]).toEqual([
    undefined,
    "overload",
    "overload",
  ]);
  stream(0, SECOND);
  expect([check(800, "other"), check(1100)]).toEqual([undefined, undefined]);
});

test("a backlog that lasts does not come to look normal", () => {
  const { load, check, stream } = startAdmission();
  load.busy = 1;
  stream(900, 10 * MINUTE);
  expect(check(1100)).toBe("overload");
});

test("an idle bot drops nothing over Discord's own delay", () => {
  const { check, stream } = startAdmission();
  stream(1500, 5 * SECOND);
  expect(check(1500, "other")).toBeUndefined();
});

test("the work under way is bounded, and the last third of it is for moves", () => {
  const { check } = startAdmission();
  expect([check(0, "other", 2047), check(0, "other", 2048)]).toEqual([undefined, "overload"]);
  expect([check(0, "move", 3071), check(0, "move", 3072)]).toEqual([undefined, "overload"]);
});

test("a backlog counts as an outage, and one late click does not", () => {
  const { host, check, stream, outages } = startAdmission();
  const since = host.now();
  host.jump(SECOND);
  check(5000);
  expect(outages.wasDown(null, since)).toBe(false);
  stream(1500, SECOND);
  expect(outages.wasDown(null, since)).toBe(true);
});

test.each([0.01, 0.03, 0.07])("a clock that gains %f drops no fresh click", (gain) => {
  const { host, check, outages } = startAdmission({ isNew: true });
  const startedAt = host.now();
  const fresh = () => 40 + (host.now() - startedAt) * gain;
  const pauses = [10 * MINUTE, ...Array(600).fill(200), 5 * SECOND, MINUTE, DAY, 40 * SECOND];
  const reasons = pauses.flatMap((pause) => {
    host.jump(pause);
    return check(fresh(), "other") ?? [];
  });
  expect([reasons, outages.wasDown(null, startedAt)]).toEqual([[], false]);
  expect(check(fresh() + 2700)).toBe("late");
});

test("a steady clock that begins to run fast drops no fresh click", () => {
  const { host, check } = startAdmission();
  const reasons = Array.from({ length: 300 }, (_, second) => {
    host.jump(SECOND);
    return check(70 * second);
  });
  expect(reasons.filter(Boolean)).toEqual([]);
});

test("1,500 commands in two seconds are all taken by a bot that handles 400 a second", () => {
  const { host, load, check } = startAdmission();
  load.busy = 1;
  const reasons = Array.from({ length: 1500 }, (_, index) => {
    host.jump(SECOND / 400);
    // Not one has been answered yet, as if they all waited for one slow write.
    return check(index * (SECOND / 400 - (2 * SECOND) / 1500), "other", index);
  });
  expect(reasons.filter(Boolean)).toEqual([]);
});

test("a burst is taken in order, a few in each turn, and a lone click at once", async () => {
  const taken: number[] = [];
  const take = spreadOverTurns((item: number) => void taken.push(item));
  const burst = Array.from({ length: 2 * MAX_PER_TURN + 1 }, (_, index) => index);
  for (const item of burst) take(item);
  expect(taken).toHaveLength(MAX_PER_TURN);
  await nextTurn();
  expect(taken).toHaveLength(2 * MAX_PER_TURN);
  await nextTurn();
  take(-1);
  expect(taken).toEqual([...burst, -1]);
});
