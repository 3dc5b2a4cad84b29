import type { Db, ResultRow } from "./schema.ts";

export async function hasAttempt(db: Db, day: string, hash: string): Promise<boolean> {
  const row = await db
    .selectFrom("daily_attempts")
    .select("day")
    .where((row) => row.and({ day, hash }))
    .executeTakeFirst();
  return row !== undefined;
}

export async function addAttempt(db: Db, day: string, hash: string): Promise<void> {
  await db.insertInto("daily_attempts").values({ day, hash }).execute();
}

export async function addVisit(db: Db, day: string, scope: string, player: string): Promise<void> {
  await db
    .insertInto("daily_visits")
    .values({ day, scope, player })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/** Only today's tables are ever shown, so earlier attempts and visits have no use. */
export async function forgetDaysBefore(db: Db, day: string): Promise<void> {
  await db.deleteFrom("daily_attempts").where("day", "<", day).execute();
  await db.deleteFrom("daily_visits").where("day", "<", day).execute();
}

export function dailyResults(db: Db, player: string, day: string): Promise<ResultRow[]> {
  return db
    .selectFrom("results")
    .selectAll()
    .where((row) => row.and({ player, day }))
    .execute();
}

/** The days, up to `day`, on which the player finished a daily. The latest comes first. */
export async function dailyDays(db: Db, player: string, day: string): Promise<string[]> {
  const rows = await db
    .selectFrom("results")
    .select("day")
    .distinct()
    .where("player", "=", player)
    .where("day", "<=", day)
    .orderBy("day", "desc")
    .$narrowType<{ day: string }>()
    .execute();
  return rows.map((row) => row.day);
}

/** The `sort` of the player's best daily in this game and variant before `day`. */
export async function bestDailyBefore(
  db: Db,
  { player, game, variant }: ResultRow,
  day: string,
): Promise<number | null> {
  const { sort } = await db
    .selectFrom("results")
    .select((row) => row.fn.min("sort").as("sort"))
    .where((row) => row.and({ player, game, variant }))
    .where("day", "<", day)
    .executeTakeFirstOrThrow();
  return sort;
}
