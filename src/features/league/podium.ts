import type { SharedPlace, Table } from "../../adapters/store/rankings.ts";
import { namesOn, podiumOf } from "../../adapters/store/rankings.ts";
import type { Db } from "../../adapters/store/schema.ts";
import type { Art } from "../../ui/art.ts";
import { ICONS } from "../../ui/icons.ts";
import { plain } from "../../ui/text.ts";
import type { Translator } from "../../ui/translator.ts";
import { MEDALS } from "../rankings/places.ts";

export const NAMES_A_PLACE = 3;

/** Where names are looked up, and how they are worded. */
export interface Naming {
  db: Db;
  t: Translator;
  art: Art;
  scope: string;
}

/** A line for each medal of a league table. Give each its own text block, as names may be all emoji. */
export async function podiumLines(naming: Naming, table: Table): Promise<string[]> {
  const { db, t, art } = naming;
  const places = await podiumOf(db, table, MEDALS.length, NAMES_A_PLACE);
  const lineOf = async (place: SharedPlace): Promise<string> => {
    const medal = art.inText(MEDALS[place.rank - 1] ?? ICONS.bronze);
    return `${medal} **${await namesOf(naming, place)}** · ${t("league.points", { count: place.score })}`;
  };
  return Promise.all(places.map(lineOf));
}

/** Such as "Ann, Ben and 3 more". They are never mentions, so nobody is pinged. */
export async function namesOf(
  { db, t, scope }: Omit<Naming, "art">,
  { players, count }: Pick<SharedPlace, "players" | "count">,
): Promise<string> {
  const known = await namesOn(db, { scope, game: "", variant: "" }, players);
  const names = t.list(players.map((player) => plain(known.get(player) ?? "")));
  return t("league.names", { names, more: count - players.length });
}
