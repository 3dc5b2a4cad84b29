import type { Db } from "../../db/schema.ts";
import type { Save } from "../../engine/stored-json.ts";
import { parseSave, saveRow } from "../../engine/stored-json.ts";

/** A player's saves of one game, the newest first. */
export async function listSaves(db: Db, player: string, game: string): Promise<Save[]> {
  const rows = await db
    .selectFrom("saves")
    .selectAll()
    .where((row) => row.and({ player, game }))
    .orderBy("at", "desc")
    .orderBy("key", "desc")
    .execute();
  return rows.map(parseSave);
}

export async function findSave(db: Db, id: string): Promise<Save | undefined> {
  const row = await db.selectFrom("saves").selectAll().where("id", "=", id).executeTakeFirst();
  return row && parseSave(row);
}

/** Replaces any save with the same key. */
export async function putSave(db: Db, save: Save): Promise<void> {
  const row = saveRow(save);
  await db
    .insertInto("saves")
    .values(row)
    .onConflict((conflict) => conflict.columns(["player", "game", "key"]).doUpdateSet(row))
    .execute();
}

export async function deleteSaves(db: Db, player: string, ids: readonly string[]): Promise<void> {
  await db.deleteFrom("saves").where("player", "=", player).where("id", "in", ids).execute();
}

/** The run is being played on, so its saves would now give a second try. */
export async function outdateSaves(db: Db, run: string): Promise<void> {
  await db.updateTable("saves").set({ ranked: 0 }).where("run", "=", run).execute();
}
