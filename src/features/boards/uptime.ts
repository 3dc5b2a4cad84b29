import { sql } from "kysely";
import { deleteSome } from "../../db/batches.ts";
import type { Db, Tables } from "../../db/schema.ts";
import { DAY, HOUR } from "../../lib/clock.ts";
import { type Shards, sharedShard } from "../../lib/shards.ts";
import type { TableSpec } from "../table-spec.ts";
import { defineTable } from "../table-spec.ts";

/** One run of one process. */
export interface UptimePeriod {
  shards: Shards;
  startedAt: number;
  aliveAt: number;
}

export async function recordUptime(
  db: Db,
  { shards, startedAt, aliveAt }: UptimePeriod,
): Promise<void> {
  await db
    .insertInto("uptime")
    .values({
      shards: `${shards.count}:${shards.ids.join()}`,
      started_at: startedAt,
      alive_at: aliveAt,
    })
    .onConflict((conflict) =>
      conflict.columns(["shards", "started_at"]).doUpdateSet({ alive_at: aliveAt }),
    )
    .execute();
}

/** The latest comes first. */
export async function uptimePeriods(db: Db): Promise<UptimePeriod[]> {
  const rows = await db.selectFrom("uptime").selectAll().orderBy("alive_at", "desc").execute();
  return rows.map(({ shards, started_at, alive_at }) => {
    const [count = 1, ...ids] = shards.split(/[:,]/).map(Number);
    return { shards: { count, ids }, startedAt: started_at, aliveAt: alive_at };
  });
}

/** The shortest date, on which the clocks go forward. */
const SHORTEST_DAY = 23 * HOUR;

/** Notes a long gap since any of these shards was last served. Call it before `recordUptime`. */
export async function recordOutage(db: Db, shards: Shards, now: number): Promise<void> {
  const last = (await uptimePeriods(db)).find(({ shards: { count, ids } }) =>
    ids.some((id) => sharedShard(shards, count, id) !== undefined),
  );
  if (!last || now - last.aliveAt < SHORTEST_DAY) return;
  await db
    .insertInto("outages")
    .values({ began_at: last.aliveAt, ended_at: now })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

export function listOutages(db: Db): Promise<Tables["outages"][]> {
  return db.selectFrom("outages").selectAll().execute();
}

/** Forgetting older runs can only give a game more time, so the record need not be complete. */
const UPTIME_KEPT = 30 * DAY;

declare module "../../db/schema.ts" {
  interface Tables {
    /** Each run of a process. `shards` is the count and then the ids, such as "4:0,1". */
    uptime: { shards: string; started_at: number; alive_at: number };
    /** Each time that the bot was down for long enough to miss a whole date. */
    outages: { began_at: number; ended_at: number };
  }
}

export const OUTAGES = defineTable({ name: "outages", primaryKey: ["began_at"] });

export const UPTIME: TableSpec = defineTable({
  name: "uptime",
  primaryKey: ["shards", "started_at"],
  expire: (now) => [deleteSome(UPTIME, sql`alive_at < ${now - UPTIME_KEPT}`)],
});
