import { OperatorError, Unreachable } from "../lib/operator-error.ts";
import type { Shards } from "../lib/shards.ts";
import { refuseIfFull } from "./files.ts";
import type { Db } from "./schema.ts";

export type Row = Record<string, unknown>;

/** All that differs between SQLite and PostgreSQL. The queries and migrations are the same. */
export interface Connection {
  /** A file's path, or an address without its password. */
  name: string;
  /** For moves: it fails fast rather than keep a player waiting. */
  db: Db;
  /** For migrations and copies: it waits as long as they take. */
  adminDb: Db;
  /** Whether the same write may well succeed in a moment. */
  isLocked(error: unknown): boolean;
  /** Throws a `OperatorError` if this user could not store games here. */
  checkWritable(): Promise<void>;
  /** Runs the task while no other process on this database runs one. */
  exclusively<T>(task: () => Promise<T>): Promise<T>;
  /** Says that a write has been committed, for `sync`. */
  noteWrite(): void;
  /** Settles once every write so far would outlast a power cut. It returns nothing if that is so already. */
  sync(): Promise<void> | undefined;
  /** Rewrites a SQLite file of at most this size, if a deletion has asked for that. It blocks meanwhile. */
  vacuum(maxBytes: number): Promise<void>;
  /** Empties any log in which deleted rows can still be read. False means to try again later. */
  scrubLog(): Promise<boolean>;
  /** Does the work on the disk that a long job has caused, and lets waiting clicks be answered. */
  betweenBatches(): Promise<void>;
  /** Lets `read` see the whole database as of one moment, while games go on. */
  snapshot<T>(
    read: (db: Db, readRows: (table: string) => AsyncIterable<Row[]>) => Promise<T>,
  ): Promise<T>;
  /** SQLite has none, since one process claims the whole file. */
  peers?: Peers;
  close(): Promise<void>;
}

/** How the processes that share a database keep out of each other's way. */
export interface Peers {
  /** Throws an `OperatorError` if another process serves any of the same servers. */
  claimShards(shards: Shards): Promise<ShardClaim>;
  /** The ids of the shards that running processes have claimed. */
  listClaimedShards(): Promise<number[]>;
  /** Books the next turn of that name, `gapMs` after the last, and returns the wait until it. */
  reserveTurn(name: string, gapMs: number): Promise<number>;
}

export interface ShardClaim {
  /** Settles if another process took the shards while the database was out of this one's reach. */
  lost: Promise<OperatorError>;
  release(): Promise<void>;
}

/** Keeps a statement far below either database's limit on parameters. */
export const BATCH_ROWS = 500;

/** The database did not answer, so a write may or may not have been kept. */
export class NoAnswer extends Error {}

/**
 * Words a driver's error for the operator. Any other error is a bug, and keeps its stack. `file` is
 * the one that was being written, where `name` is not its path.
 */
export function explain(error: unknown, name: string, file = name): never {
  if (error instanceof NoAnswer) {
    throw new Unreachable(`${name} stopped answering (${error.message}).`);
  }
  if (!(error instanceof Error && "code" in error)) throw error;
  refuseIfFull(error, file);
  throw new OperatorError(
    `${name} failed (${error.message}). Check its permissions and free space.`,
  );
}
