import type { Db } from "../../db/schema.ts";
import { scheduleTask } from "../../db/task-queue.ts";
import { addDays, DAYS_A_WEEK, timeIn } from "../../lib/calendar.ts";
import { closeWeek, leagueWeek, listWeeks, type Week } from "../league/standings.ts";
import { playersAhead } from "../results/ranks.ts";
import { readSettings } from "../settings/server-settings.ts";
import { wantPost } from "./posts.ts";
import { markRoleGrantsUnverified } from "./role.ts";
import { againAt, DONE, type Task } from "./task.ts";

/** More than are ever open at once, since the bot closes a week as soon as it can. */
const OPEN_WEEKS_READ = 10;

/** Names each week's champion on the next Monday at the hour of the post, whether or not there are posts. */
export const closeTask: Task = async (scope, { store, clock }) => {
  const { zone, hour } = await readSettings(store.db, scope);
  const open = await listWeeks(store.db, { scope, is_closed: 0 }, OPEN_WEEKS_READ);
  for (const week of open.toReversed()) {
    const endsAt = timeIn(zone, addDays(week.monday, DAYS_A_WEEK), hour);
    if (endsAt > clock.now()) return againAt(endsAt);
    await store.transact((db) => endWeek(db, week, clock.now()));
  }
  return DONE;
};

async function endWeek(db: Db, week: Week, now: number): Promise<void> {
  const { scope, monday } = week;
  if (!(await closeWeek(db, week))) return;
  const { channel, role } = await readSettings(db, scope);
  if (channel && (await playersAhead(db, leagueWeek(scope, monday))) > 0) {
    await wantPost(db, { scope, kind: "week", day: monday, channel });
    await scheduleTask(db, scope, "post", now);
  }
  if (!role) return;
  await markRoleGrantsUnverified(db, scope);
  await scheduleTask(db, scope, "role", now);
}
