import { expect, onTestFinished, test, vi } from "vitest";
import { Ban } from "../../src/discord/ban.ts";
import { Http } from "../../src/discord/http.ts";
import { SECOND } from "../../src/lib/clock.ts";
import { startBareBot } from "../playground/discord/bare-bot.ts";

const JSON_BODY = JSON.stringify({ type: 4, data: { content: "Zoë 🎲" } });

async function startPoster() {
  const bot = await startBareBot();
  const http = new Http(bot.discord, new Ban(bot.clock));
  onTestFinished(() => http.close());
  const { payload, outcome } = await bot.command();
  const route = `/interactions/${payload.id}/${payload.token}/callback`;
  return { ...bot, outcome, post: () => http.postCallback(route, JSON_BODY) };
}

test("undici's own handler interface still gives the status, the headers and the body", async () => {
  const { discord, outcome, post } = await startPoster();
  discord.faults.once({ kind: "reset" });
  expect(await post()).toMatchObject({ type: "unknown", status: 0 });
  expect(await post()).toEqual({ type: "accepted" });
  expect((await outcome).message.text).toBe("Zoë 🎲");
  expect(await post()).toMatchObject({
    type: "refused",
    route: "POST /interactions/:id/:token/callback",
    status: 400,
    code: 40060,
  });
  discord.faults.once({ kind: "rate-limit", retryAfterMs: 30 * SECOND });
  expect(await post()).toEqual({ type: "throttled", retryAfter: 30 * SECOND });
});

test("the connection is still open after a player has thought for 50 s", async () => {
  const { discord, post } = await startPoster();
  let connections = 0;
  discord.server.http.on("connection", () => connections++);
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  await post();
  await vi.advanceTimersByTimeAsync(50 * SECOND);
  await post();
  expect(connections).toBe(1);
});
