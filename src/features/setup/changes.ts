import { changePost, postsOf, wantPost } from "../../adapters/store/posts.ts";
import { doubtGrants } from "../../adapters/store/role-grants.ts";
import type { Db } from "../../adapters/store/schema.ts";
import { changeSettings, serverDay, settingsOf } from "../../adapters/store/server-settings.ts";
import { scheduleTask } from "../../adapters/store/server-tasks.ts";
import { addSkippedDays } from "../../adapters/store/streaks.ts";
import { dayIn, daysUpTo } from "../../lib/calendar.ts";
import { reviewClosingTimes } from "../league/close.ts";

// Each of these changes a setting and asks for the work that follows from it. Run them in a transaction.

/** A manager is watching, so their work goes ahead of every post that is merely due. */
const AT_ONCE = 0;

export async function setChannel(
  db: Db,
  scope: string,
  channel: string | null,
  now: number,
): Promise<void> {
  await changeSettings(db, scope, { channel, post_fault: null });
  await reviewClosingTimes(db, scope, now);
  if (!channel) return;
  const day = await serverDay(db, scope, now);
  for (const post of await postsOf(db, scope)) {
    if (post.kind === "week" && post.state === "wanted")
      await wantPost(db, { scope, kind: "week", day: post.day, channel });
  }
  await wantPost(db, { scope, kind: "day", day, channel });
  const todays = (await postsOf(db, scope)).find(
    (it) => it.kind === "day" && it.day === day && it.channel === channel,
  );
  // One that is known to be deleted is posted anew. If it may still be there, an edit will find out.
  if (todays)
    await changePost(
      db,
      todays,
      todays.state === "deleted" ? { state: "wanted" } : { digest: null },
    );
  await scheduleTask(db, scope, "post", AT_ONCE);
  await scheduleTask(db, scope, "edit", now);
}

export async function setHour(db: Db, scope: string, hour: number): Promise<void> {
  await changeSettings(db, scope, { hour });
  await scheduleTask(db, scope, "post", AT_ONCE);
}

export async function setZone(db: Db, scope: string, zone: string, now: number): Promise<void> {
  await addSkippedDays(db, scope, daysUpTo(await serverDay(db, scope, now), dayIn(zone, now)));
  await changeSettings(db, scope, { zone });
  await reviewClosingTimes(db, scope, now);
  await scheduleTask(db, scope, "post", AT_ONCE);
}

export async function setRole(db: Db, scope: string, role: string | null): Promise<void> {
  await changeSettings(db, scope, { role, role_fault: null });
  await doubtGrants(db, scope);
  await scheduleTask(db, scope, "role", AT_ONCE);
}

export async function setLanguage(db: Db, scope: string, language: string | null): Promise<void> {
  await changeSettings(db, scope, { language });
  await scheduleTask(db, scope, "edit", AT_ONCE);
}

/** Starts the jobs that a fault has stopped. */
export async function tryAgain(db: Db, scope: string, now: number): Promise<void> {
  await setRole(db, scope, (await settingsOf(db, scope)).role);
  await changeSettings(db, scope, { post_fault: null });
  await scheduleTask(db, scope, "post", AT_ONCE);
  await scheduleTask(db, scope, "edit", now);
}
