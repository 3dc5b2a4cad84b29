import { earliestEndOf, sundayOf } from "../../lib/calendar.ts";
import type { Db } from "./schema.ts";
import { settingsOf } from "./server-settings.ts";
import { scheduleTask } from "./server-tasks.ts";

const OPEN = { played: 0, ends_week: 0, closed_at: null, scored: 0 };

/** A daily result has come to a server's table, so its post is outdated and its day must be closed. */
export async function noteFinish(db: Db, scope: string, day: string, at: number): Promise<void> {
  if (await raiseFlag(db, scope, day, "played")) {
    await raiseFlag(db, scope, sundayOf(day), "ends_week");
    await scheduleTask(db, scope, "close", earliestEndOf(day));
  }
  if ((await settingsOf(db, scope)).channel) await scheduleTask(db, scope, "edit", at);
}

/** Returns whether the flag was down. */
async function raiseFlag(
  db: Db,
  scope: string,
  day: string,
  flag: "played" | "ends_week",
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
