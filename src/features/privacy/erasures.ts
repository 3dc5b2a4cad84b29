import { sql } from "kysely";
import type { BatchStep } from "../../db/batches.ts";
import { deleteSome, inShards, runInBatches } from "../../db/batches.ts";
import { NEEDS_VACUUM, writeMeta } from "../../db/meta.ts";
import type { Db } from "../../db/schema.ts";
import type { ClosingEvent } from "../../engine/events.ts";
import {
  sessionIdsOfPlayer,
  sessionIdsOfServer,
  soloSessionIds,
} from "../../engine/session-queries.ts";
import type { Shards } from "../../lib/shards.ts";
import { shardKey } from "../../lib/shards.ts";
import { msg } from "../../ui/translator.ts";
import type { App } from "../app.ts";
import type { Scores, TableSpec } from "../table-spec.ts";
import { defineTable, matchPlayer } from "../table-spec.ts";
import { noteDeletion } from "./restore.ts";

/** A deletion that has been asked for and is not yet complete. A part that does not apply is "". */
export interface ErasureRow {
  /** "scores:" and a game's id stands for one member's scores in that game only. */
  kind: "player" | "server" | "scores" | `scores:${string}`;
  scope: string;
  player: string;
  /** Says which process takes it up again after a crash. */
  shard_key: number;
}

/** A file this small is rewritten too quickly to hold up a click. A larger one waits for the next start. */
const MAX_VACUUMED_WHILE_RUNNING = 4 * 1024 * 1024;

interface Plan {
  /** Some of the sessions that could write again what the steps delete. */
  findSessions(db: Db): Promise<string[]>;
  closeWith: ClosingEvent;
  steps: BatchStep[];
}

/** Deletes data in short batches. Each deletion is noted first, so that it is finished after a crash. */
export class Erasures {
  private readonly running = new Map<string, Promise<void>>();
  private readonly closing = new AbortController();
  /** Deleted rows may be in SQLite's write-ahead log. A crash may have left some there too. */
  private mustScrubLog = true;

  constructor(
    private readonly parts: Pick<
      App,
      "sessions" | "store" | "shards" | "tables" | "serverTasks" | "secret" | "clock"
    >,
  ) {}

  /** Leaves only the keyed hashes of the deletion, of daily attempts and of blocks, and opponents' own results. */
  async erasePlayer(player: string, askedIn: string | null): Promise<void> {
    const { store, secret, clock } = this.parts;
    await store.write((db) => noteDeletion(db, secret, player, clock.now()));
    return this.run({ kind: "player", scope: "", player, shard_key: shardKey(askedIn) });
  }

  /** Leaves no trace of a server. Its players keep their saves and their daily streaks. */
  eraseServer(scope: string): Promise<void> {
    return this.run({ kind: "server", scope, player: "", shard_key: shardKey(scope) });
  }

  /**
   * Takes scores off every table of a server. Solo games under way end too, or they would later
   * put points from before on the tables.
   */
  clearScores(scope: string, player = "", game = ""): Promise<void> {
    return this.run({
      kind: game ? `scores:${game}` : "scores",
      scope,
      player,
      shard_key: shardKey(scope),
    });
  }

  /** Finishes what a crash or a fault cut short. */
  async resume(): Promise<void> {
    const { store, shards } = this.parts;
    for (const erasure of await unfinishedErasures(store.db, shards)) await this.run(erasure);
    if (this.mustScrubLog) this.mustScrubLog = !(await store.scrubLog());
  }

  /** Stops between two batches. The next start carries on. */
  close(): void {
    this.closing.abort();
  }

  private run(erasure: ErasureRow): Promise<void> {
    const key = [erasure.kind, erasure.scope, erasure.player].join();
    const work =
      this.running.get(key) ?? this.erase(erasure).finally(() => this.running.delete(key));
    this.running.set(key, work);
    return work;
  }

