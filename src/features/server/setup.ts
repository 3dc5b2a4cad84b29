import type { Db } from "../../db/schema.ts";
import { scheduleTask } from "../../db/task-queue.ts";
import type { Request } from "../../discord/request.ts";
import type { ServerAccess } from "../../discord/server-access.ts";
import { addDays, dayIn, daysUpTo, isZone, timeIn, UTC } from "../../lib/calendar.ts";
import { ask, privateMessage, type Reply, update } from "../../ui/reply.ts";
import { plain } from "../../ui/text.ts";
import type { Translator } from "../../ui/translator.ts";
import { msg } from "../../ui/translator.ts";
import type { App } from "../app.ts";
import { addSkippedDays } from "../daily/streaks.ts";
import { joinNames, NAMES_A_PLACE } from "../league/pages.ts";
import { pickedLanguage } from "../settings/language.ts";
import type { SettingsRow } from "../settings/server-settings.ts";
import { changeSettings, readSettings, serverDay } from "../settings/server-settings.ts";
import { changePost, listPosts, wantPost } from "./posts.ts";
import { givingFault, listGrants, markRoleGrantsUnverified } from "./role.ts";
import {
  HOURS,
  hasFault,
  type Notice,
  PAGES,
  type Page,
  type Panel,
  pageAfter,
  parseSetupId,
  SWITCHES,
  setupId,
  viewPage,
} from "./setup-panel.ts";
import { needsManager } from "./task.ts";
import { findZones } from "./zones.ts";

const ZONE_QUESTION = {
  title: msg("setup.zone.title"),
  label: msg("setup.zone.label"),
  placeholder: msg("setup.zone.example"),
  maxLength: 60,
};

/** A server that has set nothing is led through the guide, and any other gets the summary. */
export async function openSetup(request: Request, app: App): Promise<Reply> {
  const panel = await readPanel(request, app);
  const { zone, channel, role, language, private_boards, discord_names } = panel.settings;
  const isGuided =
    zone === UTC && !(channel || role || language || private_boards || discord_names);
  return privateMessage(viewPage(request.t, isGuided ? "zone" : "summary", { ...panel, isGuided }));
}

/** Answers a press on the panel. The caller has checked that it is a manager's. */
export async function changeSetup(
  request: Request,
  app: App,
  args: string[],
): Promise<Reply | undefined> {
  const press = parseSetupId(args);
  if (!press) return undefined;
  const { control, value, isGuided } = press;
  const { t, scope, typed } = request;
  const [picked = null] = request.values;
  const now = app.clock.now();

  const show = async (page: Page, notice?: Notice): Promise<Reply> =>
    update(viewPage(t, page, { ...(await readPanel(request, app)), isGuided, ...notice }));
  /** A page that is finished with leads on, unless it has a fault to show. */
  const save = async (page: Page, write: Write, isFinished = false): Promise<Reply> => {
    await app.store.transact(write);
    app.serverTasks.wake();
    const panel = { ...(await readPanel(request, app)), isGuided, saved: page };
    const leadsOn = isFinished && !hasFault(panel, page);
    return update(viewPage(t, leadsOn ? pageAfter(page, isGuided) : page, panel));
  };
  const saveZone = (zone: string): Promise<Reply> =>
    save("zone", (db) => setZone(db, scope, zone, now), true);

  switch (control) {
    case "show":
      return show(PAGES.find((page) => page === value) ?? "summary");
    case "find": {
      if (typed === undefined) return ask(setupId({ control, isGuided }), ZONE_QUESTION);
      const { matches, isExact } = await findZones(typed, t.locale, now);
      const [first] = matches;
      if (!first)
        return show("zone", { refusal: t("setup.zone.unknown", { typed: plain(typed) }) });
      return isExact ? saveZone(first.zone) : show("zone", { matches });
    }
    case "zone":
      return picked && isZone(picked) ? saveZone(picked) : undefined;
    case "channel": {
      const write: Write = async (db) => {
        await changeSettings(db, scope, { manager_language: t.locale });
        await setChannel(db, scope, picked, now);
      };
      return save("posts", write, isGuided);
    }
    case "stop":
      return save("posts", (db) => setChannel(db, scope, null, now));
    case "hour": {
      const hour = HOURS.find((it) => String(it) === picked);
      return hour === undefined ? undefined : save("posts", (db) => setHour(db, scope, hour));
    }
    case "role": {
      const refusal = picked && roleRefusal(request, app, picked);
      if (refusal) return show("role", { refusal });
      return save("role", (db) => setRole(db, scope, picked), isGuided);
    }
    case "private":
    case "names": {
      const change = { [SWITCHES[control]]: Number(value === "on") };
      return save("more", (db) => changeSettings(db, scope, change));
    }
    case "language":
      return save("more", (db) => setLanguage(db, scope, pickedLanguage(request, app.languages)));
    case "retry":
      await app.store.transact((db) => tryAgain(db, scope, now));
      app.serverTasks.wake();
      return show(PAGES.find((page) => page === value) ?? "summary");
  }
}

