import { sql } from "kysely";
import type { BatchStep, Sql } from "../db/batches.ts";
import type { Db, Tables } from "../db/schema.ts";
import type { Sessions } from "../engine/sessions.ts";
import type { Game } from "../games/game.ts";
import { dmScope } from "../lib/shards.ts";
import type { Translator } from "../ui/translator.ts";

/**
 * Declares one of a feature's tables. Export, deletion and expiry know of a table only through this,
 * and a test fails unless docs/privacy.md lists its name.
 */
export interface TableSpec<Row = Record<string, unknown>> {
  name: keyof Tables;
  primaryKey: readonly Column<Row>[];
  /** For a table whose rows are about a player. */
  player?: PlayerRows<Row>;
  /** For a table whose rows go when a server's data does. */
  server?: {
    column: Column<Row>;
    /** What to do in place of deleting the server's rows. */
    delete?(scope: string): BatchStep[];
  };
  /** What a manager's removal or reset of scores does here. Deleting a server begins with it too. */
  deleteScores?(scores: Scores): BatchStep[];
  /** Deletes the rows whose time is up. Without it, rows stay until their player or server goes. */
  expire?(now: number): BatchStep[];
  /** Restoring a backup must not undo these rows, so it takes them from the database that it replaces. */
  outlastsRestore?: boolean;
  /** Runs at the first start after a restore. `wasCarried` is false if the later rows could not be read. */
  afterRestore?(db: Db, now: number, wasCarried: boolean): Promise<void>;
}

export interface PlayerRows<Row = Record<string, unknown>> {
  column: Column<Row>;
  /** What the column holds for a player, if that is not their id. */
  toValue?(player: string): string;
  /** It is false only where the rows hold nothing that the export lacks. */
  export: PlayerExport<Row> | false;
  /** What to do in place of deleting the player's rows. */
  delete?(player: string): BatchStep[];
  /** Makes every deletion take this table after all the others. */
  isDeletedLast?: boolean;
}

export interface PlayerExport<Row = Record<string, unknown>> {
  /** The name of the list in the player's file. */
  list: string;
  /** For a long list: the columns that follow the player's in an index. Rows are read in that order. */
  indexedBy?: readonly Column<Row>[];
  /** Picks what the player gets of a row. It must give away no deal and no other player. */
  describe(
    row: Row,
    parts: { games: readonly Game[]; sessions: Sessions },
    t: Translator,
  ): Described | Promise<Described>;
}

/** With undefined, the row is left out. */
type Described = object | string | undefined;
type Column<Row> = keyof Row & string;

/** A server's scores, or one member's share of them, or that member's in one game. */
export type Scores =
  | { scope: string }
  | { scope: string; player: string }
  | { scope: string; player: string; game: string };

/** Checks a declaration against the type of its table's rows. */
export function defineTable<Name extends keyof Tables>(
  spec: { name: Name } & TableSpec<Tables[NoInfer<Name>]>,
): TableSpec {
  return spec as unknown as TableSpec;
}

/** The rows of these scores, in a table with the columns `player` and `game`. */
export function matchScores(scores: Scores, scopeColumn = "scope"): Sql {
  const { scope, ...owner } = scores;
  const conditions = Object.entries({ [scopeColumn]: scope, ...owner }).map(
    ([column, value]) => sql`${sql.ref(column)} = ${value}`,
  );
  return sql.join(conditions, sql` and `);
}

/** The DM scope of a row's player. What is the player's own moves there when a server's scores go. */
export const OWN_SCOPE = sql<string>`${sql.lit(dmScope(""))} || player`;

export const exportTime = (ms: number): string => new Date(ms).toISOString();

export const exportServer = (scope: string, player: string): string | null =>
  scope === dmScope(player) ? null : scope;

export const matchPlayer = ({ column, toValue }: PlayerRows, id: string): Sql =>
  sql`${sql.ref(column)} = ${toValue?.(id) ?? id}`;
