import type { Db } from "../../db/schema.ts";
import type { Shards } from "../../lib/shards.ts";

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

export async function forgetUptimeBefore(db: Db, time: number): Promise<void> {
  await db.deleteFrom("uptime").where("alive_at", "<", time).execute();
}
