import { createHmac } from "node:crypto";
import type { RawBuilder, SqlBool } from "kysely";
import { sql } from "kysely";
import type { BatchStep } from "../../db/batches.ts";
import { readMeta } from "../../db/meta.ts";
import { prepared } from "../../db/prepared.ts";
import type { Db } from "../../db/schema.ts";
import { defineTable } from "../table-spec.ts";

/** Whether a manager has blocked this member. Nobody is blocked outside servers. */
export async function isBlocked(db: Db, scope: string, player: string): Promise<boolean> {
  const row = await db
    .selectFrom("blocks")
    .select("player")
    .where("scope", "=", scope)
    .where("player", "in", [player, await hashBlock(db, scope, player)])
    .executeTakeFirst();
  return row !== undefined;
}

/** Returns whether anything changed. */
export async function block(db: Db, scope: string, player: string): Promise<boolean> {
  if (await isBlocked(db, scope, player)) return false;
  await db
    .insertInto("blocks")
    .values({ scope, player })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  return true;
}

/** Returns whether anything changed. */
export async function unblock(db: Db, scope: string, player: string): Promise<boolean> {
  const { numDeletedRows } = await db
    .deleteFrom("blocks")
    .where("scope", "=", scope)
    .where("player", "in", [player, await hashBlock(db, scope, player)])
    .executeTakeFirstOrThrow();
  return numDeletedRows > 0;
}

/** A condition on a column of user ids. Scores stay where they are, so unblocking brings them back. */
export function notBlocked(column: string, scope: string): RawBuilder<SqlBool> {
  return sql`${sql.ref(column)} not in (select blocks.player from blocks where blocks.scope = ${scope})`;
}

/** Deleting one's data must not lift a block, so the block stays under a hash that names nobody. */
function hideBlocks(player: string): BatchStep {
  return async (db) => {
    const rows = await db
      .selectFrom("blocks")
      .select("scope")
      .where("player", "=", player)
      .execute();
    for (const { scope } of rows)
      await renameBlocked(db, { scope, from: player, to: await hashBlock(db, scope, player) });
    return false;
  };
}

/** Undoes `hideBlocks`, for a player who starts afresh in that server. */
export async function restoreBlock(db: Db, scope: string, player: string): Promise<void> {
  await renameBlocked(db, { scope, from: await hashBlock(db, scope, player), to: player });
}

const renameBlocked = prepared((db, { scope, from, to }: Record<"scope" | "from" | "to", string>) =>
  db
    .updateTable("blocks")
    .set({ player: to })
    .where((row) => row.and({ scope, player: from })),
);

async function hashBlock(db: Db, scope: string, player: string): Promise<string> {
  const secret = (await readMeta(db, "secret")) ?? "";
  return createHmac("sha256", secret).update(`block:${scope}:${player}`).digest("base64url");
}

declare module "../../db/schema.ts" {
  interface Tables {
    /** Once a blocked member deletes their data, `player` is a keyed hash of their id. */
    blocks: { scope: string; player: string };
  }
}

export const BLOCKS = defineTable({
  name: "blocks",
  primaryKey: ["scope", "player"],
  outlastsRestore: true,
  player: {
    column: "player",
    export: { list: "blockedIn", describe: ({ scope }) => scope },
    delete: (player) => [hideBlocks(player)],
  },
  server: { column: "scope" },
});
