import type { Db, Schema } from "./schema.ts";

export type ShareRow = Schema["shares"];
export type ShareKey = Pick<ShareRow, "player" | "day" | "channel">;

export function findShare(db: Db, key: ShareKey): Promise<ShareRow | undefined> {
  return db
    .selectFrom("shares")
    .selectAll()
    .where((row) => row.and(key))
    .executeTakeFirst();
}

export async function putShare(db: Db, share: ShareRow): Promise<void> {
  const { message, results } = share;
  await db
    .insertInto("shares")
    .values(share)
    .onConflict((conflict) =>
      conflict.columns(["player", "day", "channel"]).doUpdateSet({ message, results }),
    )
    .execute();
}
