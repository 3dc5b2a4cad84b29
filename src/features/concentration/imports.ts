import { inShards, ROWS_A_BATCH } from "../../db/batches.ts";
import type { Db } from "../../db/schema.ts";
import type { Store } from "../../db/store.ts";
import type { Request } from "../../discord/request.ts";
import { type FileEntry, GUEST_KEY, mergeEntries } from "../../games/concentration/scores.ts";
import { type Clock, MINUTE } from "../../lib/clock.ts";
import { nameKey } from "../../lib/names.ts";
import { type Shards, shardKey } from "../../lib/shards.ts";
import { button, type Row, row, text } from "../../ui/blocks.ts";
import { customId } from "../../ui/custom-id.ts";
import { type Content, type Reply, update } from "../../ui/reply.ts";
import { msg, type Text, type Translator } from "../../ui/translator.ts";
import type { App } from "../app.ts";
import { CANCEL, YES } from "../boards/confirm.ts";
import type { BestRow } from "../results/tables.ts";
import {
  findFileKeyOwners,
  findNameHolders,
  guestId,
  isGuest,
  type NameRow,
  namedTable,
} from "../results/typed-names.ts";

// A file is held from its preview until its last batch is written. So what is imported is what was
// shown, and both the question and the import survive a restart.

/** A score file between its preview and the end of its import. */
export interface ImportRow {
  /** The id of the command that brought the file. */
  id: string;
  scope: string;
  shard_key: number;
  at: number;
  state: "asked" | "confirmed" | "cancelled";
}

type ImportKey = Pick<ImportRow, "id" | "scope">;

/** Each batch is a list of at most `ROWS_A_BATCH` entries, in JSON. */
export async function holdImport(
  store: Store,
  pending: ImportKey & { at: number },
  batches: readonly string[],
): Promise<void> {
  const { id, scope, at } = pending;
  const row: ImportRow = { ...pending, shard_key: shardKey(scope), state: "asked" };
  await store.write((db) => db.insertInto("imports").values(row).execute());
  for (const [index, entries] of batches.entries()) {
    await store.betweenBatches();
    // The earlier best is listed first in a tie, so rising times keep the file's order.
    const batch = { id, at: at - (batches.length - index) * ROWS_A_BATCH, entries };
    await store.write((db) => db.insertInto("import_batches").values(batch).execute());
  }
}

/** Both answers return false if the other came first, or if the import is no longer held. */
export const confirmImport = (db: Db, key: ImportKey): Promise<boolean> =>
  answer(db, key, "confirmed");

export const cancelImport = (db: Db, key: ImportKey): Promise<boolean> =>
  answer(db, key, "cancelled");

async function answer(db: Db, key: ImportKey, state: ImportRow["state"]): Promise<boolean> {
  const { numUpdatedRows } = await db
    .updateTable("imports")
    .set({ state })
    .where((row) => row.and(key))
    .where("state", "in", ["asked", state])
    .executeTakeFirst();
  return numUpdatedRows > 0n;
}

/** Writes the batches of a confirmed import, or drops those of a cancelled one. */
export async function finishImport(store: Store, id: string, signal?: AbortSignal): Promise<void> {
  do await store.betweenBatches(signal);
  while (await store.transact((db) => takeBatch(db, id)));
}

async function takeBatch(db: Db, id: string): Promise<boolean> {
  // As an update it locks the row, so that the job and the press cannot take the same batch.
  const pending = await db
    .updateTable("imports")
    .set({ id })
    .where("id", "=", id)
    .returningAll()
    .executeTakeFirst();
  if (!pending) return false;
  const batch = await db
    .selectFrom("import_batches")
    .selectAll()
    .where("id", "=", id)
    .orderBy("at")
    .limit(1)
    .executeTakeFirst();
  if (!batch) {
    await db.deleteFrom("imports").where("id", "=", id).execute();
    return false;
  }
  if (pending.state === "confirmed")
    await importEntries(db, pending.scope, JSON.parse(batch.entries), batch.at);
  await db.deleteFrom("import_batches").where("id", "=", id).where("at", "=", batch.at).execute();
  return true;
}

