import { sql } from "kysely";
import { shardKey } from "../../lib/shards.ts";
import type { Db } from "./schema.ts";
import type { ServerTaskRow } from "./server-schema.ts";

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