  private async erase(erasure: ErasureRow): Promise<void> {
    const { sessions, store } = this.parts;
    const { signal } = this.closing;
    const plan = planErasure(erasure, this.parts.tables);
    await store.write((db) => addErasure(db, erasure));
    do {
      for (
        let ids = await plan.findSessions(store.db);
        ids.length > 0;
        ids = await plan.findSessions(store.db)
      ) {
        for (const id of ids)
          await store.betweenBatches(signal).then(() => sessions.dispatch(id, plan.closeWith));
      }
      await runInBatches(store, plan.steps, signal);
    } while (!(await store.transact((db) => finish(db, plan, erasure))));
    // Posts and roles may name those whose scores have gone.
    this.parts.serverTasks.wake();
    await store.betweenBatches();
    await store.vacuum(MAX_VACUUMED_WHILE_RUNNING);
    this.mustScrubLog = !(await store.scrubLog());
  }
}

/**
 * The last transaction must find no session left. So a game that ends meanwhile has its result
 * deleted with the rest, and one that begins meanwhile is closed too.
 */
async function finish(
  db: Db,
  { findSessions, steps }: Plan,
  erasure: ErasureRow,
): Promise<boolean> {
  if ((await findSessions(db)).length > 0) return false;
  for (const step of steps) if (await step(db)) return false;
  await removeErasure(db, erasure);
  await writeMeta(db, NEEDS_VACUUM, "yes");
  return true;
}

function planErasure({ kind, scope, player }: ErasureRow, declared: readonly TableSpec[]): Plan {
  const isLast = (table: TableSpec): number => Number(table.player?.isDeletedLast ?? false);
  const tables = declared.toSorted((one, other) => isLast(one) - isLast(other));
  if (kind === "player") {
    return {
      findSessions: (db) => sessionIdsOfPlayer(db, player),
      // Others can read a board, so it does not say why it was closed.
      closeWith: { type: "leave", playerId: player, notice: msg("privacy.gameClosed") },
      steps: deletePlayerRows(tables, player),
    };
  }
  if (kind === "server") {
    return {
      findSessions: (db) => sessionIdsOfServer(db, scope),
      closeWith: { type: "suspend", notice: msg("privacy.serverDeleted") },
      steps: [...deleteScores(tables, { scope }), ...deleteServerRows(tables, scope)],
    };
  }
  const [, game] = kind.split(":");
  const scores = player ? { scope, player, ...(game && { game }) } : { scope };
  return {
    findSessions: (db) => soloSessionIds(db, scores),
    closeWith: { type: "suspend", notice: msg("scores.gameClosed") },
    steps: deleteScores(tables, scores),
  };
}

declare module "../app.ts" {
  interface App {
    erasures: Erasures;
  }
}

function deletePlayerRows(tables: readonly TableSpec[], id: string): BatchStep[] {
  return tables.flatMap((table) => {
    const { player } = table;
    return player ? (player.delete?.(id) ?? deleteSome(table, matchPlayer(player, id))) : [];
  });
}

function deleteServerRows(tables: readonly TableSpec[], scope: string): BatchStep[] {
  return tables.flatMap((table) => {
    const { server } = table;
    if (!server) return [];
    return server.delete?.(scope) ?? deleteSome(table, sql`${sql.ref(server.column)} = ${scope}`);
  });
}

const deleteScores = (tables: readonly TableSpec[], scores: Scores): BatchStep[] =>
  tables.flatMap((table) => table.deleteScores?.(scores) ?? []);

async function addErasure(db: Db, erasure: ErasureRow): Promise<void> {
  await db
    .insertInto("erasures")
    .values(erasure)
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

async function removeErasure(db: Db, { kind, scope, player }: ErasureRow): Promise<void> {
  await db
    .deleteFrom("erasures")
    .where((row) => row.and({ kind, scope, player }))
    .execute();
}

function unfinishedErasures(db: Db, shards: Shards): Promise<ErasureRow[]> {
  return db.selectFrom("erasures").selectAll().where(inShards(shards)).execute();
}

declare module "../../db/schema.ts" {
  interface Tables {
    erasures: ErasureRow;
  }
}

/** A deletion removes its own row as its last step. */
export const ERASURES = defineTable({
  name: "erasures",
  primaryKey: ["kind", "scope", "player"],
  player: { column: "player", export: false, delete: () => [] },
  server: { column: "scope", delete: () => [] },
});
