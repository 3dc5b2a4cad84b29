import { setTimeout as delay } from "node:timers/promises";
import { sqliteFile } from "../../src/db/sqlite.ts";
import { openStore } from "../../src/db/store.ts";
import { MINUTE, SECOND, systemClock } from "../../src/lib/clock.ts";
import { freePort } from "../../test/support/port.ts";
import { BYSTANDERS, clickDuring } from "../players/bystanders.ts";
import { startMemory } from "../players/pairs.ts";
import type { Row } from "../report/row.ts";
import { amount, atMost, check, figure } from "../report/row.ts";
import { withArenas } from "../rig/arena.ts";
import { TILETONE } from "../rig/contenders.ts";
import type { Site } from "../rig/heavy-work.ts";
import { HEAVY_WORK } from "../rig/heavy-work.ts";
import { addLargeServer } from "../rig/large-server.ts";
import type { Measure } from "../run.ts";
import { median } from "../stats.ts";

const MOST_WAIT_MS = 50;
const WARM_UP = 3 * SECOND;
/** Long enough for the bot to start and warm up. */
const BEFORE_JOBS = 9 * SECOND;

/** The longest that another player's click takes during each piece of heavy work. */
export const wait: Measure = (run) =>
  withArenas(run.scratch, async (open) => {
    let aheadMs = 0;
    const clock = { ...systemClock, now: () => systemClock.now() + aheadMs };
    const arena = await open({ latency: 0, clock });
    const cast = await addLargeServer(run, arena, run.plan.history.many);
    const metricsPort = await freePort();
    const settings = { ...TILETONE.settings, METRICS_PORT: String(metricsPort) };
    const launch = () => arena.launch({ ...TILETONE, settings });
    await launch();
    // No one clicks in the second after an ending, and a full board ends least often.
    const turns = await startMemory(arena.addPlayers(BYSTANDERS), { mode: "full" }, clock.now);
    await clickDuring(turns, delay(WARM_UP));

    const site: Site = {
      ...cast,
      plan: run.plan.wait,
      loner: arena.discord.addGuild("Small server").addPlayer("Loner"),
      metricsPort,
      file: sqliteFile(arena.folder),
      async restart(whileDown) {
        await arena.stop();
        whileDown?.();
        // A start after a deletion rewrites the file, which would make it miss the minute below.
        await (await openStore({ dataDir: arena.folder })).close();
        // The jobs run as each of Discord's minutes begins.
        aheadMs += MINUTE - ((clock.now() + BEFORE_JOBS) % MINUTE);
        await launch();
        await clickDuring(turns, delay(WARM_UP));
      },
    };
    const rows: Row[] = [];
    for (const [name, prepare] of Object.entries(HEAVY_WORK)) {
      run.progress(name);
      const work = await prepare(site);
      await arena.bot.ask("longestBlockMs");
      await arena.bot.ask("longestSyncMs");
      const began = performance.now();
      // Even the briefest work meets a few clicks.
      const times = await clickDuring(
        turns,
        delay(100)
          .then(work)
          .then(() => delay(100)),
      );
      const seconds = (performance.now() - began) / SECOND;
      const block = await arena.bot.ask("longestBlockMs");
      const sync = await arena.bot.ask("longestSyncMs");
      const longest = times.reduce((most, ms) => Math.max(most, ms));
      rows.push({
        title: `Others' clicks during ${name}`,
        unit: "ms",
        figures: [
          figure("median", median(times)),
          figure("longest turn of the bot's event loop", block),
          figure("longest sync", sync),
        ],
        checks: [check("longest", longest, "ms", atMost(MOST_WAIT_MS))],
        notes:
          seconds < 5
            ? []
            : [
                `The watch on ${name} lasted ${amount(seconds, "s")}, with ${amount(times.length)} clicks.`,
              ],
      });
    }
    return rows;
  });
