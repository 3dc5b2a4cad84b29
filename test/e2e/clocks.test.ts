import { describe, expect, onTestFinished, test, vi } from "vitest";
import { DiscordClock } from "../../src/discord/clock.ts";
import { HOUR, MINUTE, SECOND, systemClock } from "../../src/lib/clock.ts";
import { winDaily } from "../games/pairs/sitting.ts";
import { HandClock } from "../support/clock.ts";
import { startDuel } from "../support/traces.ts";
import { startWorld } from "./world.ts";

describe.each([40, -40])("with Discord %i s ahead of the host", (seconds) => {
  const discord = { clockOffsetMs: seconds * SECOND };

  test("a turn of 60 s counts down from 60, and lasts that long", async () => {
    const world = await startWorld({ discord });
    const duel = await startDuel("memory", world.ann, world.ben);
    const endsAt = Number(/<t:(\d+):R>/.exec(duel.text)?.[1]) * SECOND;
    expect(Math.abs(endsAt - duel.frame.at - MINUTE)).toBeLessThanOrEqual(SECOND);
    await world.pass(MINUTE - SECOND);
    expect(duel.text).toContain("**Ann**'s turn");
    await world.passUntil(duel, "made no move for 60 s", 3 * SECOND);
  });

  test.each([
    ["2027-03-03T23:59:40Z", "2027-03-03"],
    ["2027-03-04T00:00:10Z", "2027-03-04"],
  ])("at %s there is one attempt, at the daily of %s", async (time, day) => {
    const at = new Date(Date.parse(time) - discord.clockOffsetMs).toISOString();
    const world = await startWorld({ at, discord });
    await winDaily(world, world.ann);
    expect(await world.results()).toMatchObject([{ day }]);
    await world.restart(5 * SECOND);
    const { message } = await world.ann.command("daily", { game: "concentration" });
    expect(message.text).toContain("today's one attempt");
  });
});

test("the games' clock does not follow a step of the host's clock", () => {
  const before = systemClock.now();
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + HOUR });
  onTestFinished(() => void vi.useRealTimers());
  expect(Date.now() - before).toBeGreaterThan(HOUR - MINUTE);
  expect(systemClock.now() - before).toBeLessThan(MINUTE);
});

test("events that arrive late do not set Discord's time back", () => {
  const host = new HandClock();
  const clock = new DiscordClock(host);
  clock.noteEvent(host.now() + 40 * SECOND);
  for (let event = 0; event < 20; event++) {
    host.jump(SECOND);
    clock.noteEvent(host.now() + 35 * SECOND);
    expect(clock.now() - host.now()).toBe(40 * SECOND);
  }
});
