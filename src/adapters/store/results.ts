import { sql } from "kysely";
import { prepared } from "./prepared.ts";
import type { BestRow, Db, ResultRow } from "./schema.ts";

/** Names one ranking. */
export type TableKey = Pick<BestRow, "scope" | "game" | "variant">;

type BestKey = TableKey & { player: string };
type Summary = Pick<BestRow, "name" | "at"> & { latest?: number; games: number };

const deleteResult = prepared((db, { id }: { id: string }) =>
  db.deleteFrom("results").where("id", "=", id).returning(["score", "at"]),
);
const insertResult = prepared((db, result: ResultRow) => db.insertInto("results").values(result));
const selectBest = prepared((db, key: BestKey) =>
  db
    .selectFrom("bests")
    .selectAll()
    .where((row) => row.and(key)),
);

const summarise = prepared((db, { name, at, latest, games, ...key }: BestKey & Summary) =>
  db
    .insertInto("bests")
    .values({ ...key, name, at, latest, played: 1, played_at: at })
    .onConflict((conflict) =>
      conflict
        .columns(["scope", "game", "variant", "player"])
        .doUpdateSet({ name, latest, played: sql`bests.played + ${games}`, played_at: at }),
    ),
);

const improveBest = prepared(
  (db, { score, sort, at, ...key }: BestKey & Record<"score" | "sort" | "at", number>) =>
    db
      .updateTable("bests")
      .set({ best: score, sort, at })
      .where((row) => row.and(key))
      .where((row) => row.or([row("sort", "is", null), row("sort", ">", sort)])),
);

/** Adds a result to the history, in place of any earlier ending of its run. */
export async function recordResult(db: Db, result: ResultRow): Promise<void> {
  const { id, name, score, sort } = result;
  const [replaced] = (await deleteResult(db, { id })).rows;
  // Loading a finished run and ending it again must not bring its old score into this week.
  const at = replaced?.score === score ? replaced.at : result.at;
  await insertResult(db, { ...result, at });
  if (result.slot !== "solo") return;

  const key = bestKey(result);
  // A game given up with nothing to rank has no score to speak of.
  const latest = result.outcome === "quit" && sort === null ? undefined : score;
  await summarise(db, { ...key, name, at, latest, games: replaced ? 0 : 1 });
  if (replaced) await rebuildBest(db, result);
  else if (sort !== null) await improveBest(db, { ...key, score, sort, at });
}

export function findResults(db: Db, ids: readonly string[]): Promise<ResultRow[]> {
  return db.selectFrom("results").selectAll().where("id", "in", ids).execute();
}

export async function findBest(
  db: Db,
  table: TableKey,
  player: string,
): Promise<BestRow | undefined> {
  return (await selectBest(db, bestKey({ ...table, player }))).rows[0];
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

function bestKey({ scope, game, variant, player }: BestKey): BestKey {
  return { scope, game, variant, player };
}
