import { createHash } from "node:crypto";
import { RESTJSONErrorCodes as Code } from "discord.js";
import type { Db } from "../../db/schema.ts";
import { scheduleTask } from "../../db/task-queue.ts";
import { isGone, type RestResult } from "../../discord/result.ts";
import { addDays, DAYS_A_WEEK, dayIn, findMonday, timeIn } from "../../lib/calendar.ts";
import { MINUTE, SECOND } from "../../lib/clock.ts";
import type { Content } from "../../ui/reply.ts";
import type { App } from "../app.ts";
import type { PostFault, SettingsRow } from "../settings/server-settings.ts";
import { changeSettings, readSettings } from "../settings/server-settings.ts";
import { defineTable } from "../table-spec.ts";
import type { PostRow } from "./post-views.ts";
import { PICTURE_FILE, type PostView, viewPost } from "./post-views.ts";
import {
  AFTER_OUTAGE,
  againAt,
  CARRY_ON,
  DONE,
  needsManager,
  type Outcome,
  retryAfter,
  stopFor,
  type Task,
} from "./task.ts";

/** Discord remembers a nonce for "a few minutes". After this, a retry might make a second post. */
const NONCE_LIFE = 2 * MINUTE;
const NONCE_LENGTH = 25;
const BETWEEN_EDITS = 10 * SECOND;

/** Makes the next post that is due. After an outage, that is today's and the latest week's only. */
export const postTask: Task = async (scope, app) => {
  const { store, access, clock } = app;
  const settings = await readSettings(store.db, scope);
  const { channel, zone, hour } = settings;
  if (!channel || needsManager(settings.post_fault)) return DONE;
  if (access.isUnavailable(scope)) return AFTER_OUTAGE;
  const fault = access.channelFault(scope, channel) ?? null;
  if (fault !== settings.post_fault) await setPostFault({ scope, channel }, fault, app);
  if (fault) return stopFor(fault, clock.now());

  const now = clock.now();
  const today = dayIn(zone, now);
  const post = await nextPost({ ...settings, channel }, today, now, app);
  if (!post)
    return againAt(timeIn(zone, now < timeIn(zone, today, hour) ? today : addDays(today, 1), hour));
  const draft = await draftPost(post, await viewPost(post, app), app);
  return { type: "send", send: () => send(post, draft, app) };
};

async function nextPost(
  { scope, channel, zone, hour }: SettingsRow & { channel: string },
  today: string,
  now: number,
  app: App,
): Promise<PostRow | undefined> {
  const { store } = app;
  const lastWeek = addDays(findMonday(today), -DAYS_A_WEEK);
  const posts = await listPosts(store.db, scope);
  const unanswered = posts.filter(({ state }) => state === "sending");
  const retry = unanswered.find((post) => post.channel === channel && now - post.at < NONCE_LIFE);
  if (retry) return retry;
  for (const post of unanswered)
    await store.write((db) => changePost(db, post, { state: "skipped" }));

  for (const post of posts.filter(({ kind, day }) => kind === "day" && day > today))
    await store.transact((db) => turnPostBack(db, post, today, now));

  const isToday = ({ kind, day }: PostRow): boolean => kind === "day" && day === today;
  const isDue =
    !(await listPosts(store.db, scope)).some(isToday) && now >= timeIn(zone, today, hour);
  if (isDue) {
    await store.transact(async (db) => {
      await forgetPostsBefore(db, scope, addDays(lastWeek, -DAYS_A_WEEK));
      await wantPost(db, { scope, kind: "day", day: today, channel });
    });
  }
  const isWanted = (post: PostRow): boolean =>
    post.state === "wanted" &&
    post.channel === channel &&
    (post.kind === "day" ? post.day === today : post.day >= lastWeek);
  // The latest date first, so that Monday's daily post does not push the weekly one out of view.
  return (await listPosts(store.db, scope)).find(isWanted);
}

/** What to send for a post. */
interface Draft {
  content: Content;
  /** What to send in its place if Discord refuses the picture. */
  withoutPicture?: Content;
  digest: string;
}

async function draftPost({ scope, channel }: PostRow, view: PostView, app: App): Promise<Draft> {
  const { blocks, pictured } = view;
  // An edit with an empty list takes away a picture that the post had.
  const plain = { content: { blocks, files: [] }, digest: hashPost(view) };
  if (!pictured || !app.access.canAttachFiles(scope, channel)) return plain;
  const data = await app.worker
    .run("drawWeekCard", pictured.card)
    .catch((err) => void app.log.warn({ err }, "A week's picture was not drawn"));
  if (!data) return plain;
  const content = { blocks: pictured.blocks, files: [{ name: PICTURE_FILE, data }] };
  return { ...plain, content, withoutPicture: plain.content };
}

