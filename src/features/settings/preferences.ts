import { prepared } from "../../db/prepared.ts";
import type { Db, Tables } from "../../db/schema.ts";
import type { Request } from "../../discord/request.ts";
import type { ReplyTarget } from "../../engine/ports.ts";
import type { Options, Player } from "../../games/game.ts";
import { type Art, type Look, UNICODE_ART } from "../../ui/art.ts";
import type { Translator } from "../../ui/translator.ts";
import type { App } from "../app.ts";
import { defineTable } from "../table-spec.ts";
import { readSettings } from "./server-settings.ts";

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

/** The shared icons, for a screen that is not a board. */
export async function chooseArt({ player }: Request, { store, art }: App): Promise<Art> {
  return (await readPreferences(store.db, player.id)).plain ? UNICODE_ART : art.artFor();
}

/** Where a solo game or its menu goes. The command's `private` option beats the player's choice, which beats the server's. */
export async function soloTarget(request: Request, db: Db, options: Options): Promise<ReplyTarget> {
  const chosen = await readPreferences(db, request.player.id);
  const isPrivate =
    ownChoice(options, chosen) ?? (await readSettings(db, request.scope)).private_boards === 1;
  return { look: lookFor([chosen], request.t), ...request.target(isPrivate) };
}

/** Whether the player wants a private board. It is undefined if they have left that to the server. */
export function ownChoice(options: Options, chosen: Preferences): boolean | undefined {
  return options.private === undefined ? chosen.private : options.private === "true";
}

/** The same target, for a board that is the player's own. */
export async function withOwnLook(
  { player, t }: Request,
  db: Db,
  target: ReplyTarget,
): Promise<ReplyTarget> {
  return { ...target, look: lookFor([await readPreferences(db, player.id)], t) };
}

/** The same target, for a message that these players share. */
export async function withSharedLook(
  { sharedT }: Request,
  db: Db,
  target: ReplyTarget,
  players: readonly Player[],
): Promise<ReplyTarget> {
  const choices = await Promise.all(players.map(({ id }) => readPreferences(db, id)));
  return { ...target, look: lookFor(choices, sharedT) };
}

/** A shared board is plain or narrow if any player needs that, since the others can read it too. */
function lookFor(choices: readonly Preferences[], { locale }: Translator): Look {
  return {
    locale,
    plain: choices.some(({ plain }) => plain) || undefined,
    narrow: choices.some(({ narrow }) => narrow) || undefined,
  };
}
