import { expect, test } from "vitest";
import { refusal } from "../../../playground/discord/base/errors.ts";
import { RateLimits, tooManyRequests } from "../../../playground/discord/rest/rate-limits.ts";
import { HandClock } from "../../support/clock.ts";
import { refused, startBareBot, startBareDiscord } from "./bare-bot.ts";

const BODY = { content: "x" };
type Bare = Awaited<ReturnType<typeof startBareBot>>;
type Send = () => ReturnType<Bare["call"]>;

async function expectAllowed(requests: number, send: Send) {
  for (let sent = 0; sent < requests; sent++) expect((await send()).status).toBeLessThan(300);
}

async function channelEdit({ reply, call, messages }: Bare): Promise<Send> {
  const { board } = await reply();
  return () => call("PATCH", `${messages}/${board.id}`, BODY);
}

test.each<[string, number, (bare: Bare) => Promise<Send>]>([
  ["token edits", 2, async ({ reply }) => (await reply()).edit],
  ["channel edits", 5, channelEdit],
  [
    "channel posts",
    5,
    async ({ call, messages }) =>
      () =>
        call("POST", messages, BODY),
  ],
])("%s: five in %i s, refilled gradually, with headers", async (_, seconds, prepare) => {
  const bare = await startBareBot();
  const send = await prepare(bare);
  const refill = seconds / 5;
  for (let spent = 1; spent <= 5; spent++) {
    expect((await send()).headers).toMatchObject({
      "x-ratelimit-bucket": expect.any(String),
      "x-ratelimit-limit": "5",
      "x-ratelimit-remaining": String(5 - spent),
      "x-ratelimit-reset-after": (spent * refill).toFixed(3),
      "x-ratelimit-reset": (bare.clock.now() / 1000 + spent * refill).toFixed(3),
    });
  }
  expect(await send()).toMatchObject({
    status: 429,
    json: { retry_after: refill, global: false },
    headers: { "retry-after": "1", "x-ratelimit-scope": "user", "x-ratelimit-remaining": "0" },
  });
  expect(bare.discord.violations).toMatchObject([{ kind: "rate-limited" }]);
  bare.clock.jump(refill * 1000);
  expect([(await send()).status, (await send()).status]).toEqual([200, 429]);
});

test("follow-ups share the bucket of their interaction's edits, and of no other", async () => {
  const { reply } = await startBareBot();
  const [first, second] = [await reply(), await reply()];
  await expectAllowed(5, first.followUp);
  expect(await first.edit()).toMatchObject({ status: 429 });
  await expectAllowed(5, second.edit);
});

test("a channel takes 30 follow-ups a minute, which no header foretells", async () => {
  const { reply, discord } = await startBareBot();
  for (let replies = 0; replies < 6; replies++) await expectAllowed(5, (await reply()).followUp);
  expect(await (await reply()).followUp()).toMatchObject({
    status: 429,
    headers: { "x-ratelimit-scope": "shared", "x-ratelimit-remaining": "4" },
  });
  expect(discord.violations).toEqual([]);
});

test("a message over an hour old takes three edits in 6 s", async () => {
  const bare = await startBareBot();
  const edit = await channelEdit(bare);
  bare.clock.jump(3_600_001);
  await expectAllowed(3, edit);
  expect(await edit()).toMatchObject({ ...refused(429, 30046), json: { retry_after: 2 } });
});

test("the global limit is 50 a second, and spares callbacks and token edits", async () => {
  const { call, guild, clock, command } = await startBareBot();
  const read = () => call("GET", `/channels/${guild.general.id}`);
  clock.jump(1000);
  await expectAllowed(50, read);
  expect(await read()).toMatchObject({
    status: 429,
    json: { global: true },
    headers: { "x-ratelimit-global": "true", "x-ratelimit-scope": "global" },
  });
  const { answer, edit } = await command();
  const { status, headers } = await answer(4, BODY);
  expect([status, headers["x-ratelimit-bucket"]]).toEqual([204, undefined]);
  await expectAllowed(5, edit);
});

test("10,000 invalid requests in ten minutes earn a ban; shared 429s and 404s do not count", () => {
  const clock = new HandClock();
  const limits = new RateLimits(clock);
  const count = (requests: number, error = refusal("invalidToken")) => {
    for (let sent = 0; sent < requests; sent++) limits.countRefusal(error);
  };
  count(9999);
  clock.jump(600_000);
  count(9998);
  count(1, refusal("missingAccess"));
  count(1, refusal("unknownMessage"));
  count(1, tooManyRequests(1, "shared"));
  expect(() => limits.checkBan()).not.toThrow();
  count(1, tooManyRequests(1, "user"));
  expect(() => limits.checkBan()).toThrow("rate limited");
});

test("an injected 429 strikes once, and is not held against the bot", async () => {
  const { call, messages, discord } = await startBareDiscord();
  discord.faults.once({ kind: "rate-limit", retryAfterMs: 1500 });
  expect(await call("POST", messages, BODY)).toMatchObject({
    status: 429,
    json: { retry_after: 1.5 },
    headers: { "retry-after": "2" },
  });
  expect(await call("POST", messages, BODY)).toMatchObject({ status: 200 });
  expect(discord.violations).toEqual([]);
});
