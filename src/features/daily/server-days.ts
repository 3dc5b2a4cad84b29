import type { Db } from "../../db/schema.ts";
import type { ServerDayRow } from "../../db/server-schema.ts";
import { scheduleTask } from "../../db/task-queue.ts";
import { earliestEndOf, mondayOf, sundayOf } from "../../lib/calendar.ts";
import { readSettings } from "../settings/server-settings.ts";

const OPEN = { played: 0, ends_week: 0, closed_at: null, scored: 0 };

/** A daily result has come to a server's table, so its post is outdated and its day must be closed. */
export async function noteFinish(db: Db, scope: string, day: string, at: number): Promise<void> {
  if (await raiseFlag(db, scope, day, "played")) {
    await raiseFlag(db, scope, sundayOf(day), "ends_week");
    await scheduleTask(db, scope, "close", earliestEndOf(day));
  }
  if ((await readSettings(db, scope)).channel) await scheduleTask(db, scope, "edit", at);
}

/** Returns whether the flag was down. */
async function raiseFlag(
  db: Db,
  scope: string,
  day: string,
  flag: "played" | "ends_week" | "scored",
): Promise<boolean> {
  const changed = await db
    .insertInto("server_days")
    .values({ scope, day, ...OPEN, [flag]: 1 })
    .onConflict((conflict) =>
      conflict
        .columns(["scope", "day"])
        .doUpdateSet({ [flag]: 1 })
        .where(`server_days.${flag}`, "=", 0),
    )
    .returning("day")
    .executeTakeFirst();
  return changed !== undefined;
}

/** The days whose points are still to be added, the oldest first. */
export function unscoredDays(db: Db, scope: string): Promise<ServerDayRow[]> {
  return db
    .selectFrom("server_days")
    .selectAll()
    .where((row) => row.and({ scope, scored: 0 }))
    .orderBy("day")
    .execute();
}

/** A day is closed once. It may have no row yet, if its first finish is still to come. */
export async function markClosed(db: Db, scope: string, day: string, at: number): Promise<void> {
  await db
    .insertInto("server_days")
    .values({ scope, day, ...OPEN, closed_at: at })
    .onConflict((conflict) =>
      conflict
        .columns(["scope", "day"])
        .doUpdateSet({ closed_at: at })
        .where("server_days.closed_at", "is", null),
    )
    .execute();
}

/** Returns false if another process has done so first. */
export function markScored(db: Db, scope: string, day: string): Promise<boolean> {
  return raiseFlag(db, scope, day, "scored");
}

/** The Mondays of the weeks that are over and had players, the latest first. */
export async function endedWeeks(
  db: Db,
  scope: string,
  limit: number,
  skip = 0,
): Promise<string[]> {
  const sundays = await db
    .selectFrom("server_days")
    .select("day")
    .where((row) => row.and({ scope, ends_week: 1, scored: 1 }))
    .orderBy("day", "desc")
    .limit(limit)
    .offset(skip)
    .execute();
  return sundays.map(({ day }) => mondayOf(day));
}
