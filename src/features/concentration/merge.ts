import type { Db } from "../../db/schema.ts";
import { type FileEntry, mergeEntries } from "../../games/concentration/scores.ts";
import { nameKey } from "../../lib/names.ts";
import type { BestRow } from "../results/tables.ts";
import type { NameRow } from "../results/typed-names.ts";
import {
  findFileKeyOwners,
  findNameHolders,
  guestId,
  isGuest,
  namedTable,
} from "../results/typed-names.ts";

/** What an import does to one line. A "returning" account has a name here, but no line any more. */
export interface Change {
  kind: "guest" | "returning" | "changed" | "same";
  before?: BestRow;
  after: BestRow;
}

/** Merges one batch of entries into a server's table. Run it in a transaction. */
export async function importEntries(
  db: Db,
  scope: string,
  entries: readonly FileEntry[],
  at: number,
): Promise<void> {
  const changes = await changesFrom(db, scope, entries, at);
  const rows = changes.filter(({ kind }) => kind !== "same").map(({ after }) => after);
  if (rows.length > 0) await putRows(db, rows);
}

/** Works out what one batch would change, and writes nothing. New bests are dated from `at` on. */
export async function changesFrom(
  db: Db,
  scope: string,
  entries: readonly FileEntry[],
  at: number,
): Promise<Change[]> {
  const accounts = await accountsOf(db, scope, entries);
  const imported = entries.map(({ name, best, latest, played }, index): BestRow => {
    const account = accounts[index];
    const who = { player: account?.player ?? guestId(nameKey(name)), name: account?.name ?? name };
    const times = { at: at + index, played_at: at + index };
    return { ...namedTable(scope), ...who, best, sort: best, latest, played, ...times };
  });
  const players = imported.map(({ player }) => player);
  const listed = await listedRows(db, scope, players);
  // Two entries can mean one line: one by its key, and one by its name.
  const merged = new Map<string, BestRow>();
  for (const row of imported) {
    const old = merged.get(row.player) ?? listed.get(row.player);
    merged.set(row.player, old ? mergedRow(old, row) : row);
  }
  return [...merged.values()].map((after) => {
    const before = listed.get(after.player);
    return { kind: kindOf(before, after), before, after };
  });
}

/** An entry with a key goes by that alone. Only one without is matched by name. */
async function accountsOf(
  db: Db,
  scope: string,
  entries: readonly FileEntry[],
): Promise<(NameRow | undefined)[]> {
  const keys = entries.flatMap(({ key }) => key ?? []);
  const names = entries.flatMap(({ key, name }) => (key ? [] : nameKey(name)));
  const owners = keys.length > 0 ? await findFileKeyOwners(db, scope, keys) : [];
  const holders = names.length > 0 ? await findNameHolders(db, scope, names) : [];
  const byKey = new Map(owners.map((row) => [row.file_key, row]));
  const byName = new Map(holders.map((row) => [row.key, row]));
  return entries.map(({ key, name }) => (key ? byKey.get(key) : byName.get(nameKey(name))));
}

function kindOf(before: BestRow | undefined, after: BestRow): Change["kind"] {
  if (!before) return isGuest(after.player) ? "guest" : "returning";
  const fields = ["best", "latest", "played"] as const;
  return fields.every((field) => before[field] === after[field]) ? "same" : "changed";
}

function mergedRow(old: BestRow, fresh: BestRow): BestRow {
  const merged = mergeEntries(old, fresh);
  const at = merged.best === old.best ? old.at : fresh.at;
  return { ...old, ...merged, sort: merged.best, at };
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