async function deliver<Body>(
  { content, withoutPicture }: Draft,
  request: (content: Content) => Promise<RestResult<Body>>,
): Promise<RestResult<Body>> {
  const answer = await request(content);
  const mayBeThePicture = answer.type === "refused" && !isGone(answer, true);
  return withoutPicture && mayBeThePicture ? request(withoutPicture) : answer;
}

async function send(post: PostRow, draft: Draft, app: App): Promise<Outcome> {
  const { store, serverApi, clock } = app;
  const { scope, kind, day, channel } = post;
  const isRetry = post.state === "sending";
  // The wait for the budget may have outlasted the nonce.
  if (isRetry && clock.now() - post.at >= NONCE_LIFE) return CARRY_ON;
  const intent = { state: "sending", at: clock.now(), digest: draft.digest } as const;
  if (!isRetry && !(await store.write((db) => changePost(db, post, intent)))) return CARRY_ON;
  const sending = { ...post, state: intent.state };
  // A power cut must not make the bot forget that it has begun this post.
  await store.sync();

  const nonce = hashPost([scope, kind, day, channel, post.message]).slice(0, NONCE_LENGTH);
  const answer = await deliver(draft, (content) => serverApi.post(channel, content, nonce));
  if (answer.type === "unknown") return retryAfter(answer);
  if (answer.type === "accepted") {
    await store.transact(async (db) => {
      // After a retry, it is not known which of the tries the message shows.
      const digest = isRetry ? null : intent.digest;
      await changePost(db, sending, {
        state: "posted",
        message: answer.body.id,
        at: clock.now(),
        digest,
      });
      if (isRetry) await scheduleTask(db, scope, "edit", clock.now());
    });
    return CARRY_ON;
  }
  // This try made no post, but an earlier one may have.
  if (!isRetry) await store.write((db) => changePost(db, sending, { state: "wanted" }));
  return answer.type === "throttled" ? retryAfter(answer) : stopPosts(post, answer.code, app);
}

const hashPost = (value: unknown): string =>
  createHash("sha256").update(JSON.stringify(value)).digest("base64url");

/** Discord has refused a request, so no other is sent until a manager has been to /setup. */
async function stopPosts(post: PostRow, code: number | string, app: App): Promise<Outcome> {
  app.log.info({ server: post.scope, code }, "Discord refused a post. It is shown in /setup");
  await setPostFault(post, code === Code.UnknownChannel ? "channelGone" : "refused", app);
  return DONE;
}

function setPostFault(
  { scope, channel }: Pick<PostRow, "scope" | "channel">,
  fault: PostFault | null,
  { store, clock }: App,
): Promise<void> {
  return store.transact(async (db) => {
    // A manager may have picked another channel meanwhile.
    if ((await readSettings(db, scope)).channel !== channel) return;
    await changeSettings(db, scope, { post_fault: fault });
    if (!fault) await scheduleTask(db, scope, "edit", clock.now());
  });
}

/** Brings the latest daily post and the latest weekly one up to date. */
export const editTask: Task = async (scope, app) => {
  const { store, access, clock } = app;
  const { channel, zone, post_fault } = await readSettings(store.db, scope);
  if (!channel || post_fault) return DONE;
  if (access.isUnavailable(scope)) return AFTER_OUTAGE;
  if (access.channelFault(scope, channel)) {
    // The post's task records the fault, and asks for an edit once it has passed.
    await store.write((db) => scheduleTask(db, scope, "post", clock.now()));
    return DONE;
  }
  const today = dayIn(zone, clock.now());
  const posts = (await listPosts(store.db, scope)).filter((post) => post.channel === channel);
  const latest = [
    posts.find(({ kind, day }) => kind === "day" && (day === today || day === addDays(today, -1))),
    posts.find(({ kind }) => kind === "week"),
  ];
  for (const post of latest) {
    // One that is on its way may have been drawn before the change.
    if (post?.state === "wanted" && post.day !== today) continue;
    if (post?.state === "wanted" || post?.state === "sending")
      return againAt(clock.now() + BETWEEN_EDITS);
    if (post?.state !== "posted" || !post.message) continue;
    if (clock.now() < post.at + BETWEEN_EDITS) return againAt(post.at + BETWEEN_EDITS);
    const { message } = post;
    const view = await viewPost(post, app);
    if (hashPost(view) === post.digest) continue;
    const draft = await draftPost(post, view, app);
    return { type: "send", send: () => sendEdit(post, message, draft, app) };
  }
  return DONE;
};

