import { RESTJSONErrorCodes as Code } from "discord.js";
import { changePost, postsOf } from "../../adapters/store/posts.ts";
import type { PostRow } from "../../adapters/store/server-schema.ts";
import { settingsOf } from "../../adapters/store/server-settings.ts";
import { scheduleTask } from "../../adapters/store/server-tasks.ts";
import { addDays, dayIn } from "../../lib/calendar.ts";
import { SECOND } from "../../lib/clock.ts";
import type { Block } from "../../ui/blocks.ts";
import type { Outcome, Task, TaskDeps } from "../server-tasks/task.ts";
import { AFTER_OUTAGE, againAt, DONE, retryAfter } from "../server-tasks/task.ts";
import { digestOf, stopPosts } from "./post.ts";
import { viewPost } from "./views.ts";

const BETWEEN_EDITS = 10 * SECOND;

/** Brings the latest daily post and the latest weekly one up to date. */
export const editTask: Task = async (scope, deps) => {
  const { store, access, clock } = deps;
  const { channel, zone, post_fault } = await settingsOf(store.db, scope);
  if (!channel || post_fault) return DONE;
  if (access.isUnavailable(scope)) return AFTER_OUTAGE;
  if (access.channelFault(scope, channel)) {
    // The post's task records the fault, and asks for an edit once it has passed.
    await store.write((db) => scheduleTask(db, scope, "post", clock.now()));
    return DONE;
  }
  const today = dayIn(zone, clock.now());
  const posts = (await postsOf(store.db, scope)).filter((post) => post.channel === channel);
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
    const blocks = await viewPost(post, deps);
    if (digestOf(blocks) !== post.digest)
      return { type: "send", send: () => send(post, message, blocks, deps) };
  }
  return DONE;
};

async function send(
  post: PostRow,
  message: string,
  blocks: Block[],
  deps: TaskDeps,
): Promise<Outcome> {
  const { store, api, clock } = deps;
  const answer = await api.edit(post.channel, message, blocks);
  if (answer.type === "throttled") return retryAfter(answer);
  if (answer.type === "refused" && answer.code !== Code.UnknownMessage)
    return stopPosts(post, answer.code, deps);
  // A post that a moderator deleted is made again only if a manager picks its channel again.
  const state = answer.type === "refused" ? "deleted" : "posted";
  const digest = answer.type === "accepted" ? digestOf(blocks) : null;
  await store.write((db) => changePost(db, post, { state, digest, at: clock.now() }));
  return answer.type === "unknown" ? retryAfter(answer) : againAt(clock.now() + BETWEEN_EDITS);
}
