import { expect, test } from "vitest";
import { DAY, MINUTE } from "../../src/lib/clock.ts";
import { freePort } from "../support/port.ts";
import { isCallback, isEdit, MEMORY, playToEnd } from "./plays.ts";
import { startWorld, type World } from "./world.ts";

const PATIENCE = { timeout: 20_000 };

async function watchedWorld() {
  const port = await freePort();
  const world = await startWorld({ env: { METRICS_PORT: String(port) } });
  return { world, port, get: (path: string) => fetch(`http://127.0.0.1:${port}${path}`) };
}

/** The help command follows any earlier event down the gateway, so that event has arrived. */
async function skip(world: World, ms: number) {
  await world.ann.inBotDm().command("help");
  await world.pass(MINUTE);
  world.clock.jump(ms);
  await world.pass(MINUTE);
}

test("/metrics counts clicks, live games, errors, 429s and fallbacks", async () => {
  const { world, get } = await watchedWorld();
  await world.ben.command("memory");
  const board = (await world.ann.command("simon")).message;
  world.discord.faults.once({ kind: "server-error", status: 502 }, isCallback);
  world.discord.faults.once({ kind: "rate-limit", retryAfterMs: 100 }, isEdit);
  await world.ann.click(board, "Start New Game");
  await world.pass(2000);

  const lines = (await (await get("/metrics")).text()).split("\n");
  expect(lines).toEqual(
    expect.arrayContaining([
      "tiletone_click_seconds_count 3",
      'tiletone_live_games{game="memory"} 1',
      'tiletone_live_games{game="match3"} 0',
      'tiletone_discord_errors_total{status="502"} 1',
      "tiletone_discord_429s_total 1",
      "tiletone_strip_fallbacks_total 1",
      "tiletone_voice_connections 0",
    ]),
  );
  expect((await get("/")).status).toBe(404);
  expect(world.logs.join()).not.toContain(world.discord.token);
});

test("/healthz fails while the gateway is down", async () => {
  const { world, get } = await watchedWorld();
  const health = async () => (await get("/healthz")).json();
  expect((await get("/healthz")).status).toBe(200);
  // A slow gateway keeps the bot's way back open to view.
  world.discord.setLatency({ gateway: 500 });
  world.discord.dropGateway();
  await expect.poll(health, PATIENCE).toEqual({ gateway: "down", database: "up" });
  await expect.poll(health, PATIENCE).toEqual({ gateway: "up", database: "up" });
  world.discord.setLatency(0);
});

test("a METRICS_PORT in use stops the start with its name", async () => {
  const { port } = await watchedWorld();
  const second = startWorld({ env: { METRICS_PORT: String(port) } });
  await expect(second).rejects.toThrow(/^METRICS_PORT \d+ is already in use/);
});

test("by default one process takes as many shards as Discord recommends", async () => {
  const world = await startWorld({ discord: { recommendedShards: 3 } });
  expect(world.discord.connectedShards).toEqual([0, 1, 2]);
  const player = world.ann.in(world.discord.addGuild("On shard 1").general);
  expect((await player.command("memory")).kind).toBe("replied");
});

test.each([
  ["while it runs", (world: World) => world.guild.removeBot()],
  [
    "while it is down",
    async (world: World) => {
      await world.stop();
      world.guild.removeBot();
      await world.start();
    },
  ],
])("a server that removes the bot %s loses its data 30 days later", async (_, remove) => {
  const world = await startWorld();
  const other = world.discord.addGuild("Other");
  await playToEnd(MEMORY, world, world.ann);
  await playToEnd(MEMORY, world, world.ann.in(other.general));
  await skip(world, 0);
  await remove(world);
  await skip(world, 29 * DAY);
  expect(await world.results()).toHaveLength(2);
  await skip(world, DAY);
  expect(await world.results()).toMatchObject([{ scope: other.id }]);
});

test("an outage is not a removal, and nor is a removal that is undone", async () => {
  const world = await startWorld();
  const other = world.discord.addGuild("Other");
  await playToEnd(MEMORY, world, world.ann);
  await playToEnd(MEMORY, world, world.ann.in(other.general));
  world.guild.startOutage();
  other.removeBot();
  await skip(world, 20 * DAY);
  other.addBot();
  await skip(world, 20 * DAY);
  expect(await world.results()).toHaveLength(2);
});
