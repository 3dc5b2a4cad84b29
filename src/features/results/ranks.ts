import { sql } from "kysely";
import { prepared } from "../../db/prepared.ts";
import type { Db } from "../../db/schema.ts";
import { readSettings } from "../settings/server-settings.ts";
import { notBlocked } from "./blocks.ts";
import type { TableKey } from "./record.ts";
import { isTyped, namedTable } from "./typed-names.ts";

const WORST_SORT = 2 ** 31 - 1;

/** All time, unless it names a period. */
export interface Table extends TableKey {
  period?: string;
}

/** Equal scores share a rank. */
export interface Place {
  rank: number;
  player: string;
  score: number;
  sort: number;
}

/** The best players, one line each. Of those who share a rank, the earlier is listed first. */
export async function topPlaces(
  db: Db,
  { scope, game, variant, period }: Table,
  limit: number,
): Promise<Place[]> {
  const { rows } = await selectTop(db, { scope, game, variant, period, limit });
  return rows.map(({ player, score, sort }) => ({
    rank: rows.findIndex((row) => row.sort === sort) + 1,
    player,
    score,
    sort,
  }));
}

/** A table's lines in their order, from the first whose `sort` is above `after`. */
export function listPlayers(
  db: Db,
  table: Table,
  limit: number,
  after = -WORST_SORT,
): Promise<Omit<Place, "rank">[]> {
  return entries(db, table)
    .where("sort", ">", after)
    .orderBy("sort")
    .orderBy("at")
    .orderBy("player")
    .limit(limit)
    .execute();
}

/** Everyone who shares first place. `players` may name only the first few of the `count`. */
export interface FirstPlace {
  score: number;
  players: string[];
  count: number;
}

export async function findFirstPlace(
  db: Db,
  table: Table,
  named: number,
): Promise<FirstPlace | undefined> {
  const top = await topPlaces(db, table, named);
  if (!top[0]) return undefined;
  const { score, sort } = top[0];
  const players = top.filter(({ rank }) => rank === 1).map(({ player }) => player);
  const count = Math.max(players.length, await playersAhead(db, table, sort + 1));
  return { score, players, count };
}

/** Everyone who shares first place. */
export async function listLeaders(db: Db, table: Table): Promise<string[]> {
  const [first] = await topPlaces(db, table, 1);
  const rows = first ? await entries(db, table).where("sort", "=", first.sort).execute() : [];
  return rows.map(({ player }) => player);
}

export async function findPlace(
  db: Db,
  { scope, game, variant, period }: Table,
  player: string,
): Promise<Place | undefined> {
  const [own] = (await selectOwn(db, { scope, game, variant, period, player })).rows;
  if (!own) return undefined;
  const ahead = await playersAhead(db, { scope, game, variant, period }, own.sort);
  return { rank: ahead + 1, player, score: own.score, sort: own.sort };
}

/**
 * The names to show on a table: the one that each player last had in that server. A typed name
 * comes first only on the solo tables of the game that asked for it, so that the dailies, the league
 * and the posts agree with podiums. A guest's name is with their score.
 */
export async function namesOn(
  db: Db,
  { scope, game, variant }: TableKey,
  players: readonly string[],
): Promise<Map<string, string>> {
  if (players.length === 0) return new Map();
  const from = (source: "bests" | "members" | "names") =>
    db
      .selectFrom(source)
      .select(["player", "name"])
      .where("scope", "=", scope)
      .where("player", "in", players);
  const named = namedTable(scope);
  const showsTyped =
    game === named.game &&
    variant === named.variant &&
    !(await readSettings(db, scope)).discord_names;
  const rows = [
    ...(await from("bests")
      .where((row) => row.and({ game, variant }))
      .execute()),
    ...(await from("members").execute()),
    ...(showsTyped ? (await from("names").select("key").execute()).filter(isTyped) : []),
  ];
  return new Map(rows.map(({ player, name }) => [player, name]));
}

const selectTop = prepared((db, { limit, ...table }: Table & { limit: number }) =>
  entries(db, table).orderBy("sort").orderBy("at").orderBy("player").limit(limit),
);
const selectOwn = prepared((db, { player, ...table }: Table & { player: string }) =>
  entries(db, table).where("player", "=", player),
);

/** The counts include blocked members. They are few, so each is looked up and taken off. */
const countAhead = prepared((db, { sort, ...table }: Table & { sort: number }) => {
  const counted = db
    .selectFrom("score_counts")
    .select(sql`coalesce(sum(players), 0)`.as("players"))
    .where((row) => row.and({ ...table, period: table.period ?? "all" }))
    .where("sort", "<", sort);
  const sortOfBlocked = allEntries(db, table)
    .clearSelect()
    .select("sort")
    .where("player", "=", sql.ref<string>("blocks.player"));
  const blocked = db
    .selectFrom("blocks")
    .select(sql`count(*)`.as("players"))
    .where("scope", "=", table.scope)
    .where(sortOfBlocked, "<", sort);
  return db.selectNoFrom(sql<number>`${counted} - ${blocked}`.as("ahead"));
});

/** How many players are on a table with a better `sort` than this. By default, that is all of them. */
export async function playersAhead(
  db: Db,
  { scope, game, variant, period }: Table,
  sort = WORST_SORT,
): Promise<number> {
  return (await countAhead(db, { scope, game, variant, period, sort })).rows[0]?.ahead ?? 0;
}

function entries(db: Db, table: Table) {
  return allEntries(db, table).where(notBlocked("player", table.scope));
}

function allEntries(db: Db, { scope, game, variant, period }: Table) {
  const allTime = db
    .selectFrom("bests")
    .select(["player", "best as score", "sort", "at"])
    .where((row) => row.and({ scope, game, variant }))
    .where("sort", "is not", null)
    .$narrowType<{ score: number; sort: number }>();
  const recent = db
    .selectFrom("period_bests")
    .select(["player", "score", "sort", "at"])
    .where((row) => row.and({ scope, game, variant, period }));
  return db.selectFrom((period === undefined ? allTime : recent).as("entries")).selectAll();
}
