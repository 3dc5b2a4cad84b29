import { concentration } from "../../games/concentration/index.ts";
import { STANDARD } from "../../games/concentration/rules.ts";
import { nameKey } from "../../lib/names.ts";
import type { TableKey } from "./results.ts";
import type { Db, NameRow } from "./schema.ts";

export const GUEST_PREFIX = "guest-";

export function guestId(key: string): string {
  return GUEST_PREFIX + key;
}

/** The ranking whose players go by these names. */
export function namedTable(scope: string): TableKey {
  return { scope, game: concentration.id, variant: STANDARD.id };
}

export function findName(db: Db, scope: string, player: string): Promise<NameRow | undefined> {
  return db
    .selectFrom("names")
    .selectAll()
    .where((row) => row.and({ scope, player }))
    .executeTakeFirst();
}

/** The accounts that hold any of these keys. */
export function holdersOf(db: Db, scope: string, keys: readonly string[]): Promise<NameRow[]> {
  return db
    .selectFrom("names")
    .selectAll()
    .where("scope", "=", scope)
    .where("key", "in", keys)
    .execute();
}

/** Names or renames an account, and throws if another holds the name. Run it in a transaction. */
export async function claimName(
  db: Db,
  { scope, player, name }: Omit<NameRow, "key">,
): Promise<void> {
  const key = nameKey(name);
  await releaseName(db, scope, player);
  await db.insertInto("names").values({ scope, player, name, key }).execute();
  await renameScores(db, { scope, player, name });
  // A guest of that name leaves the rankings but keeps the score, so taking a name destroys nothing.
  await updateLine(db, scope, guestId(key)).set({ sort: null }).execute();
}

/** The results too, since the tables of a day or a week take their names from those. */
async function renameScores(db: Db, { scope, player, name }: Omit<NameRow, "key">): Promise<void> {
  await updateLine(db, scope, player).set({ name }).execute();
  await db
    .updateTable("results")
    .set({ name })
    .where((row) => row.and({ ...namedTable(scope), player, slot: "solo" }))
    .where("name", "!=", name)
    .execute();
}

/** Frees an account's name, and brings back any guest that it hid. */
export async function releaseName(db: Db, scope: string, player: string): Promise<void> {
  const released = await db
    .deleteFrom("names")
    .where((row) => row.and({ scope, player }))
    .returning("key")
    .executeTakeFirst();
  if (!released) return;
  await updateLine(db, scope, guestId(released.key))
    .set((row) => ({ sort: row.ref("best") }))
    .execute();
}

function updateLine(db: Db, scope: string, player: string) {
  return db.updateTable("bests").where((row) => row.and({ ...namedTable(scope), player }));
}
