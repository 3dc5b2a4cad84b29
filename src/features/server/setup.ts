import type { Db } from "../../db/schema.ts";
import type { Store } from "../../db/store.ts";
import { scheduleTask } from "../../db/task-queue.ts";
import type { Request } from "../../discord/request.ts";
import type { ServerAccess } from "../../discord/server-access.ts";
import { dayIn, daysUpTo } from "../../lib/calendar.ts";
import type { Clock } from "../../lib/clock.ts";
import type { Block } from "../../ui/blocks.ts";
import { customId } from "../../ui/custom-id.ts";
import type { Languages } from "../../ui/languages.ts";
import { ask, type Reply, update } from "../../ui/reply.ts";
import { plain } from "../../ui/text.ts";
import { msg } from "../../ui/translator.ts";
import { addSkippedDays } from "../daily/streaks.ts";
import { pickedLanguage } from "../settings/language.ts";
import { changeSettings, serverDay, settingsOf } from "../settings/server-settings.ts";
import { reviewClosingTimes } from "./league-close.ts";
import { changePost, postsOf, wantPost } from "./post-queries.ts";
import { doubtGrants } from "./role.ts";
import { HOURS, problemsOf, SETUP, viewPanel, viewZones } from "./setup-panel.ts";
import type { ServerTasks } from "./task-runner.ts";
import { findZones, isKnown } from "./zones.ts";

export interface SetupDeps {
  store: Store;
  access: ServerAccess;
  languages: Languages;
  serverTasks: Pick<ServerTasks, "wake">;
  clock: Clock;
}

const ZONE_QUESTION = {
  title: msg("setup.zone.title"),
  label: msg("setup.zone.label"),
  placeholder: msg("setup.zone.example"),
  maxLength: 60,
};

export async function panel(
  { t, scope }: Request,
  { store, access, languages, clock }: SetupDeps,
  refusal?: string,
): Promise<Block[]> {
  const settings = await settingsOf(store.db, scope);
  const problems = await problemsOf(t, store.db, access, settings);
  return viewPanel(t, { settings, problems, access, languages, now: clock.now(), refusal });
}

/** Answers a press on the panel. The caller has checked that it is a manager's. */
export async function changeSetup(
  request: Request,
  deps: SetupDeps,
  [control, state]: string[],
): Promise<Reply | undefined> {
  const { scope, typed } = request;
  const [picked = null] = request.values;
  const [now, isOn] = [deps.clock.now(), Number(state === "on")];
  const change = (write: (db: Db) => Promise<void>): Promise<Reply> => apply(request, deps, write);
  switch (control) {
    case "channel":
      return change((db) => setChannel(db, scope, picked, now));
    case "hour": {
      const hour = HOURS.find((it) => String(it) === picked);
      return hour === undefined ? undefined : change((db) => setHour(db, scope, hour));
    }
    case "find":
      return typed === undefined
        ? ask(customId(SETUP, control), ZONE_QUESTION)
        : searchZones(request, deps, typed);
    case "zone":
      return picked && isKnown(picked, now)
        ? change((db) => setZone(db, scope, picked, now))
        : undefined;
    case "role": {
      const refusal = picked && roleRefusal(request, deps, picked);
      return refusal
        ? update(await panel(request, deps, refusal))
        : change((db) => setRole(db, scope, picked));
    }
    case "private":
      return change((db) => changeSettings(db, scope, { private_boards: isOn }));
    case "names":
      return change((db) => changeSettings(db, scope, { discord_names: isOn }));
    case "language":
      return change((db) => setLanguage(db, scope, pickedLanguage(request, deps.languages)));
    case "retry":
      return change((db) => tryAgain(db, scope, now));
    case "show":
      return update(await panel(request, deps));
    default:
      return undefined;
  }
}

async function apply(
  request: Request,
  deps: SetupDeps,
  write: (db: Db) => Promise<void>,
): Promise<Reply> {
  await deps.store.transact(write);
  deps.serverTasks.wake();
  return update(await panel(request, deps));
}

async function searchZones(request: Request, deps: SetupDeps, typed: string): Promise<Reply> {
  const { t, scope } = request;
  const now = deps.clock.now();
  const matches = await findZones(typed, now);
  const [first, second] = matches;
  if (!first)
    return update(await panel(request, deps, t("setup.zone.unknown", { typed: plain(typed) })));
  if (second) return update(viewZones(t, matches, now));
  return apply(request, deps, (db) => setZone(db, scope, first.zone, now));
}

/** The bot must not let a manager hand out, by winning, what they could not hand out themselves. */
function roleRefusal(
  { t, scope, player, payload }: Request,
  { access }: SetupDeps,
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
