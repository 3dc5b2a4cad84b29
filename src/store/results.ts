import { sql } from "kysely";
import type { BestRow, Db, ResultRow } from "./schema.ts";

/** Names one ranking. */
export type TableKey = Pick<BestRow, "scope" | "game" | "variant">;

/** Adds a result to the history, in place of any earlier ending of its run. */
export async function recordResult(db: Db, result: ResultRow): Promise<void> {
  const replaced = await db
    .deleteFrom("results")
    .where("id", "=", result.id)
    .returning("id")
    .executeTakeFirst();
  await db.insertInto("results").values(result).execute();
  if (result.slot !== "solo") return;
  await summarise(db, result, replaced ? 0 : 1);
  await (replaced ? rebuildBest(db, result) : improveBest(db, result));
}

export function findResults(db: Db, ids: readonly string[]): Promise<ResultRow[]> {
  return db.selectFrom("results").selectAll().where("id", "in", ids).execute();
}

export function findBest(db: Db, table: TableKey, player: string): Promise<BestRow | undefined> {
  return db
    .selectFrom("bests")
    .selectAll()
    .where((row) => row.and(bestKey({ ...table, player })))
    .executeTakeFirst();
}

/** Every summary of a player's, the most recently played first. */
export function bestsOf(db: Db, player: string, scope?: string): Promise<BestRow[]> {
  return db
    .selectFrom("bests")
    .selectAll()
    .where((row) => row.and(scope === undefined ? { player } : { player, scope }))
    .orderBy("played_at", "desc")
    .execute();
}

async function summarise(db: Db, result: ResultRow, games: number): Promise<void> {
  const { name, at } = result;
  // A game given up with nothing to rank has no score to speak of.
  const latest = result.outcome === "quit" && result.sort === null ? undefined : result.score;
  await db
    .insertInto("bests")
    .values({ ...bestKey(result), name, at, latest, played: 1, played_at: at })
    .onConflict((conflict) =>
      conflict
        .columns(["scope", "game", "variant", "player"])
        .doUpdateSet({ name, latest, played: sql`bests.played + ${games}`, played_at: at }),
    )
    .execute();
}

async function improveBest(db: Db, result: ResultRow): Promise<void> {
  const { score, sort, at } = result;
  if (sort === null) return;
  await db
    .updateTable("bests")
    .set({ best: score, sort, at })
    .where((row) => row.and(bestKey(result)))
    .where((row) => row.or([row("sort", "is", null), row("sort", ">", sort)]))
    .execute();
}

/** A run's new ending can be worse than the one it replaces, which may have been the best. */
async function rebuildBest(db: Db, result: ResultRow): Promise<void> {
  const best = await db
    .selectFrom("results")
    .select(["score as best", "sort", "at"])
    .where((row) => row.and({ ...bestKey(result), slot: "solo" }))
    .where("sort", "is not", null)
    .orderBy("sort")
    .orderBy("at")
    .limit(1)
    .executeTakeFirst();
  await db
    .updateTable("bests")
    .set(best ?? { best: null, sort: null })
    .where((row) => row.and(bestKey(result)))
    .execute();
}

type BestKey = TableKey & { player: string };

function bestKey({ scope, game, variant, player }: BestKey): BestKey {
  return { scope, game, variant, player };
}