async function sendEdit(post: PostRow, message: string, draft: Draft, app: App): Promise<Outcome> {
  const { store, serverApi, clock } = app;
  const answer = await deliver(draft, (content) => serverApi.edit(post.channel, message, content));
  if (answer.type === "throttled") return retryAfter(answer);
  if (answer.type === "refused" && answer.code !== Code.UnknownMessage)
    return stopPosts(post, answer.code, app);
  // A post that a moderator deleted is made again only if a manager picks its channel again.
  const state = answer.type === "refused" ? "deleted" : "posted";
  const digest = answer.type === "accepted" ? draft.digest : null;
  await store.write((db) => changePost(db, post, { state, digest, at: clock.now() }));
  return answer.type === "unknown" ? retryAfter(answer) : againAt(clock.now() + BETWEEN_EDITS);
}

type PostKey = Pick<PostRow, "scope" | "kind" | "day" | "channel">;

/** A server's recent posts, the latest first. */
export function listPosts(db: Db, scope: string): Promise<PostRow[]> {
  return db
    .selectFrom("posts")
    .selectAll()
    .where("scope", "=", scope)
    .orderBy("day", "desc")
    .execute();
}

/**
 * Asks for a post, in place of any of its kind that is still waiting. One that has been made in that
 * channel is never made again. Run it in a transaction.
 */
export async function wantPost(db: Db, key: PostKey): Promise<void> {
  const { scope, kind } = key;
  await db
    .deleteFrom("posts")
    .where((row) => row.and({ scope, kind, state: "wanted" }))
    .execute();
  await db
    .insertInto("posts")
    .values({ ...key, state: "wanted", message: null, at: 0, digest: null })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/** Changes a post only if it is still in the state that was read, and returns whether it was. */
export async function changePost(
  db: Db,
  { scope, kind, day, channel, state }: PostRow,
  change: Partial<Omit<PostRow, keyof PostKey>>,
): Promise<boolean> {
  const { numUpdatedRows } = await db
    .updateTable("posts")
    .set(change)
    .where((row) => row.and({ scope, kind, day, channel, state }))
    .executeTakeFirstOrThrow();
  return numUpdatedRows > 0;
}

async function forgetPostsBefore(db: Db, scope: string, day: string): Promise<void> {
  await db.deleteFrom("posts").where("scope", "=", scope).where("day", "<", day).execute();
}

/**
 * A change of time zone can turn the server's date back. A post that is then ahead of it becomes
 * today's, so that its own date is posted again when that comes. Run it in a transaction.
 */
async function turnPostBack(db: Db, post: PostRow, today: string, now: number): Promise<void> {
  const { scope, kind, day, channel, state } = post;
  await db
    .deleteFrom("posts")
    .where((row) => row.and({ scope, kind, channel }))
    .where("day", "in", state === "posted" ? [day, today] : [day])
    .execute();
  if (state !== "posted") return;
  await db
    .insertInto("posts")
    .values({ ...post, day: today })
    .execute();
  await scheduleTask(db, scope, "edit", now);
}

declare module "../../db/schema.ts" {
  interface Tables {
    posts: PostRow;
  }
}

/** Making a post deletes the rows of the old ones. */
export const POSTS = defineTable({
  name: "posts",
  primaryKey: ["scope", "kind", "day", "channel"],
  outlastsRestore: true,
  afterRestore: async (db, now, wasCarried) => (wasCarried ? undefined : skipDuePosts(db, now)),
  server: { column: "scope" },
});

/** Any post whose time has come may have been made since the backup, so none of them is made now. */
async function skipDuePosts(db: Db, now: number): Promise<void> {
  const servers = await db.selectFrom("server_settings").selectAll().execute();
  for (const { scope, channel, zone, hour } of servers) {
    if (!channel) continue;
    const today = dayIn(zone, now);
    const day = now < timeIn(zone, today, hour) ? addDays(today, -1) : today;
    const skipped = {
      scope,
      channel,
      state: "skipped",
      message: null,
      at: now,
      digest: null,
    } as const;
    await db
      .insertInto("posts")
      .values([
        { ...skipped, kind: "day", day },
        { ...skipped, kind: "week", day: addDays(findMonday(day), -DAYS_A_WEEK) },
      ])
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
}