type Write = (db: Db) => Promise<void>;

async function readPanel({ t, scope }: Request, app: App): Promise<Panel> {
  const { store, access, languages, clock } = app;
  const now = clock.now();
  const settings = await readSettings(store.db, scope);
  const posts = await listPosts(store.db, scope);
  const skipped = posts.find(({ state }) => state === "skipped");
  const today = dayIn(settings.zone, now);
  const hasPosted = posts.some(({ kind, day }) => kind === "day" && day === today);
  return {
    settings,
    faults: {
      posts: describePostFault(t, access, settings),
      role: await describeRoleFault(t, store.db, access, settings),
    },
    skippedPost:
      skipped && t("setup.problem.skipped", { kind: skipped.kind, day: t.day(skipped.day) }),
    nextPostAt: Math.max(
      now,
      timeIn(settings.zone, addDays(today, hasPosted ? 1 : 0), settings.hour),
    ),
    access,
    languages,
    now,
  };
}

function describePostFault(
  t: Translator,
  access: ServerAccess,
  { scope, channel, post_fault }: SettingsRow,
): string | undefined {
  if (!channel) return undefined;
  const fault =
    access.channelFault(scope, channel) ?? (needsManager(post_fault) ? post_fault : null);
  if (!fault) return undefined;
  const missing = access.missingToPost(scope, channel).map((name) => t(`setup.permission.${name}`));
  return t(`setup.postFault.${fault}`, {
    channel: `<#${channel}>`,
    permissions: t.list(missing),
    count: missing.length,
  });
}

async function describeRoleFault(
  t: Translator,
  db: Db,
  access: ServerAccess,
  { scope, role: chosen, role_fault }: SettingsRow,
): Promise<string | undefined> {
  const grants = await listGrants(db, scope);
  // A role that is no longer the champion's may still have to be taken back.
  const role = chosen ?? grants[0]?.role;
  const fault = role && (givingFault(access, scope, role) ?? role_fault);
  if (fault) return t(`setup.roleFault.${fault}`, { role: `<@&${role}>` });
  const left = grants.filter(({ state }) => state === "left").map(({ player }) => player);
  if (left.length === 0) return undefined;
  const departed = { players: left.slice(0, NAMES_A_PLACE), count: left.length };
  const names = await joinNames({ db, t, scope }, departed);
  return t("setup.problem.departed", { names, count: left.length });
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
  await scheduleTask(db, scope, "close", AT_ONCE);
}

export async function setZone(db: Db, scope: string, zone: string, now: number): Promise<void> {
  await addSkippedDays(db, scope, daysUpTo(await serverDay(db, scope, now), dayIn(zone, now)));
  await changeSettings(db, scope, { zone });
  await scheduleTask(db, scope, "post", AT_ONCE);
  await scheduleTask(db, scope, "close", AT_ONCE);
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
