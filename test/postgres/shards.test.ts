import { expect, onTestFinished, test } from "vitest";
import type { Message, Player } from "../../playground/discord/index.ts";
import { readBeforePressing } from "../../playground/simulated/patience.ts";
import { tempFolder } from "../support/folder.ts";
import { startCluster } from "../support/postgres.ts";
import { launchBot, PATIENCE, realTimeDiscord } from "../support/program.ts";

/** Turns two tiles, and checks that the board counts on from the last answered try. */
async function makeTry(game: { player: Player; board: Message; tries: number }) {
  for (const _ of [1, 2]) {
    const tile = game.board.buttons.find(({ label, disabled }) => /^\d+$/.test(label) && !disabled);
    expect((await game.player.click(game.board, tile?.label ?? "")).kind).toBe("updated");
  }
  expect(game.board.text).toMatch(new RegExp(`· ${++game.tries} tr(y|ies)\n`));
}

test("two processes on four shards outlive a kill of one, and a crash of PostgreSQL", async () => {
  const cluster = await startCluster();
  onTestFinished(async () => void (await cluster.remove()));
  const { discord, guild, env, ann } = await realTimeDiscord();
  const guilds = [guild, ...["One", "Two", "Three"].map((name) => discord.addGuild(name))];
  const start = (SHARD_IDS: string) =>
    launchBot({
      cwd: tempFolder(),
      env: { ...env, DATABASE_URL: cluster.url, SHARD_COUNT: "4", SHARD_IDS },
    });

  const [low, high] = await Promise.all([start("0,1"), start("2-3")]);
  expect(discord.connectedShards).toEqual([0, 1, 2, 3]);
  expect(discord.requests.filter(({ method }) => method === "PUT")).toHaveLength(1);

  const games = [];
  for (const home of guilds) {
    const player = home.addPlayer(`Player in ${home.name}`);
    games.push({
      player,
      board: (await player.command("memory", { mode: "full" })).message,
      tries: 0,
    });
  }
  for (const game of games) await makeTry(game);

  // A daily follows its player between servers, but not while another process runs its clock.
  const [near, far] = [ann, ann.in(guilds[3].general)];
  const daily = (await far.command("daily", { game: "simon" })).message;
  await readBeforePressing(daily, "Start New Game");
  await far.click(daily, "Start New Game");
  expect((await near.command("daily", { game: "simon" })).message.text).toContain("another server");
  await daily.shows("Time ran out", PATIENCE.timeout);

  const gemfall = (await far.command("match3")).message;
  await far.click(gemfall, "Start");
  await far.click(gemfall, "⬅️");
  const simons = [];
  for (const player of [near, far]) {
    simons.push((await player.command("simon")).message);
    await player.click(simons.at(-1), "Start New Game");
  }
  await high.kill();
  for (const game of games.slice(0, 2)) await makeTry(game);
  expect((await games[2].player.click(games[2].board, "16")).kind).toBe("failed");
  await simons[0].shows("Time ran out", PATIENCE.timeout);
  expect(simons[1].text).not.toContain("Time ran out");

  const revived = await start("2-3");
  for (const game of games) await makeTry(game);
  expect((await far.click(simons[1], "Red")).frame?.text).toContain("here is the sequence again");
  expect((await far.click(gemfall, "Hint")).frame?.text).toContain("Paused");
  await simons[1].shows("Time ran out", PATIENCE.timeout);

  await cluster.crash();
  for (const { player, board } of games) {
    expect((await player.click(board, "16")).message.text).toContain("not saved");
  }
  await cluster.start();
  for (const game of games) await makeTry(game);

  for (const bot of [low, revived]) expect((await bot.kill("SIGTERM")).status).toBe(0);
  expect(discord.violations).toEqual([]);
}, 240_000);
