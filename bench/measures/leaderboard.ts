import { setTimeout as delay } from "node:timers/promises";
import { sql } from "kysely";
import type { Player } from "../../playground/discord/index.ts";
import { openStore } from "../../src/adapters/store/store.ts";
import { amount, atMost, type Check, check, figure, type Row } from "../report/row.ts";
import { type Arena, withArenas } from "../rig/arena.ts";
import { TILETONE } from "../rig/contenders.ts";
import { fillHistory } from "../rig/history.ts";
import type { Measure } from "../run.ts";
import { median } from "../stats.ts";

const MOST_GROWTH = 1.5;
/** Before each call. With two bots called in turn, a player stays under 20 calls a second. */
const REST_MS = 30;
/** For the filling only: the bot opens the file afresh. */
const FILLING_CACHE_KIB = 400_000;
const OWN_RANK = /Your rank\n\*\*(\d+)/;

interface Timing {
  ms: number;
  rank: number;
}

async function seatCaller(arena: Arena, results: number): Promise<Player> {
  const server = arena.discord.addGuild("Large server");
  const caller = server.addPlayer("Caller");
  const history = { results, now: Date.now(), scope: server.id, caller: caller.id };
  const store = await openStore({ dataDir: arena.folder });
  try {
    await sql.raw(`pragma cache_size = -${FILLING_CACHE_KIB}`).execute(store.db);
    await store.transact((db) => fillHistory(db, history));
  } finally {
    await store.close();
  }
  return caller;
}

async function call(caller: Player, period: string): Promise<Timing> {
  await delay(REST_MS);
  const start = performance.now();
  const { message } = await caller.command("leaderboard", { game: "memory", period });
  const ms = performance.now() - start;
  const rank = OWN_RANK.exec(message.text)?.[1];
  if (!rank) throw new Error(`The caller's rank is missing from:\n${message.text}`);
  return { ms, rank: Number(rank) };
}

/** Calls the two bots in turn, so that whatever else the machine does falls on them alike. */
async function timeBoth(callers: [Player, Player], period: string, calls: number) {
  const [few, many]: [Timing[], Timing[]] = [[], []];
  while (many.length < calls) {
    few.push(await call(callers[0], period));
    many.push(await call(callers[1], period));
  }
  const typical = (timings: Timing[]): Timing => ({
    ms: median(timings.map(({ ms }) => ms)),
    rank: median(timings.map(({ rank }) => rank)),
  });
  return { few: typical(few), many: typical(many) };
}

export const leaderboard: Measure = ({ plan, scratch, progress }) =>
  withArenas(scratch, async (open) => {
    const sizes = plan.leaderboard;
    const seat = async (results: number): Promise<Player> => {
      progress(`storing ${amount(results)} results`);
      // 100 ms of network on both sides would hide any growth of the bot's own time.
      const arena = await open({ latency: 0 });
      const caller = await seatCaller(arena, results);
      await arena.launch(TILETONE);
      return caller;
    };
    // The larger first: the stand-in cannot answer a running bot while a file is being filled.
    const large = await seat(sizes.many);
    const callers: [Player, Player] = [await seat(sizes.few), large];

    const row = async (period: string, calls: number, target?: Check["target"]): Promise<Row> => {
      const title = `/leaderboard period:${period}, with own rank`;
      const { few, many } = await timeBoth(callers, period, calls);
      return {
        title,
        unit: "ms",
        figures: [
          figure(`${amount(sizes.few)} results`, few.ms),
          figure(`${amount(sizes.many)} results`, many.ms),
        ],
        checks: [check("growth", many.ms / few.ms, "×", target)],
        notes: [
          `In period:${period} the caller ranks ${amount(few.rank)} and ${amount(many.rank)}.`,
        ],
      };
    };
    progress("calling /leaderboard");
    await timeBoth(callers, "all", sizes.warmUpCalls);
    return [await row("all", sizes.calls, atMost(MOST_GROWTH)), await row("week", sizes.weekCalls)];
  });
