import { createHmac } from "node:crypto";
import { sql } from "kysely";
import { deleteSome } from "../../db/batches.ts";
import type { Row } from "../../db/connection.ts";
import { BATCH_ROWS } from "../../db/connection.ts";
import { listTables } from "../../db/format.ts";
import { readMeta, writeMeta } from "../../db/meta.ts";
import type { Db } from "../../db/schema.ts";
import { DAY } from "../../lib/clock.ts";
import { chunks } from "../../lib/collections.ts";
import type { App } from "../app.ts";
import { uptimePeriods } from "../boards/idle.ts";
import type { TableSpec } from "../table-spec.ts";
import { defineTable } from "../table-spec.ts";

// Restoring a backup must not bring back a deleted player, lift a block or repeat a post. The restore
// command copies the rows that say so into the backup's `meta`, which every format has. The bot
// applies them at its next start, once the backup has been migrated.

const CARRIED_KEY = "carried-over";
/** docs/privacy.md tells players this number. */
const DELETIONS_KEPT = 365 * DAY;

/** The rows of each table, by its name. It is empty if the replaced database could not be used. */
type Carried = Record<string, Row[]>;

declare module "../../db/schema.ts" {
  interface Tables {
    /** Who has deleted their data, as a keyed hash, and when they last did. */
    deletions: { hash: string; at: number };
  }
}

export const DELETIONS: TableSpec = defineTable({
  name: "deletions",
  primaryKey: ["hash"],
  outlastsRestore: true,
  expire: (now) => [deleteSome(DELETIONS, sql`at < ${now - DELETIONS_KEPT}`)],
});

const hashPlayer = (secret: string, player: string): string =>
  createHmac("sha256", secret).update(`deleted:${player}`).digest("base64url");

export async function noteDeletion(
  db: Db,
  secret: string,
  player: string,
  at: number,
): Promise<void> {
  await db
    .insertInto("deletions")
    .values({ hash: hashPlayer(secret, player), at })
    .onConflict((conflict) => conflict.column("hash").doUpdateSet({ at }))
    .execute();
}

/** What to carry into a backup. There is nothing unless `replaced` is a later state of the same bot. */
export async function readCarriedRows(
  replaced: Db,
  backup: Db,
  tables: readonly TableSpec[],
): Promise<Carried | undefined> {
  if ((await readMeta(replaced, "secret")) !== (await readMeta(backup, "secret"))) return undefined;
  // It was itself restored, and the bot has not run on it since.
  const waiting = await readMeta(replaced, CARRIED_KEY);
  if (waiting) return waiting === "{}" ? undefined : JSON.parse(waiting);
  if ((await findLastAlive(replaced)) < (await findLastAlive(backup))) return undefined;
  const present = await listTables(replaced);
  const carried: Carried = {};
  for (const { name, outlastsRestore } of tables) {
    if (outlastsRestore && present.includes(name))
      carried[name] = await replaced.selectFrom(name).selectAll().execute();
  }
  return carried;
}

async function findLastAlive(db: Db): Promise<number> {
  const hasUptime = (await listTables(db)).includes("uptime");
  return hasUptime ? ((await uptimePeriods(db))[0]?.aliveAt ?? 0) : 0;
}

export const storeCarriedRows = (backup: Db, carried: Carried = {}): Promise<void> =>
  writeMeta(backup, CARRIED_KEY, JSON.stringify(carried));

/** Finishes a restore, if one has been made. The deletions that it notes are then run as any other is. */
export async function applyCarriedRows({ store, tables, secret, clock }: App): Promise<void> {
  const json = await readMeta(store.db, CARRIED_KEY);
  if (!json) return;
  const carried: Carried = JSON.parse(json);
  const deleted = await findDeletedSince(store.db, tables, secret, carried.deletions ?? []);
  await store.transact(async (db) => {
    for (const { name, afterRestore } of tables) {
      const rows = carried[name];
      if (rows) await db.deleteFrom(name).execute();
      for (const batch of chunks(rows ?? [], BATCH_ROWS))
        await db.insertInto(name).values(batch).execute();
      await afterRestore?.(db, clock.now(), rows !== undefined);
    }
    for (const player of deleted) {
      await db
        .insertInto("erasures")
        .values({ kind: "player", scope: "", player, shard_key: 0 })
        .onConflict((conflict) => conflict.doNothing())
        .execute();
    }
    await db.deleteFrom("meta").where("key", "=", CARRIED_KEY).execute();
  });
}

/** The players in a restored database who deleted their data after its backup was made. */
async function findDeletedSince(
  db: Db,
  tables: readonly TableSpec[],
  secret: string,
  deletions: readonly Row[],
): Promise<Set<string>> {
  const later = new Map(deletions.map(({ hash, at }) => [hash, at]));
  for (const { hash, at } of await db.selectFrom("deletions").selectAll().execute())
    if (later.get(hash) === at) later.delete(hash);
  const deleted = new Set<string>();
  for (const { name, player } of later.size > 0 ? tables : []) {
    if (!player || player.toValue) continue;
    const query = sql<{
      id: string;
    }>`select distinct ${sql.ref(player.column)} as id from ${sql.table(name)}`;
    for (const { id } of (await query.execute(db)).rows)
      if (later.has(hashPlayer(secret, id))) deleted.add(id);
  }
  return deleted;
}
