import fs from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";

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
