import { once } from "node:events";
import fs from "node:fs";
import { setTimeout as delay, setImmediate as nextTurn } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import type Database from "better-sqlite3";
import { SECOND } from "../lib/clock.ts";
import { requireInstalled } from "../lib/package.ts";
import { DRIVER } from "./sqlite-driver.ts";

/** SQLite's own limit, at which a commit makes the checkpoint itself. */
const USUAL_LIMIT_PAGES = 1000;
/** While the thread runs, this limit only keeps the log from growing without end. */
const RAISED_LIMIT_PAGES = 8000;
/** Well short of the usual limit, so that the batch which follows does not reach it. */
const WORTH_MOVING_PAGES = 300;
const IDLE_MS = 2 * SECOND;
/** On a slow disk or a busy bot, some answer is always waiting, and a long job must still get on. */
const MAX_GIVING_WAY_MS = 20;

// The log starts over only once all of it has been moved, so later passes take what clicks added.
const THREAD = `
const { parentPort, workerData } = require("node:worker_threads");
const database = new (require(workerData.driver))(workerData.file, { timeout: 0 });
parentPort.on("message", (order) => {
  if (order === "end") {
    database.close();
    return parentPort.close();
  }
  for (let pass = 0; pass < 3; pass++) database.pragma("wal_checkpoint(passive)");
  parentPort.postMessage("done");
});`;

/**
 * Moves the write-ahead log into the database on another thread, which lives while there is much to
 * move. The disk can take 100 ms to sync a thousand pages that lie all over a large file.
 */
export class Checkpoints {
  private thread?: Worker;
  private running?: Promise<unknown>;
  private idleTimer?: NodeJS.Timeout;

  constructor(private readonly database: Database.Database) {}

  /** Never rejects: if the thread fails, SQLite makes its own checkpoints as it always does. */
  async catchUp(): Promise<void> {
    try {
      if (!this.running && this.pagesWaiting() < WORTH_MOVING_PAGES) return;
      this.running ??= this.run().finally(() => {
        this.running = undefined;
        this.idleTimer = setTimeout(() => void this.close(), IDLE_MS).unref();
      });
      await this.running;
    } catch {
      this.thread = undefined;
    }
  }

  async close(): Promise<void> {
    if (this.running) await this.running.catch(() => {});
    clearTimeout(this.idleTimer);
    const { thread } = this;
    this.thread = undefined;
    this.setLimit(USUAL_LIMIT_PAGES);
    if (!thread) return;
    thread.postMessage("end");
    await once(thread, "exit").catch(() => {});
  }

  private pagesWaiting(): number {
    // It fails inside another task's transaction, and the next batch then looks again.
    if (this.database.inTransaction) return 0;
    const [state] = this.database.pragma("wal_checkpoint(noop)") as Record<string, number>[];
    return (state?.log ?? 0) - (state?.checkpointed ?? 0);
  }

  private async run(): Promise<void> {
    clearTimeout(this.idleTimer);
    const workerData = {
      driver: requireInstalled.resolve(DRIVER),
      file: this.database.name,
    };
    this.thread ??= new Worker(THREAD, { eval: true, workerData, execArgv: [] });
    this.setLimit(RAISED_LIMIT_PAGES);
    this.thread.postMessage("checkpoint");
    await once(this.thread, "message");
  }

  private setLimit(pages: number): void {
    if (this.database.open) this.database.pragma(`wal_autocheckpoint = ${pages}`);
  }
}

/**
 * Makes commits outlast a power cut. SQLite would sync its write-ahead log at every commit, on the
 * thread that answers clicks. Here the system syncs it in the background, and one sync serves all the
 * commits made since the last one began.
 */
export class LogSync {
  private descriptor?: number;
  private hasUnsyncedWrites = false;
  private running?: Promise<void>;
  private next?: Promise<void>;

  constructor(private readonly databaseFile: string) {}

  noteWrite(): void {
    this.hasUnsyncedWrites = true;
  }

  /** Settles once every write noted so far is on the disk. It returns nothing if they already are. */
  sync(): Promise<void> | undefined {
    if (!this.hasUnsyncedWrites) return this.running;
    // Waiting for the event loop's next turn lets the clicks that arrived together share the sync.
    this.next ??= (this.running?.catch(() => {}) ?? nextTurn()).then(() => {
      this.next = undefined;
      this.running = this.syncFile().finally(() => {
        this.running = undefined;
      });
      return this.running;
    });
    return this.next;
  }

  /**
   * Waits briefly while an answer waits for a sync. An answer needs several turns of the event loop,
   * and a long job would otherwise run a batch in each of them.
   */
  async giveWay(): Promise<void> {
    const until = performance.now() + MAX_GIVING_WAY_MS;
    while ((this.running ?? this.next) && performance.now() < until) await delay(1);
  }

  async close(): Promise<void> {
    await Promise.allSettled([this.running, this.next]);
    if (this.descriptor !== undefined) fs.closeSync(this.descriptor);
    this.descriptor = undefined;
  }

  private async syncFile(): Promise<void> {
    this.hasUnsyncedWrites = false;
    try {
      // SQLite holds no lock on this file, so closing a second descriptor of it releases none.
      this.descriptor ??= fs.openSync(`${fs.realpathSync(this.databaseFile)}-wal`, "r+");
      const { descriptor } = this;
      await new Promise<void>((resolve, reject) =>
        fs.fdatasync(descriptor, (error) => (error ? reject(error) : resolve())),
      );
    } catch (error) {
      this.hasUnsyncedWrites = true;
      throw error;
    }
  }
}