/** The imports that have been answered, or that were asked about no later than `askedBy`. */
export function dueImports(db: Db, shards: Shards, askedBy: number): Promise<ImportKey[]> {
  return db
    .selectFrom("imports")
    .select(["id", "scope"])
    .where((row) => row.or([row("state", "!=", "asked"), row("at", "<=", askedBy)]))
    .where(inShards(shards))
    .execute();
}

export const IMPORT = "import";

const PREVIEW_MINUTES = 15;

export function importButtons(t: Translator, id: string, players: number): Row {
  const to = (answer: string): string => customId("scores", IMPORT, answer, id, players);
  return row(
    button(to(YES), { label: t("scoreFile.yes"), colour: "blue", guarded: true }),
    button(to(CANCEL), { label: t("common.cancel") }),
  );
}

/** Nothing is imported unless Discord has accepted the answer that takes the question away. */
export async function answerImport(
  { t, scope }: Request,
  { store, log }: App,
  [answer, id = "", players = "", ...rest]: string[],
): Promise<Reply | undefined> {
  if ((answer !== YES && answer !== CANCEL) || !/^\d+$/.test(players) || rest.length > 0)
    return undefined;
  const say = (words: Text): Content => ({ blocks: [text(t(words))] });
  const lapsed = say(msg("scoreFile.lapsed", { minutes: PREVIEW_MINUTES }));
  const pending = { id, scope };
  if (answer === CANCEL) {
    if (!(await store.write((db) => cancelImport(db, pending)))) return update(lapsed.blocks);
    const cancelled = update(say(msg("scoreFile.cancelled")).blocks);
    return { ...cancelled, followUp: () => finishImport(store, id).then(() => undefined) };
  }
  const followUp = async (): Promise<Content> => {
    if (!(await store.write((db) => confirmImport(db, pending)))) return lapsed;
    try {
      await finishImport(store, id);
      return say(msg("scoreFile.imported", { count: Number(players) }));
    } catch (err) {
      log.error({ err }, "An import failed");
      return say(msg("scoreFile.unfinished"));
    }
  };
  return { ...update(say(msg("scoreFile.working")).blocks), followUp };
}

/** A job: finishes the imports that a crash cut short, and forgets previews that nobody answered. */
export async function resumeImports(
  { store, shards, clock }: { store: Store; shards: Shards; clock: Clock },
  signal: AbortSignal,
): Promise<void> {
  const lapsedBy = clock.now() - PREVIEW_MINUTES * MINUTE;
  for (const pending of await dueImports(store.db, shards, lapsedBy)) {
    await store.write((db) => cancelImport(db, pending));
    await finishImport(store, pending.id, signal);
  }
}

declare module "../../db/schema.ts" {
  interface Tables {
    imports: ImportRow;
    /** What is left to write of each import. `entries` is a list in JSON. */
    import_batches: { id: string; at: number; entries: string };
  }
}

/**
 * What an import does to one line. A "returning" account has a name here, but no line any more. An
 * "unknown" one is from another server or has deleted its data, and becomes a guest.
 */
export interface Change {
  kind: "guest" | "unknown" | "returning" | "changed" | "same";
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
  const accounts = await findAccounts(db, scope, entries);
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
  const keyed = new Set(
    players.filter((_, index) => (entries[index]?.key ?? GUEST_KEY) !== GUEST_KEY),
  );
  return [...merged.values()].map((after) => {
    const before = listed.get(after.player);
    return { kind: classify(before, after, keyed.has(after.player)), before, after };
  });
}

/** An entry with a key goes by that alone. Only one without is matched by name. */
async function findAccounts(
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

function classify(before: BestRow | undefined, after: BestRow, hadKey: boolean): Change["kind"] {
  if (!before && isGuest(after.player)) return hadKey ? "unknown" : "guest";
  if (!before) return "returning";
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
