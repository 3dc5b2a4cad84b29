import { idleCandidates, postponeIdleCheck } from "../../engine/session-queries.ts";
import { DAY } from "../../lib/clock.ts";
import type { Shards } from "../../lib/shards.ts";
import { covers } from "../../lib/shards.ts";
import type { App } from "../app.ts";
import type { UptimePeriod } from "./uptime.ts";
import { recordOutage, recordUptime, uptimePeriods } from "./uptime.ts";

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
