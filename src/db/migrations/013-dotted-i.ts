import { type Kysely, sql } from "kysely";

const HAS_DOTTED_I = "%i\u0307%";
const withPlainI = (key: string): string => key.replace(/i\u0307+/g, "i").normalize("NFC");

interface Guest {
  scope: string;
  game: string;
  variant: string;
  player: string;
  best: number | null;
  sort: number | null;
  at: number;
  latest: number | null;
  played: number;
}

/** Rewrites the keys of names that hold İ, which now counts as the same letter as i. */
export async function up(db: Kysely<unknown>): Promise<void> {
  await rewriteKeys(db, "names", ["scope"]);
  await rewriteKeys(db, "saves", ["player", "game"]);
  await mergeGuests(db as Kysely<{ bests: Guest }>);
}

/** A row whose new key is taken keeps its old one, so that no account or save loses its name. */
async function rewriteKeys(db: Kysely<unknown>, table: string, group: string[]): Promise<void> {
  const { rows } = await sql<Record<string, string> & { key: string }>`
    select ${sql.join(group.map(sql.ref))}, key from ${sql.table(table)}
    where key like ${HAS_DOTTED_I}`.execute(db);
  for (const row of rows) {
    const key = withPlainI(row.key);
    const inGroup = sql.join(
      group.map((column) => sql`${sql.ref(column)} = ${row[column]}`),
      sql` and `,
    );
    await sql`update ${sql.table(table)} set key = ${key} where ${inGroup} and key = ${row.key}
      and not exists (select 1 from ${sql.table(table)} where ${inGroup} and key = ${key})`.execute(
      db,
    );
  }
}

/** Two guests with one name become one line, as they would in an import. */
async function mergeGuests(db: Kysely<{ bests: Guest }>): Promise<void> {
  const guests = db.selectFrom("bests").selectAll();
  for (const old of await guests.where("player", "like", `guest-${HAS_DOTTED_I}`).execute()) {
    const { scope, game, variant } = old;
    const oldKey = { scope, game, variant, player: old.player };
    const newKey = { ...oldKey, player: withPlainI(old.player) };
    const twin = await guests.where((row) => row.and(newKey)).executeTakeFirst();
    if (!twin) {
      await db
        .updateTable("bests")
        .set(newKey)
        .where((row) => row.and(oldKey))
        .execute();
      continue;
    }
    const isBetter =
      old.best !== null && (twin.best === null || Number(old.best) < Number(twin.best));
    const { best, sort, at } = isBetter ? old : twin;
    const { latest, played } = Number(old.played) > Number(twin.played) ? old : twin;
    await db
      .deleteFrom("bests")
      .where((row) => row.and(oldKey))
      .execute();
    await db
      .updateTable("bests")
      .set({ best, sort, at, latest, played })
      .where((row) => row.and(newKey))
      .execute();
  }
}
