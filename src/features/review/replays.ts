import { sql } from "kysely";
import { type BatchStep, deleteSome, ROWS_A_BATCH, updateSome } from "../../db/batches.ts";
import { prepared } from "../../db/prepared.ts";
import type { Db } from "../../db/schema.ts";
import { listEvents } from "../../engine/recording.ts";
import type { Session } from "../../engine/session.ts";
import { parseRecording } from "../../engine/session-store.ts";
import { asRelay, type Game } from "../../games/game.ts";
import { DAY } from "../../lib/clock.ts";
import type { Whose } from "../results/history.ts";
import { bestDaily } from "../results/history.ts";
import type { Table } from "../results/ranks.ts";
import { findBest, findResults } from "../results/record.ts";
import type { ResultRow } from "../results/tables.ts";
import type { TableSpec } from "../table-spec.ts";
import { defineTable, exportServer, exportTime, matchScores, OWN_SCOPE } from "../table-spec.ts";

/** A finished game, as one player played it. Each player of a shared board has a row. */
export interface ReplayRow
  extends Pick<
    ResultRow,
    "scope" | "game" | "variant" | "slot" | "day" | "player" | "score" | "at"
  > {
  /** The session's id, or in a match that of the player's seat. */
  id: string;
  run: string;
  /** The player's seat on the recorded board. */
  seat: number;
  /** When it is next considered for deletion. */
  expires_at: number;
  /** The coach's measure, once /stats has asked for it. */
  skill: number | null;
  /** A `Recording`, as JSON. */
  recording: string;
}

export const KEEP_DAYS = 30;

const KEEP_MS = KEEP_DAYS * DAY;
const HEADING = [
  "id",
  "run",
  "scope",
  "game",
  "variant",
  "slot",
  "player",
  "score",
  "at",
  "skill",
] as const;

/** What lists need of a replay. */
export type ReplayHeading = Pick<ReplayRow, (typeof HEADING)[number]>;

const upsert = prepared((db, row: ReplayRow) =>
  db
    .insertInto("replays")
    .values(row)
    .onConflict((conflict) => conflict.column("id").doUpdateSet(row)),
);
const reconsider = prepared(
  (db, { now, old, ...whose }: { player: string; game: string; now: number; old: number }) =>
    db
      .updateTable("replays")
      .set({ expires_at: now })
      .where((row) => row.and(whose))
      .where("at", "<=", old),
);

export async function putReplay(
  db: Db,
  row: Omit<ReplayRow, "expires_at" | "skill">,
): Promise<void> {
  const { player, game, at } = row;
  await upsert(db, { expires_at: at + KEEP_MS, skill: null, ...row });
  // This game may have beaten an old best, whose replay is then kept no longer.
  await reconsider(db, { player, game, now: at, old: at - KEEP_MS });
}

export function findReplay(db: Db, id: string): Promise<ReplayRow | undefined> {
  return db.selectFrom("replays").selectAll().where("id", "=", id).executeTakeFirst();
}

export function findHeadings(db: Db, ids: readonly string[]): Promise<ReplayHeading[]> {
  return db.selectFrom("replays").select(HEADING).where("id", "in", ids).execute();
}

export const isMatch = ({ slot }: ReplayHeading): boolean =>
  ["duel", "party", "relay"].includes(slot);

/** The game as it was played in that slot. */
export const toPlayedGame = (game: Game, { slot }: Pick<ReplayRow, "slot">): Game =>
  slot === "relay" ? asRelay(game) : game;

/**
 * How a game ended for its player. A match files that under the board's id when it is over. A
 * solo run keeps only its best ending, so a worse one has no row.
 */
export async function findOutcome(
  db: Db,
  replay: ReplayHeading,
): Promise<ResultRow["outcome"] | undefined> {
  const results = await findResults(db, [replay.id, replay.run]);
  return results.find(({ id, at }) => (isMatch(replay) ? id === replay.id : at === replay.at))
    ?.outcome;
}

/** A player's last replays of one game, the newest first. */
export function latestReplays(
  db: Db,
  which: Whose & { game: string },
  limit: number,
): Promise<ReplayHeading[]> {
  return db
    .selectFrom("replays")
    .select(HEADING)
    .where((row) => row.and(which))
    .orderBy("at", "desc")
    .limit(limit)
    .execute();
}

