import { sql } from "kysely";
import type { Db } from "../../db/schema.ts";
import type { Translator } from "../../ui/translator.ts";
import { notBlocked } from "../results/blocks.ts";
import { tallies, type Whose } from "../results/history.ts";
import type { ResultRow } from "../results/tables.ts";
import { RELAY } from "./relay.ts";

// A player's result holds the longest tune that they played, so a relay needs no table of its own.

/** The server's longest tune, and the player who added its last colour. */
export function findLongestTune(
  db: Db,
  scope: string,
): Promise<Pick<ResultRow, "score" | "name"> | undefined> {
  return (
    db
      .selectFrom("results")
      .select(["score", "name"])
      // Only a literal lets the planner use the partial index.
      .where("slot", "=", sql.lit<ResultRow["slot"]>(RELAY))
      .where("scope", "=", scope)
      .where(notBlocked("results.player", scope))
      .orderBy("score", "desc")
      .orderBy("at")
      .limit(1)
      .executeTakeFirst()
  );
}

export async function countRelays(db: Db, whose: Whose): Promise<Record<"played" | "won", number>> {
  const counts = { played: 0, won: 0 };
  for (const { slot, outcome, games } of await tallies(db, whose)) {
    if (slot === RELAY) counts.played += games;
    if (slot === RELAY && outcome === "won") counts.won += games;
  }
  return counts;
}

/** For /stats. Someone who has played no relay gets no lines. */
export async function relayLines(t: Translator, db: Db, whose: Whose): Promise<string[]> {
  const counts = await countRelays(db, whose);
  if (counts.played === 0) return [];
  const longest = "scope" in whose ? await findLongestTune(db, whose.scope) : undefined;
  const record = longest?.score ? [t("relay.record", { count: longest.score })] : [];
  return [t("relay.stats", counts), ...record];
}
