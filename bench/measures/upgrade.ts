import { SECOND } from "../../src/lib/clock.ts";
import type { Row } from "../report/row.ts";
import { amount, atMost, check, figure } from "../report/row.ts";
import { type Arena, withArenas } from "../rig/arena.ts";
import type { Contender } from "../rig/contenders.ts";
import { TILETONE } from "../rig/contenders.ts";
import { addCast, addLargeServer, historyOf, storeAndUpgrade } from "../rig/large-server.ts";
import { borrowDatabase } from "../rig/postgres.ts";
import type { Measure, Run, Upgrade } from "../run.ts";
import { median } from "../stats.ts";

const MOST_GROWTH = 1.5;
const STARTS = 3;

async function secondsToStart(arena: Arena, bot: Contender): Promise<number> {
  const times: number[] = [];
  while (times.length < STARTS) {
    const began = performance.now();
    await arena.launch(bot);
    times.push((performance.now() - began) / SECOND);
    await arena.stop();
  }
  return median(times);
}

function rowsOf(
  run: Run,
  store: string,
  upgrade: Upgrade,
  [empty, large]: [number, number],
): Row[] {
  const results = `${amount(run.plan.history.many)} results`;
  return [
    {
      title: `${store}: upgrading ${results} from 0.1.0`,
      unit: "s",
      figures: [
        figure("with its backup", upgrade.seconds),
        figure("longest without a line of progress", upgrade.silentSeconds),
      ],
      checks: [],
      notes: [],
    },
    {
      title: `${store}: starting`,
      unit: "s",
      figures: [figure("empty", empty), figure(results, large)],
      checks: [check("growth", large / empty, "×", atMost(MOST_GROWTH))],
      notes: [],
    },
  ];
}

function onSqlite(run: Run): Promise<Row[]> {
  return withArenas(run.scratch, async (open) => {
    const [empty, large] = [await open({ latency: 0 }), await open({ latency: 0 })];
    const { upgrade } = await addLargeServer(run, large, run.plan.history.many);
    return rowsOf(run, "SQLite", upgrade, [
      await secondsToStart(empty, TILETONE),
      await secondsToStart(large, TILETONE),
    ]);
  });
}

function onPostgres(run: Run, url: string): Promise<Row[]> {
  const bot = { ...TILETONE, settings: { ...TILETONE.settings, DATABASE_URL: url } };
  return withArenas(run.scratch, async (open) => {
    const arena = await open({ latency: 0 });
    const history = historyOf(addCast(arena), run.plan.history.many);
    const empty = await borrowDatabase(url, () => secondsToStart(arena, bot));
    return borrowDatabase(url, async () => {
      const upgrade = await storeAndUpgrade(run, history, url);
      return rowsOf(run, "PostgreSQL", upgrade, [empty, await secondsToStart(arena, bot)]);
    });
  });
}

/** Upgrades a large database of the first release, and then starts the bot on it. */
export const upgrade: Measure = async (run) => [
  ...(await onSqlite(run)),
  ...(run.postgres === undefined ? [] : await onPostgres(run, run.postgres)),
];
