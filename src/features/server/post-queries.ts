import type { Db } from "../../db/schema.ts";
import type { PostRow } from "../../db/server-schema.ts";
import { scheduleTask } from "../../db/task-queue.ts";

export type PostKey = Pick<PostRow, "scope" | "kind" | "day" | "channel">;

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

/** The weekly post goes out as soon as it can. Run it in a transaction. */
export async function wantWeekPost(db: Db, key: Omit<PostKey, "kind">, now: number): Promise<void> {
  await wantPost(db, { ...key, kind: "week" });
  await scheduleTask(db, key.scope, "post", now);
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

export async function forgetPostsBefore(db: Db, scope: string, day: string): Promise<void> {
  await db.deleteFrom("posts").where("scope", "=", scope).where("day", "<", day).execute();
}
