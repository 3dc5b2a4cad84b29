import { prepared } from "../../db/prepared.ts";
import type { Db, Tables } from "../../db/schema.ts";

export const PREFERENCES = ["private", "plain", "narrow"] as const;
export type Preference = (typeof PREFERENCES)[number];

/** One that the player has never chosen is missing. */
export type Preferences = Partial<Record<Preference, boolean>> & { language?: string };

const select = prepared((db, key: { player: string }) =>
  db.selectFrom("preferences").selectAll().where("player", "=", key.player),
);

export async function readPreferences(db: Db, player: string): Promise<Preferences> {
  const [row] = (await select(db, { player })).rows;
  const chosen = PREFERENCES.filter((name) => row && row[name] !== null);
  const switches = Object.fromEntries(chosen.map((name) => [name, row?.[name] === 1]));
  return { language: row?.language ?? undefined, ...switches };
}

export async function changePreferences(
  db: Db,
  player: string,
  change: Partial<Omit<Tables["preferences"], "player">>,
): Promise<void> {
  await db
    .insertInto("preferences")
    .values({ player, ...change })
    .onConflict((conflict) => conflict.column("player").doUpdateSet(change))
    .execute();
}
