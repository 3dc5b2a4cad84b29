import { type Entry, mergeEntries } from "../../games/concentration/scores.ts";
import { chunks } from "../../lib/chunks.ts";
import { nameKey } from "../../lib/names.ts";
import { BATCH_ROWS } from "./connection.ts";
import { guestId, holdersOf, namedTable } from "./names.ts";
import type { BestRow, Db } from "./schema.ts";

export interface Imported {
  updated: number;
  /** The names that are new to the table. */
  guests: string[];
}

/** Merges entries, each with a name of its own, into a server's table. Run it in a transaction. */
export async function importEntries(
  db: Db,
  scope: string,
  entries: readonly Entry[],
  now: number,
): Promise<Imported> {
  const guests: string[] = [];
  for (const [index, batch] of chunks(entries, BATCH_ROWS).entries()) {
    // The earlier result wins a tie, so rising times keep the file's order.
    const at = now - entries.length + index * BATCH_ROWS;
    guests.push(...(await importBatch(db, scope, batch, at)));
  }
  return { updated: entries.length - guests.length, guests };
}

async function importBatch(db: Db, scope: string, entries: Entry[], at: number): Promise<string[]> {
  const keyed = entries.map((entry) => ({ entry, key: nameKey(entry.name) }));
  const keys = keyed.map(({ key }) => key);
  const holders = new Map((await holdersOf(db, scope, keys)).map((row) => [row.key, row]));
  const playerOf = (key: string): string => holders.get(key)?.player ?? guestId(key);
  const listed = await listedRows(db, scope, keys.map(playerOf));

  const rows = keyed.map(({ entry, key }, index) => {
    const fresh = newRow(scope, playerOf(key), holders.get(key)?.name, entry, at + index);
    const old = listed.get(fresh.player);
    return old ? mergedRow(old, fresh) : fresh;
  });
  await putRows(db, rows);
  const isNew = (key: string): boolean => !holders.has(key) && !listed.has(guestId(key));
  return keyed.filter(({ key }) => isNew(key)).map(({ entry }) => entry.name);
}

function newRow(
  scope: string,
  player: string,
  heldName: string | undefined,
  entry: Entry,
  at: number,
): BestRow {
  const name = heldName ?? entry.name;
  return { ...namedTable(scope), ...entry, player, name, sort: entry.best, at, played_at: at };
}

function mergedRow(old: BestRow, fresh: BestRow): BestRow {
  const merged = mergeEntries(old, fresh);
  return { ...old, ...merged, sort: merged.best, at: merged.best === old.best ? old.at : fresh.at };
}

async function listedRows(db: Db, scope: string, players: string[]): Promise<Map<string, BestRow>> {
  const rows = await db
    .selectFrom("bests")
    .selectAll()
    .where((row) => row.and(namedTable(scope)))
    .where("player", "in", players)
    .execute();
  return new Map(rows.map((row) => [row.player, row]));
}

async function putRows(db: Db, rows: BestRow[]): Promise<void> {
  await db
    .insertInto("bests")
    .values(rows)
    .onConflict((conflict) =>
      conflict.columns(["scope", "game", "variant", "player"]).doUpdateSet((row) => ({
        best: row.ref("excluded.best"),
        sort: row.ref("excluded.sort"),
        at: row.ref("excluded.at"),
        latest: row.ref("excluded.latest"),
        played: row.ref("excluded.played"),
      })),
    )
    .execute();
}
