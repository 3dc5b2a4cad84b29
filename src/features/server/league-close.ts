import type { Db } from "../../db/schema.ts";
import type { SettingsRow } from "../../db/server-schema.ts";
import { scheduleTask } from "../../db/task-queue.ts";
import { addDays, mondayOf, timeIn } from "../../lib/calendar.ts";
import { HOUR } from "../../lib/clock.ts";
import { markClosed, markScored, unscoredDays } from "../daily/server-days.ts";
import { playersAhead } from "../results/ranks.ts";
import { readSettings } from "../settings/server-settings.ts";
import type { ClosedDay } from "./league-points.ts";
import { bestSorts, leagueWeek, scorePlayers } from "./league-points.ts";
import { wantWeekPost } from "./post-queries.ts";
import { markRoleGrantsUnverified } from "./role.ts";
import type { Task, TaskDeps } from "./task.ts";
import { againAt, DONE } from "./task.ts";

const POINTS_FOR_FIRST = 10;
const LEAST_POINTS = 1;

/** The next day's post closes a day. If that post is never made, the day closes when its turn has gone. */
function closingTime({ zone, channel, post_fault }: SettingsRow, day: string): number {
  return channel && !post_fault
    ? timeIn(zone, addDays(day, 2))
    : timeIn(zone, addDays(day, 1)) + HOUR;
}

/** Closes the days whose time has come, and adds their points to the league. */
export const closeTask: Task = async (scope, app) => {
  const { store, clock } = app;
  const settings = await readSettings(store.db, scope);
  const next = await store.transact((db) =>
    closeOverdue(db, settings, clock.now(), (time) => time),
  );
  await scoreClosedDays(scope, app);
  return next === undefined ? DONE : againAt(next);
};

/** New settings may have moved a day's closing into the past. What was finished by now still counts. */
export async function reviewClosingTimes(db: Db, scope: string, now: number): Promise<void> {
  await closeOverdue(db, await readSettings(db, scope), now, () => now);
  await scheduleTask(db, scope, "close", now);
}

/** For the post that is about to show yesterday's podium. */
export async function closeDaysBefore(scope: string, today: string, app: TaskDeps): Promise<void> {
  const { store, clock } = app;
  await store.transact(async (db) => {
    const days = (await unscoredDays(db, scope)).map(({ day }) => day);
    for (const day of new Set([...days.filter((it) => it < today), addDays(today, -1)]))
      await markClosed(db, scope, day, clock.now());
  });
  await scoreClosedDays(scope, app);
}

/** Returns when the next day closes. */
async function closeOverdue(
  db: Db,
  settings: SettingsRow,
  now: number,
  asOf: (closingTime: number) => number,
): Promise<number | undefined> {
  for (const { scope, day, closed_at } of await unscoredDays(db, settings.scope)) {
    if (closed_at !== null) continue;
    const time = closingTime(settings, day);
    if (time > now) return time;
    await markClosed(db, scope, day, asOf(time));
  }
  return undefined;
}

async function scoreClosedDays(scope: string, app: TaskDeps): Promise<void> {
  const { store, clock } = app;
  for (const { day, played, ends_week, closed_at } of await unscoredDays(store.db, scope)) {
    if (closed_at === null) return;
    if (played) await addPoints({ scope, day, closedAt: closed_at }, app);
    await store.transact(async (db) => {
      if ((await markScored(db, scope, day)) && ends_week)
        await endWeek(db, scope, mondayOf(day), clock.now());
    });
  }
}

async function addPoints(closed: ClosedDay, { games, store, signal }: TaskDeps): Promise<void> {
  const leading = new Map<string, number[]>();
  for (const { id: game, ranking } of games) {
    // A daily's variants, such as Simon's two styles, play one deal and so share one placing.
    const sorts = ranking.variants
      .filter(({ daily }) => daily)
      .map(({ id: variant }) => bestSorts(store.db, closed, { game, variant }, POINTS_FOR_FIRST));
    leading.set(game, (await Promise.all(sorts)).flat());
  }
  const pointsFor = (game: string, sort: number): number => {
    const ahead = leading.get(game)?.filter((other) => other < sort).length ?? POINTS_FOR_FIRST;
    return Math.max(LEAST_POINTS, POINTS_FOR_FIRST - ahead);
  };
  for (let last: string | undefined = ""; last !== undefined; ) {
    const after: string = last;
    await store.betweenBatches(signal);
    last = await store.transact((db) => scorePlayers(db, closed, after, pointsFor));
  }
}

async function endWeek(db: Db, scope: string, monday: string, now: number): Promise<void> {
  const { channel, role } = await readSettings(db, scope);
  if (channel && (await playersAhead(db, leagueWeek(scope, monday))) > 0)
    await wantWeekPost(db, { scope, day: monday, channel }, now);
  if (!role) return;
  await markRoleGrantsUnverified(db, scope);
  await scheduleTask(db, scope, "role", now);
}
