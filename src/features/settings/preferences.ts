import { prepared } from "../../db/prepared.ts";
import type { Db, Tables } from "../../db/schema.ts";
import { defineTable } from "../table-spec.ts";

export const PREFERENCES = ["private", "plain", "narrow"] as const;
export type Preference = (typeof PREFERENCES)[number];

/** One that the player has never chosen is missing. */
export type Preferences = Partial<Record<Preference, boolean>> & { language?: string };

const select = prepared((db, key: { player: string }) =>
  db.selectFrom("preferences").selectAll().where("player", "=", key.player),
);

export async function readPreferences(db: Db, player: string): Promise<Preferences> {
  return toPreferences((await select(db, { player })).rows[0]);
}

function toPreferences(row?: Tables["preferences"]): Preferences {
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

declare module "../../db/schema.ts" {
  interface Tables {
    /** A player's options. Each is 1 or 0, or null if they have never chosen. */
    preferences: {
      player: string;
      private: number | null;
      plain: number | null;
      narrow: number | null;
      language: string | null;
    };
  }
}

export const PLAYER_PREFERENCES = defineTable({
  name: "preferences",
  primaryKey: ["player"],
  player: { column: "player", export: { list: "options", describe: toPreferences } },
});
