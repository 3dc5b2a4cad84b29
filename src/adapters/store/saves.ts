import type { Db, SaveRow } from "./schema.ts";

/** A player's saves of one game, the newest first. */
export function listSaves(db: Db, player: string, game: string): Promise<SaveRow[]> {
  return db
    .selectFrom("saves")
    .selectAll()
    .where((row) => row.and({ player, game }))
    .orderBy("at", "desc")
    .orderBy("key", "desc")
    .execute();
}

/** Replaces any save with the same key. */
export async function putSave(db: Db, save: SaveRow): Promise<void> {
  await db
    .insertInto("saves")
    .values(save)
    .onConflict((conflict) => conflict.columns(["player", "game", "key"]).doUpdateSet(save))
    .execute();
}

export async function deleteSaves(db: Db, player: string, ids: readonly string[]): Promise<void> {
  await db.deleteFrom("saves").where("player", "=", player).where("id", "in", ids).execute();
}

/** The run is being played on, so its saves would now give a second try. */
export async function outdateSaves(db: Db, run: string): Promise<void> {
  await db.updateTable("saves").set({ ranked: 0 }).where("run", "=", run).execute();
}
