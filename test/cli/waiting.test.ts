import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { checkCanLogIn } from "../../src/discord/startup.ts";
import { HOUR, MINUTE, SECOND } from "../../src/lib/clock.ts";
import { Unreachable } from "../../src/lib/operator-error.ts";
import { allShards } from "../../src/lib/shards.ts";
import { spanText } from "../../src/lib/units.ts";
import { startDaemon } from "../support/daemon.ts";
import { tempFolder } from "../support/folder.ts";
import { freePort } from "../support/port.ts";
import { launch, realTimeDiscord, tiletone } from "../support/program.ts";

const RETRY = /Trying again in/;

test("with Discord out of reach the bot waits and says so, status agrees, and SIGTERM ends it", async () => {
  const cwd = tempFolder();
  const DISCORD_API_URL = `http://127.0.0.1:${await freePort()}/api`;
  const bot = launch([], { cwd, env: { DISCORD_TOKEN: "my.secret", DISCORD_API_URL } });
  await bot.prints("Check the network and DISCORD_API_URL. Trying again in 2 seconds.");
  expect(await tiletone(["status"], { cwd })).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^Tiletone is starting, .*\nA request to Discord at .* failed/),
  });
  const { status, stdout, stderr } = await bot.kill("SIGTERM");
  expect([status, stderr]).toEqual([0, ""]);
  expect(stdout).not.toContain("secret");
});

test.each([
  [{ kind: "server-error", status: 503 }, "/applications/@me"],
  [{ kind: "reset" }, "/gateway/bot"],
  [{ kind: "ban" }, "/applications/:application/commands"],
] as const)(
  "under %j on %s, the waits double up to five minutes, and one login is spent",
  async (fault, path) => {
    const { discord, env, ann } = await realTimeDiscord();
    discord.faults.rest = ({ route }) => (route === path ? fault : undefined);
    const { clock, connected, logs } = startDaemon({ ...env, DATA_DIR: tempFolder() });
    const waits = [2, 4, 8, 16, 32, 64, 128, 256, 300];
    for (const [index, seconds] of waits.entries()) {
      const lines = await logs(RETRY, index + 1);
      expect(lines.at(-1)).toContain(`Trying again in ${spanText(seconds * SECOND)}.`);
      if (index === waits.length - 1) discord.faults.rest = undefined;
      clock.jump(seconds * SECOND);
    }
    await connected;
    expect((await ann.command("memory")).kind).toBe("replied");
    const headers = { authorization: `Bot ${discord.token}` };
    const info = await (await fetch(`${discord.apiUrl}/v10/gateway/bot`, { headers })).json();
    expect(info.session_start_limit.remaining).toBe(999);
  },
);

test("a long rate limit is waited out in one go", async () => {
  const { discord, env } = await realTimeDiscord();
  discord.faults.once({ kind: "rate-limit", retryAfterMs: 30 * MINUTE + SECOND });
  const { logs } = startDaemon({ ...env, DATA_DIR: tempFolder() });
  await logs(/rate-limited .* Trying again in 30 minutes\.$/);
  expect(discord.requestCount).toBe(1);
});

const info = (url: string, remaining: number) => ({
  url,
  shards: 1,
  session_start_limit: { total: 1000, remaining, reset_after: HOUR, max_concurrency: 1 },
});

test("a gateway that is down, and a day's logins nearly spent, are both waited for", async () => {
  const server = createServer((_, response) => response.writeHead(503).end());
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const url = `ws://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const [down, spent] = await Promise.all(
    [1000, 10].map((left) => checkCanLogIn(info(url, left), allShards(1)).catch((error) => error)),
  );
  expect([down, spent]).toEqual([expect.any(Unreachable), expect.any(Unreachable)]);
  expect(down.message).toMatch(/gateway at .* cannot be reached .*503/);
  expect([spent.message, spent.retryAfterMs]).toEqual([
    expect.stringContaining("Only 10 of"),
    HOUR,
  ]);
});
