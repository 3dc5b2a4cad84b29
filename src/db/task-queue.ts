import { sql } from "kysely";
import { MINUTE } from "../lib/clock.ts";
import type { Shards } from "../lib/shards.ts";
import { shardKey } from "../lib/shards.ts";
import { inShards } from "./batches.ts";
import type { Db } from "./schema.ts";

/** Work that the bot owes a server. Asking again for the same work changes the one row. */
export interface ServerTaskRow {
  scope: string;
  task: "post" | "role" | "close" | "edit";
  shard_key: number;
  due_at: number;
  /** A process is doing it. If that process dies, another may take over at this time. */
  held_until: number;
  /** Goes up each time that it is asked for, so that a request made during the work is not lost. */
  version: number;
}

export type TaskName = ServerTaskRow["task"];

/** Asks for work to be done by this time. If it is already due sooner, that stands. */
export async function scheduleTask(
  db: Db,
  scope: string,
  task: TaskName,
  at: number,
): Promise<void> {
  await db
    .insertInto("server_tasks")
    .values({ scope, task, shard_key: shardKey(scope), due_at: at, held_until: 0, version: 0 })
    .onConflict((conflict) =>
      conflict.columns(["scope", "task"]).doUpdateSet({
        due_at: sql`case when server_tasks.due_at < excluded.due_at
          then server_tasks.due_at else excluded.due_at end`,
        version: sql`server_tasks.version + 1`,
      }),
    )
    .execute();
}

/** The most urgent first. Edits come last, because one that waits is merged with the next. */
const TASKS: readonly TaskName[] = ["post", "role", "close", "edit"];

/** When the first task of these shards can be started, if that is by `horizon`. */
export async function nextTaskTime(
  db: Db,
  shards: Shards,
  horizon: number,
): Promise<number | undefined> {
  const { time } = await db
    .selectFrom("server_tasks")
    .select(
      sql<number | null>`min(case when held_until > due_at then held_until else due_at end)`.as(
        "time",
      ),
    )
    .where("task", "in", TASKS)
    .where("due_at", "<=", horizon)
    .where(inShards(shards))
    .executeTakeFirstOrThrow();
  return time !== null && time <= horizon ? time : undefined;
}

/** Takes the most urgent task that is due, so that no other process does until `heldUntil`. */
export async function claimTask(
  db: Db,
  shards: Shards,
  now: number,
  heldUntil: number,
): Promise<ServerTaskRow | undefined> {
  for (const task of TASKS) {
    const free = await db
      .selectFrom("server_tasks")
      .select(["scope", "task"])
      .where("task", "=", task)
      .where("due_at", "<=", now)
      .where("held_until", "<=", now)
      .where(inShards(shards))
      .orderBy("due_at")
      .limit(1)
      .executeTakeFirst();
    if (!free) continue;
    return db
      .updateTable("server_tasks")
      .set({ held_until: heldUntil })
      .where((row) => row.and(free))
      .where("held_until", "<=", now)
      .returningAll()
      .executeTakeFirst();
  }
  return undefined;
}

/** Keeps a task's place in the queue, and lets nobody start it before this time. */
export async function holdTask(
  db: Db,
  { scope, task }: ServerTaskRow,
  until: number,
): Promise<void> {
  await db
    .updateTable("server_tasks")
    .set({ held_until: until })
    .where((row) => row.and({ scope, task }))
    .execute();
}

/** Ends a claim, and deletes the task unless it is due again. One that was asked for meanwhile stays due. */
export async function finishTask(db: Db, claimed: ServerTaskRow, dueAt?: number): Promise<void> {
  const { scope, task, version } = claimed;
  const unchanged = { scope, task, version };
  await (dueAt === undefined
    ? db.deleteFrom("server_tasks").where((row) => row.and(unchanged))
    : db
        .updateTable("server_tasks")
        .set({ due_at: dueAt })
        .where((row) => row.and(unchanged))
  ).execute();
  await holdTask(db, claimed, 0);
}

/** Books the next turn to send a request, `gapMs` after the last that any process booked. Returns its time. */
export async function bookRequest(db: Db, now: number, gapMs: number): Promise<number> {
  // No queue is a minute long, so a time beyond that was written by a clock that was wrong.
  const { free_at } = await db
    .insertInto("request_budgets")
    .values({ name: "servers", free_at: now + gapMs })
    .onConflict((conflict) =>
      conflict.column("name").doUpdateSet({
        free_at: sql`case when request_budgets.free_at between ${now} and ${now + MINUTE}
          then request_budgets.free_at + ${gapMs} else excluded.free_at end`,
      }),
    )
    .returning("free_at")
    .executeTakeFirstOrThrow();
  return free_at - gapMs;
}

declare module "./schema.ts" {
  interface Tables {
    server_tasks: ServerTaskRow;
    /** The time from which the next request of a budget may be sent, by any process. */
    request_budgets: { name: string; free_at: number };
  }
}
