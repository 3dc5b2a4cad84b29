import { randomBytes } from "node:crypto";
import { sql } from "kysely";
import type { BatchStep } from "../../db/batches.ts";
import { deleteSome, updateSome } from "../../db/batches.ts";
import type { Db } from "../../db/schema.ts";
import { concentration } from "../../games/concentration/index.ts";
import { STANDARD } from "../../games/concentration/rules.ts";
import { nameKey, shortenName } from "../../lib/names.ts";
import type { TableSpec } from "../table-spec.ts";
import { defineTable, exportServer, matchScores } from "../table-spec.ts";
import type { TableKey } from "./record.ts";
import { RESULTS } from "./tables.ts";

/** The name that an account goes by in Concentration. */
export interface NameRow {
  scope: string;
  player: string;
  name: string;
  /** The name with case and outer spaces taken out. Unique in its scope. */
  key: string;
  /** Stands for the account in this server's score files. It is random, and outlives a rename. */
  file_key: string;
}

const GUEST_PREFIX = "guest-";

export function guestId(key: string): string {
  return GUEST_PREFIX + key;
}

export const isGuest = (player: string): boolean => player.startsWith(GUEST_PREFIX);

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
export function findNameHolders(
  db: Db,
  scope: string,
  keys: readonly string[],
): Promise<NameRow[]> {
  return db
    .selectFrom("names")
    .selectAll()
    .where("scope", "=", scope)
    .where("key", "in", keys)
    .execute();
}

/** The accounts that these keys of a score file stand for. */
export function findFileKeyOwners(
  db: Db,
  scope: string,
  fileKeys: readonly string[],
): Promise<NameRow[]> {
  return db
    .selectFrom("names")
    .selectAll()
    .where("scope", "=", scope)
    .where("file_key", "in", fileKeys)
    .execute();
}

/**
 * Names or renames an account, and throws if another holds the name. A guest of that name keeps a
 * line of their own. Run it in a transaction.
 */
export async function claimName(
  db: Db,
  { scope, player, name }: Pick<NameRow, "scope" | "player" | "name">,
): Promise<void> {
  const key = nameKey(name);
  await db
    .insertInto("names")
    .values({ scope, player, name, key, file_key: newFileKey() })
    .onConflict((conflict) => conflict.columns(["scope", "player"]).doUpdateSet({ name, key }))
    .execute();
  await db
    .updateTable("bests")
    .set({ name })
    .where((row) => row.and({ ...namedTable(scope), player }))
    .execute();
}

/** Stands in place of a key while an account has no typed name. No real key has a capital letter. */
const keyOfNoName = (player: string): string => `NONE${player}`;

export const isTyped = ({ key, player }: Pick<NameRow, "key" | "player">): boolean =>
  key !== keyOfNoName(player);

/** Frees a typed name, and puts the Discord `name` in its place. The account keeps its key in score files. */
export async function clearName(
  db: Db,
  { scope, player, name }: Pick<NameRow, "scope" | "player" | "name">,
): Promise<void> {
  await db
    .updateTable("names")
    .set({ name: shortenName(name), key: keyOfNoName(player) })
    .where((row) => row.and({ scope, player }))
    .execute();
}

/** For an account that plays without typing a name. One that it typed before is kept. */
export async function addUnnamed(
  db: Db,
  { scope, player, name }: Pick<NameRow, "scope" | "player" | "name">,
): Promise<void> {
  await db
    .insertInto("names")
    .values({
      scope,
      player,
      name: shortenName(name),
      key: keyOfNoName(player),
      file_key: newFileKey(),
    })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/** The guests whose id has more characters than this. */
export async function longGuestIds(db: Db, scope: string, length: number): Promise<string[]> {
  const rows = await db
    .selectFrom("bests")
    .select("player")
    .where((row) => row.and(namedTable(scope)))
    .where(sql`length(player)`, ">", length)
    .execute();
  return rows.map(({ player }) => player);
}

/** Gives an account's past results its present name, so that an old one is not kept. */
export function renameResults(scope: string, player: string): BatchStep {
  const { game, variant } = namedTable(scope);
  const account = sql`scope = ${scope} and player = ${player}`;
  const present = sql`(select name from names where ${account})`;
  const stale = sql`game = ${game} and variant = ${variant} and slot = 'solo' and name <> ${present}`;
  return updateSome(RESULTS, sql`name = ${present}`, sql`${account} and ${stale}`);
}

/** The letter stops a spreadsheet from taking a key for a number. */
const newFileKey = (): string => `k${randomBytes(8).toString("hex")}`;

declare module "../../db/schema.ts" {
  interface Tables {
    names: NameRow;
  }
}

export const NAMES: TableSpec = defineTable({
  name: "names",
  primaryKey: ["scope", "player"],
  player: {
    column: "player",
    export: {
      list: "names",
      describe: ({ scope, player, name }) => ({ server: exportServer(scope, player), name }),
    },
  },
  server: { column: "scope" },
  // Removing a member frees their typed name, which is a manager's cure for a rude or a stolen one.
  deleteScores: (scores) =>
    "player" in scores && !("game" in scores) ? [deleteSome(NAMES, matchScores(scores))] : [],
});
