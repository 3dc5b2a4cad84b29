// The real bot, on a clock that the soak can read and move. It never reads .env.
import { setTimeout as delay } from "node:timers/promises";
import { getHeapSpaceStatistics } from "node:v8";
import { startBot } from "../../../src/app/bot.ts";
import { parseSettings } from "../../../src/app/settings.ts";
import { MINUTE } from "../../../src/lib/clock.ts";
import { createLog } from "../../../src/lib/log.ts";
import { CountedClock } from "./counted-clock.ts";
import type { Order, Vitals } from "./protocol.ts";
import { SABOTAGES, type SabotageName } from "./sabotage.ts";

const QUIET_MS = 250;

process.on("disconnect", () => process.exit(1));
const { DISCORD_TOKEN, ...settings } = parseSettings({ ...process.env, ART: "off" });
if (!DISCORD_TOKEN || !process.send) throw new Error("Start this with `npm run soak`.");

const sweeps = noteSweeps();
const clock = new CountedClock();
const log = createLog(settings.LOG_LEVEL, DISCORD_TOKEN);
const bot = await startBot({ settings: { ...settings, DISCORD_TOKEN }, log, clock });
await SABOTAGES[process.argv[2] as SabotageName]?.apply(bot.services);

process.on("message", async (order: Order) => {
  if (order.do === "skip") await skip(order.ms);
  else {
    for (const sweep of sweeps) sweep();
    globalThis.gc?.();
  }
  process.send?.(await vitals());
});
process.send(await vitals());
throw await bot.refused;

/** discord.js keeps a queue for each token until its next sweep, which would blur the weighing. */
function noteSweeps(): (() => void)[] {
  const found: (() => void)[] = [];
  globalThis.setInterval = new Proxy(setInterval, {
    apply(original, self, args) {
      if (args[1] === MINUTE) found.push(args[0]);
      return Reflect.apply(original, self, args);
    },
  });
  return found;
}

async function skip(ms: number): Promise<void> {
  clock.skip(ms);
  do {
    await Promise.allSettled(bot.pending());
    await delay(QUIET_MS);
  } while (bot.pending().length > 0);
}

async function vitals(): Promise<Vitals> {
  const data = getHeapSpaceStatistics().filter(({ space_name }) => !space_name.includes("code"));
  const sessions = await bot.services.store.db.selectFrom("sessions").select("id").execute();
  return {
    heap: data.reduce((bytes, space) => bytes + space.space_used_size, 0),
    timers: clock.timers,
    activeSessions: bot.services.sessions.activeCount,
    sessionIds: sessions.map(({ id }) => id),
  };
}
