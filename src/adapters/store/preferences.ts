import { prepared } from "./prepared.ts";
import type { Db } from "./schema.ts";

export const PREFERENCES = ["private", "plain", "narrow"] as const;
export type Preference = (typeof PREFERENCES)[number];

/** One that the player has never chosen is missing. */
export type Preferences = Partial<Record<Preference, boolean>>;

const select = prepared((db, key: { player: string }) =>
  db.selectFrom("preferences").selectAll().where("player", "=", key.player),
);

export async function preferencesOf(db: Db, player: string): Promise<Preferences> {
  const [row] = (await select(db, { player })).rows;
  const chosen = PREFERENCES.filter((name) => row && row[name] !== null);
  return Object.fromEntries(chosen.map((name) => [name, row?.[name] === 1]));
}

export async function setPreference(
  db: Db,
  player: string,
  name: Preference,
  isOn: boolean,
): Promise<void> {
  const change = { [name]: Number(isOn) };
  await db
    .insertInto("preferences")
    .values({ player, ...change })
    .onConflict((conflict) => conflict.column("player").doUpdateSet(change))
    .execute();
}
