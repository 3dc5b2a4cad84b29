import { expect, test } from "vitest";
import { tooManyRequests } from "../../playground/discord/rest/rate-limits.ts";
import { Ban } from "../../src/discord/ban.ts";
import { MINUTE, SECOND } from "../../src/lib/clock.ts";
import { text } from "../../src/ui/blocks.ts";
import { startWorld } from "../e2e/world.ts";
import { HandClock } from "../support/clock.ts";
import { tempFolder } from "../support/folder.ts";
import { realTimeDiscord, tiletone } from "../support/program.ts";

const BANNED = "banned this host's IP address";

test("a ban makes one growing pause for every edit and callback, and one line in the log", async () => {
  const world = await startWorld();
  const { discord, ann, ben, clock } = world;
  const boards = [];
  for (const player of [ann, ben]) {
    const { message } = await player.command("simon");
    await player.click(message, "Start New Game");
    boards.push(message);
  }
  discord.clearLogs();
  discord.faults.rest = () => ({ kind: "ban" });
  await world.pass(10 * SECOND);
  const unanswered = ann.command("help");
  await expect.poll(() => discord.requests.length).toBeGreaterThan(0);
  await world.pass(5 * MINUTE);
  expect((await unanswered).kind).toBe("failed");

  const times = discord.requests.map(({ at }) => at);
  const pauses = times.slice(1).map((at, index) => (at - times[index]) / SECOND);
  expect(pauses).toEqual([1, 2, 4, 8, 16, 32, 60, 60, 60, 60]);
  expect(world.logs.filter((line) => JSON.parse(line).level >= 40)).toEqual([
    expect.stringMatching(`${BANNED}.*did not say for how long`),
  ]);

  discord.faults.rest = undefined;
  for (const board of boards) await world.passUntil(board, "press Ready");
  expect((await ben.command("help")).kind).toBe("replied");
  expect(world.logs.join()).toContain("Discord takes requests again");
  expect(clock.now() - times[times.length - 1]).toBeLessThan(2 * MINUTE);
  expect(world.takeViolations()).toEqual(["unanswered"]);
});

test("a callback that meets a ban is not tried again", async () => {
  const world = await startWorld();
  world.discord.clearLogs();
  world.discord.faults.rest = () => ({ kind: "ban", retryAfterMs: 3600 * SECOND });
  void world.ann.command("help");
  await expect.poll(() => world.logs.join()).toMatch(`${BANNED} with a 429, for 1 h 0 min`);
  await world.pass(MINUTE);
  expect(world.discord.requests).toHaveLength(1);
  expect(world.takeViolations()).toEqual(["unanswered"]);
});

test("a global rate limit is not called a ban, and clicks are answered during it", async () => {
  const world = await startWorld();
  world.discord.faults.once({ kind: "refusal", error: tooManyRequests(64_570, "global") });
  const { serverApi } = world.services;
  const result = await serverApi.post(world.guild.general.id, [text("Hello")], "1");
  expect(result).toMatchObject({ type: "throttled", retryAfter: expect.closeTo(65_000, -3) });
  expect((await world.ann.command("help")).kind).toBe("replied");
  expect(world.logs.filter((line) => JSON.parse(line).level >= 40)).toEqual([
    expect.stringContaining("global rate limit"),
  ]);
});

test.each([
  [{}, true],
  [{ retryAfter: "0" }, true],
  [{ retryAfter: "3600", scope: "global" }, true],
  [{ retryAfter: "1", scope: "global" }, false],
  [{ retryAfter: "65", scope: "global" }, false],
  [{ retryAfter: "65" }, true],
  [{ retryAfter: "3600", scope: "user" }, false],
  [{ retryAfter: "30", scope: "shared" }, false],
])("a 429 with %j is a ban: %s", (headers, isBan) => {
  const ban = new Ban(new HandClock());
  ban.noteResponse(429, headers);
  expect(ban.isPausing).toBe(isBan);
});

test("the answers to requests from before a ban neither lengthen nor end its pause", () => {
  const ban = new Ban(new HandClock());
  for (const status of [429, 429, 204, 429]) ban.noteResponse(status, {});
  expect(ban.holdBack()?.retryAfter).toBe(SECOND);
});

const WAIT = { retryAfterMs: 82_721 * SECOND };

test.each([
  ["ban", "/applications/@me", BANNED],
  ["ban", "/gateway/bot", BANNED],
  ["rate-limit", "/applications/@me", "rate-limited GET /applications/@me"],
  ["rate-limit", "/gateway/bot", "rate-limited GET /gateway/bot"],
] as const)("a start under a long %s on %s says so, and for how long", async (kind, path, line) => {
  const world = await startWorld({ env: { SHARD_COUNT: "1" } });
  await world.stop();
  world.discord.faults.rest = ({ route }) => (route === path ? { kind, ...WAIT } : undefined);
  await expect(world.start()).rejects.toThrow(new RegExp(`${line}.* 22 h 59 min \\(82721 s\\)`));
});

test("the doctor names a ban, and ends", async () => {
  const { discord, env } = await realTimeDiscord();
  discord.faults.rest = () => ({ kind: "ban", ...WAIT });
  const { status, stdout } = await tiletone(["doctor"], { cwd: tempFolder(), env });
  expect(stdout).toMatch(new RegExp(`^FAIL +Token: .*${BANNED}.*22 h 59 min`, "m"));
  expect([status, discord.requestCount]).toEqual([1, 1]);
});