export async function setSkill(db: Db, id: string, skill: number): Promise<void> {
  await db.updateTable("replays").set({ skill }).where("id", "=", id).execute();
}

/** The id of the replay behind a player's line on a table, if that game was recorded. */
export async function replayOnTable(
  db: Db,
  { period, ...table }: Table,
  { player, score }: { player: string; score: number },
): Promise<string | undefined> {
  const line =
    period === undefined
      ? await findBest(db, table, player)
      : await db
          .selectFrom("period_bests")
          .select("at")
          .where((row) => row.and({ ...table, period, player }))
          .executeTakeFirst();
  if (!line) return undefined;
  const replay = await db
    .selectFrom("replays")
    .select("id")
    .where((row) => row.and({ player, game: table.game, at: line.at, score }))
    .executeTakeFirst();
  return replay?.id;
}

/** Deletes the replays whose time is up. One that is still a best is considered again later. */
function forgetOldReplays(now: number): BatchStep {
  return async (db) => {
    const due = await db
      .selectFrom("replays")
      .select(HEADING)
      .where("expires_at", "<=", now)
      .limit(ROWS_A_BATCH)
      .execute();
    const [kept, dropped]: [string[], string[]] = [[], []];
    for (const replay of due) ((await isBest(db, replay)) ? kept : dropped).push(replay.id);
    if (dropped.length > 0) await db.deleteFrom("replays").where("id", "in", dropped).execute();
    if (kept.length > 0) {
      const expires_at = now + KEEP_MS;
      await db.updateTable("replays").set({ expires_at }).where("id", "in", kept).execute();
    }
    return due.length === ROWS_A_BATCH;
  };
}

async function isBest(db: Db, replay: ReplayHeading): Promise<boolean> {
  const { player, game, variant, slot, score, at } = replay;
  if (slot === "daily") {
    const best = await bestDaily(db, { player, game, variant });
    return best?.at === at;
  }
  const best = slot === "solo" ? await findBest(db, replay, player) : undefined;
  return best?.best === score && best.at === at;
}

/** The recordings of a run's saves that can still be loaded for a ranked score. */
export async function rankedSaveRecordings(db: Db, run: string): Promise<(string | null)[]> {
  const saves = await db
    .selectFrom("saves")
    .select("recording")
    .where((row) => row.and({ run, ranked: 1 }))
    .execute();
  return saves.map(({ recording }) => recording);
}

/** What a replay is filed under. A result's row will do. */
export type Filed = Pick<
  ResultRow,
  "scope" | "game" | "variant" | "slot" | "day" | "player" | "score" | "at"
>;

/** Keeps a finished game's recording. Run it in the transaction that ends the game. */
export async function keepReplay(
  db: Db,
  { id, run, recording }: Pick<Session, "id" | "run" | "recording">,
  { scope, game, variant, slot, day, player, score, at }: Filed,
  seat = 0,
): Promise<void> {
  if (!recording) return;
  const filed = { scope, game, variant, slot, day, player, score, at };
  await putReplay(db, { id, run, ...filed, seat, recording: JSON.stringify(recording) });
}

declare module "../../db/schema.ts" {
  interface Tables {
    replays: ReplayRow;
  }
}

export const REPLAYS: TableSpec = defineTable({
  name: "replays",
  primaryKey: ["id"],
  player: {
    column: "player",
    export: { list: "replays", indexedBy: ["game", "at"], describe: exportReplay },
  },
  server: { column: "scope" },
  // A daily's replay stays with its result.
  deleteScores: (scores) => [
    updateSome(REPLAYS, sql`scope = ${OWN_SCOPE}`, sql`${matchScores(scores)} and slot = 'daily'`),
    deleteSome(REPLAYS, matchScores(scores)),
  ],
  expire: (now) => [forgetOldReplays(now)],
});

/** Only the player's own moves. The recording's first state holds the deal, so it is left out. */
function exportReplay(row: ReplayRow): object {
  const { game, variant, slot: kind, day, score } = row;
  const moves = listEvents(parseRecording(row.recording))
    .flatMap((event) =>
      event.type === "move" && event.seat === row.seat
        ? `${event.text ?? event.action} (${event.ms} ms)`
        : [],
    )
    .join(", ");
  const server = exportServer(row.scope, row.player);
  return { server, game, variant, kind, day, score, moves, at: exportTime(row.at) };
}
