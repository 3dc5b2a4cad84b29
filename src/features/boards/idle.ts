import { sql } from "kysely";
import { deleteSome } from "../../db/batches.ts";
import type { Db, Tables } from "../../db/schema.ts";
import { idleCandidates, postponeIdleCheck } from "../../engine/session-queries.ts";
import { DAY, HOUR } from "../../lib/clock.ts";
import { covers, type Shards, sharedShard } from "../../lib/shards.ts";
import type { App } from "../app.ts";
import { defineTable, type TableSpec } from "../table-spec.ts";

const IDLE_LIMIT = 1 * DAY;

/** `startedAt` is when this process started. */
export async function noteUptime({ store, shards, clock }: App, startedAt: number): Promise<void> {
  await store.write((db) => recordOutage(db, shards, clock.now()));
  await store.write((db) => recordUptime(db, { shards, startedAt, aliveAt: clock.now() }));
}

/** Ends the games left untouched for a day. Clicks are answered between any two of them. */
export async function closeIdleSessions(
  { sessions, store, shards, clock, log }: App,
  startedAt: number,
  signal?: AbortSignal,
): Promise<void> {
  sessions.forgetExpiredTokens();
  const thisRun = { shards, startedAt, aliveAt: clock.now() };
  const since = idleSince([thisRun, ...(await uptimePeriods(store.db))], shards);
  if (since === undefined) return;
  for (;;) {
    const candidates = await idleCandidates(store.db, shards, since);
    if (candidates.length === 0) return;
    for (const { id, version, touched_at } of candidates) {
      await store.betweenBatches(signal);
      if (touched_at <= since) {
        await sessions
          .dispatch(id, { type: "idle", version })
          .catch((err) => log.warn({ err, session: id }, "An idle game was not closed"));
        await sessions.lastFramesSent();
      }
      // If it is still there, this takes it out of the next batch.
      await store.write((db) => postponeIdleCheck(db, id, Math.max(touched_at, since + 1)));
    }
  }
}

/**
 * The moment since which these shards have been served for a whole day, if they have. Nobody could
 * play while the bot was down, so that time is not idleness. `periods` has the latest first.
 */
export function idleSince(periods: readonly UptimePeriod[], shards: Shards): number | undefined {
  let left = IDLE_LIMIT;
  let countedBackTo = Number.POSITIVE_INFINITY;
  for (const period of periods.filter((it) => covers(it.shards, shards))) {
    const end = Math.min(period.aliveAt, countedBackTo);
    if (end - period.startedAt >= left) return end - left;
    left -= Math.max(0, end - period.startedAt);
    countedBackTo = Math.min(countedBackTo, period.startedAt);
  }
  return undefined;
}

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
