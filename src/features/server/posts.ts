import { createHash } from "node:crypto";
import { RESTJSONErrorCodes as Code } from "discord.js";
import type { PostFault, PostRow, SettingsRow } from "../../db/server-schema.ts";
import { scheduleTask } from "../../db/task-queue.ts";
import { addDays, DAYS_A_WEEK, dayIn, mondayOf, timeIn } from "../../lib/calendar.ts";
import { MINUTE, SECOND } from "../../lib/clock.ts";
import type { Block } from "../../ui/blocks.ts";
import { changeSettings, readSettings } from "../settings/server-settings.ts";
import { closeDaysBefore, reviewClosingTimes } from "./league-close.ts";
import { changePost, forgetPostsBefore, listPosts, wantPost } from "./post-queries.ts";
import { viewPost } from "./post-views.ts";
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
  type TaskDeps,
} from "./task.ts";

/** Discord remembers a nonce for "a few minutes". After this, a retry might make a second post. */
const NONCE_LIFE = 2 * MINUTE;
const NONCE_LENGTH = 25;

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
  const blocks = await viewPost(post, app);
  return { type: "send", send: () => send(post, blocks, app) };
};

async function nextPost(
  { scope, channel, zone, hour }: SettingsRow & { channel: string },
  today: string,
  now: number,
  app: TaskDeps,
): Promise<PostRow | undefined> {
  const { store } = app;
  const lastWeek = addDays(mondayOf(today), -DAYS_A_WEEK);
  const posts = await listPosts(store.db, scope);
  const unanswered = posts.filter(({ state }) => state === "sending");
  const retry = unanswered.find((post) => post.channel === channel && now - post.at < NONCE_LIFE);
  if (retry) return retry;
  for (const post of unanswered)
    await store.write((db) => changePost(db, post, { state: "skipped" }));

  const todays = posts.filter(({ kind, day }) => kind === "day" && day === today);
  const isDue = todays.length === 0 && now >= timeIn(zone, today, hour);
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
  if (!isDue && !posts.some(isWanted)) return undefined;
  if (isDue || todays.some(isWanted)) await closeDaysBefore(scope, today, app);
  // The oldest first, so that the week's podium stands above the day's buttons.
  return (await listPosts(store.db, scope)).findLast(isWanted);
}

async function send(post: PostRow, blocks: Block[], app: TaskDeps): Promise<Outcome> {
  const { store, api, clock } = app;
  const { scope, kind, day, channel } = post;
  const isRetry = post.state === "sending";
  // The wait for the budget may have outlasted the nonce.
  if (isRetry && clock.now() - post.at >= NONCE_LIFE) return CARRY_ON;
  const intent = { state: "sending", at: clock.now(), digest: hashPost(blocks) } as const;
  if (!isRetry && !(await store.write((db) => changePost(db, post, intent)))) return CARRY_ON;
  const sending = { ...post, state: intent.state };

  const answer = await api.post(
    channel,
    blocks,
    hashPost([scope, kind, day, channel, post.message]).slice(0, NONCE_LENGTH),
  );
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

export const hashPost = (value: unknown): string =>
  createHash("sha256").update(JSON.stringify(value)).digest("base64url");

/** Discord has refused a request, so no other is sent until a manager has been to /setup. */
export async function stopPosts(
  post: PostRow,
  code: number | string,
  app: TaskDeps,
): Promise<Outcome> {
  app.log.info({ server: post.scope, code }, "Discord refused a post. It is shown in /setup");
  await setPostFault(post, code === Code.UnknownChannel ? "channelGone" : "refused", app);
  return DONE;
}

function setPostFault(
  { scope, channel }: Pick<PostRow, "scope" | "channel">,
  fault: PostFault | null,
  { store, clock }: TaskDeps,
): Promise<void> {
  return store.transact(async (db) => {
    // A manager may have picked another channel meanwhile.
    if ((await readSettings(db, scope)).channel !== channel) return;
    await changeSettings(db, scope, { post_fault: fault });
    await reviewClosingTimes(db, scope, clock.now());
    if (!fault) await scheduleTask(db, scope, "edit", clock.now());
  });
}

const BETWEEN_EDITS = 10 * SECOND;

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
    const blocks = await viewPost(post, app);
    if (hashPost(blocks) !== post.digest)
      return { type: "send", send: () => sendEdit(post, message, blocks, app) };
  }
  return DONE;
};

async function sendEdit(
  post: PostRow,
  message: string,
  blocks: Block[],
  app: TaskDeps,
): Promise<Outcome> {
  const { store, api, clock } = app;
  const answer = await api.edit(post.channel, message, blocks);
  if (answer.type === "throttled") return retryAfter(answer);
  if (answer.type === "refused" && answer.code !== Code.UnknownMessage)
    return stopPosts(post, answer.code, app);
  // A post that a moderator deleted is made again only if a manager picks its channel again.
  const state = answer.type === "refused" ? "deleted" : "posted";
  const digest = answer.type === "accepted" ? hashPost(blocks) : null;
  await store.write((db) => changePost(db, post, { state, digest, at: clock.now() }));
  return answer.type === "unknown" ? retryAfter(answer) : againAt(clock.now() + BETWEEN_EDITS);
}
