import { setTimeout as delay } from "node:timers/promises";
import type { Guild } from "../../playground/discord/index.ts";
import { openStore } from "../../src/db/store.ts";
import { scheduleTask } from "../../src/db/task-queue.ts";
import { REQUESTS_A_SECOND } from "../../src/features/server/task-runner.ts";
import { addDays, toDay } from "../../src/lib/calendar.ts";
import { SECOND } from "../../src/lib/clock.ts";
import { play } from "../players/pace.ts";
import { startMemory } from "../players/pairs.ts";
import { amount, atMost, check, exactly, figure } from "../report/row.ts";
import type { Arena } from "../rig/arena.ts";
import { withArenas } from "../rig/arena.ts";
import { TILETONE } from "../rig/contenders.ts";
import { storeFinish, storePosting } from "../rig/posting-servers.ts";
import type { Measure } from "../run.ts";
import { median, percentile } from "../stats.ts";

const TARGETS = { median: 1.05, p99: 1.1, requestsASecond: 50 };
const PLAYERS_YESTERDAY = 3;
const FIRST_PLAYER = 10n ** 17n;
/** Discord refuses a shard with more. */
const SERVERS_A_SHARD = 2000;

/** Gives each server yesterday's results, so that its post has a winner and a streak to look up. */
async function storeServers({ folder }: Arena, guilds: Guild[], leadMs: number): Promise<number> {
  const store = await openStore({ dataDir: folder });
  const day = addDays(toDay(Date.now()), -1);
  const storing = store.transact(async (db) => {
    for (const [index, guild] of guilds.entries()) {
      for (let place = 0; place < PLAYERS_YESTERDAY; place++) {
        const player = String(FIRST_PLAYER + BigInt(index * PLAYERS_YESTERDAY + place));
        await storeFinish(db, guild.id, { player, day, tries: 7 + place });
      }
      await storePosting(db, guild, Number.MAX_SAFE_INTEGER);
    }
    const dueAt = Date.now() + leadMs;
    for (const { id } of guilds) await scheduleTask(db, id, "post", dueAt);
    return dueAt;
  });
  return storing.finally(() => store.close());
}

/** Two bots with as many servers and players run side by side. Only one has posts to make. */
export const posts: Measure = ({ plan, scratch, progress }) =>
  withArenas(scratch, async (open) => {
    const { servers, games, lead } = plan.posts;
    const options = { recommendedShards: Math.ceil(servers / SERVERS_A_SHARD) };
    const [busy, quiet] = [await open(options), await open(options)];
    const [guilds = []] = [busy, quiet].map(({ discord }) =>
      Array.from({ length: servers }, (_, index) => discord.addGuild(`Posting ${index}`)),
    );
    const requests: number[] = [];
    busy.discord.events.on(
      "request",
      ({ route, at }) => route.startsWith("/channels") && requests.push(at),
    );
    const dueAt = await storeServers(busy, guilds, lead * SECOND);
    const seconds = Math.ceil(servers / REQUESTS_A_SECOND);
    progress(`${amount(servers)} posts and ${games} games, for ${lead} + ${seconds} s`);

    const timing = [busy, quiet].map(async (arena) => {
      const players = (await arena.launch(TILETONE)).addPlayers(games);
      // The bot is connected before it has read thousands of servers, and answers only after that.
      for (const player of players) {
        while (!(await player.command("help")).answered && Date.now() < dueAt) await delay(SECOND);
      }
      const turns = await startMemory(players);
      const warmUp = Math.floor((dueAt - Date.now()) / SECOND);
      if (warmUp < 1) throw new Error("The posts began before the players. Is the machine busy?");
      await play(turns, warmUp);
      return (await play(turns, seconds)).map(({ ms }) => ms);
    });
    const [during = [], without = []] = await Promise.all(timing);
    const withPosts = (count: number): number =>
      guilds.filter(({ general }) => general.messages.length === count).length;
    for (let waited = 0; withPosts(0) > 0 && waited < seconds; waited++) await delay(SECOND);

    const busiest = Math.max(
      ...requests.map((from) => requests.filter((at) => at >= from && at < from + SECOND).length),
    );
    const p99 = (times: number[]): number => percentile(times, 99);
    return [
      {
        title: `Click to visible result, while ${amount(servers)} servers are posted to`,
        unit: "ms",
        figures: [
          figure("median, posting", median(during)),
          figure("median, no posts", median(without)),
          figure("p99, posting", p99(during)),
          figure("p99, no posts", p99(without)),
        ],
        checks: [
          check("servers with one post", withPosts(1), "", exactly(servers)),
          check("requests in the busiest second", busiest, "", atMost(TARGETS.requestsASecond)),
          check(
            "median to no posts",
            median(during) / median(without),
            "×",
            atMost(TARGETS.median),
          ),
          check("p99 to no posts", p99(during) / p99(without), "×", atMost(TARGETS.p99)),
        ],
        notes: [
          `The last post came ${amount(((requests.at(-1) ?? Number.NaN) - dueAt) / SECOND, "s")} after the hour.`,
        ],
      },
    ];
  });
