import type { Db } from "../../db/schema.ts";
import { scheduleTask } from "../../db/task-queue.ts";
import type { Request } from "../../discord/request.ts";
import { dayIn, daysUpTo, isZone } from "../../lib/calendar.ts";
import type { Block } from "../../ui/blocks.ts";
import { customId } from "../../ui/custom-id.ts";
import { ask, type Reply, update } from "../../ui/reply.ts";
import { plain } from "../../ui/text.ts";
import { msg } from "../../ui/translator.ts";
import type { App } from "../app.ts";
import { addSkippedDays } from "../daily/streaks.ts";
import { pickedLanguage } from "../settings/language.ts";
import { changeSettings, readSettings, serverDay } from "../settings/server-settings.ts";
import { reviewClosingTimes } from "./league-close.ts";
import { changePost, listPosts, wantPost } from "./post-queries.ts";
import { markRoleGrantsUnverified } from "./role.ts";
import { HOURS, listProblems, SETUP, viewPanel, viewZones } from "./setup-panel.ts";
import { findZones } from "./zones.ts";

const ZONE_QUESTION = {
  title: msg("setup.zone.title"),
  label: msg("setup.zone.label"),
  placeholder: msg("setup.zone.example"),
  maxLength: 60,
};

export async function panel(
  { t, scope }: Request,
  { store, access, languages, clock }: App,
  refusal?: string,
): Promise<Block[]> {
  const settings = await readSettings(store.db, scope);
  const problems = await listProblems(t, store.db, access, settings);
  return viewPanel(t, { settings, problems, access, languages, now: clock.now(), refusal });
}

/** Answers a press on the panel. The caller has checked that it is a manager's. */
export async function changeSetup(
  request: Request,
  app: App,
  [control, state]: string[],
): Promise<Reply | undefined> {
  const { scope, typed } = request;
  const [picked = null] = request.values;
  const [now, isOn] = [app.clock.now(), Number(state === "on")];
  const change = (write: (db: Db) => Promise<void>): Promise<Reply> => apply(request, app, write);
  switch (control) {
    case "channel":
      return change(async (db) => {
        await changeSettings(db, scope, { manager_language: request.t.locale });
        await setChannel(db, scope, picked, now);
      });
    case "hour": {
      const hour = HOURS.find((it) => String(it) === picked);
      return hour === undefined ? undefined : change((db) => setHour(db, scope, hour));
    }
    case "find":
      return typed === undefined
        ? ask(customId(SETUP, control), ZONE_QUESTION)
        : searchZones(request, app, typed);
    case "zone":
      return picked && isZone(picked) ? change((db) => setZone(db, scope, picked, now)) : undefined;
    case "role": {
      const refusal = picked && roleRefusal(request, app, picked);
      return refusal
        ? update(await panel(request, app, refusal))
        : change((db) => setRole(db, scope, picked));
    }
    case "private":
      return change((db) => changeSettings(db, scope, { private_boards: isOn }));
    case "names":
      return change((db) => changeSettings(db, scope, { discord_names: isOn }));
    case "language":
      return change((db) => setLanguage(db, scope, pickedLanguage(request, app.languages)));
    case "retry":
      return change((db) => tryAgain(db, scope, now));
    case "show":
      return update(await panel(request, app));
    default:
      return undefined;
  }
}

async function apply(request: Request, app: App, write: (db: Db) => Promise<void>): Promise<Reply> {
  await app.store.transact(write);
  app.serverTasks.wake();
  return update(await panel(request, app));
}

async function searchZones(request: Request, app: App, typed: string): Promise<Reply> {
  const { t, scope } = request;
  const now = app.clock.now();
  const { matches, isExact } = await findZones(typed, t.locale, now);
  const [first] = matches;
  if (!first)
    return update(await panel(request, app, t("setup.zone.unknown", { typed: plain(typed) })));
  if (!isExact) return update(viewZones(t, matches, now));
  return apply(request, app, (db) => setZone(db, scope, first.zone, now));
}

/** The bot must not let a manager hand out, by winning, what they could not hand out themselves. */
function roleRefusal(
  { t, scope, player, payload }: Request,
  { access }: App,
  role: string,
): string | undefined {
  const { roles = [], permissions = "0" } = payload.member ?? {};
  const fault =
    access.grantFault(scope, role, { id: player.id, roles, permissions }) ??
    (access.hasPowers(scope, role) ? "powers" : undefined);
  return fault && t(`setup.roleRefusal.${fault}`, { role: `<@&${role}>` });
}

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
  for (const post of await listPosts(db, scope)) {
    if (post.kind === "week" && post.state === "wanted")
      await wantPost(db, { scope, kind: "week", day: post.day, channel });
  }
  await wantPost(db, { scope, kind: "day", day, channel });
  const todays = (await listPosts(db, scope)).find(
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
  await markRoleGrantsUnverified(db, scope);
  await scheduleTask(db, scope, "role", AT_ONCE);
}

export async function setLanguage(db: Db, scope: string, language: string | null): Promise<void> {
  await changeSettings(db, scope, { language });
  await scheduleTask(db, scope, "edit", AT_ONCE);
}

/** Starts the jobs that a fault has stopped. */
export async function tryAgain(db: Db, scope: string, now: number): Promise<void> {
  await setRole(db, scope, (await readSettings(db, scope)).role);
  await changeSettings(db, scope, { post_fault: null });
  await scheduleTask(db, scope, "post", AT_ONCE);
  await scheduleTask(db, scope, "edit", now);
}
