import { existsSync } from "node:fs";
import { nightlyFile } from "../db/backups.ts";
import { type Cancel, type Clock, HOUR, MINUTE, SECOND } from "../lib/clock.ts";
import type { Logger } from "../lib/log.ts";
import { Worker } from "../worker/worker.ts";
import type { Tasks } from "./tasks.ts";

/** After midnight UTC. */
const BACKUP_TIME = 4 * HOUR;
/** Also the wait after a start, so that a bot which keeps restarting is not kept busy copying. */
const CHECK_INTERVAL = 10 * MINUTE;
const RETRY_INTERVAL = 1 * HOUR;

export interface BackupParts {
  dataDir: string;
  folder: string;
  clock: Clock;
  log: Logger;
}

/** Takes a backup whenever the last night has none, so a night that was missed is made up. */
export class NightlyBackups {
  /** Set from a failure until the next success. */
  problem?: string;
  private cancel?: Cancel;
  private stopped = false;
  /** One of its own, so that a long copy keeps no player waiting for a picture. */
  private readonly worker = new Worker<Tasks>("src/app/worker-process.ts", {
    timeoutMs: 2 * HOUR,
    idleMs: 1 * SECOND,
  });

  constructor(private readonly parts: BackupParts) {
    this.checkAfter(CHECK_INTERVAL);
  }

  stop(): void {
    this.stopped = true;
    this.cancel?.();
  }

  private checkAfter(ms: number): void {
    if (!this.stopped) this.cancel = this.parts.clock.after(ms, () => void this.check());
  }

  private async check(): Promise<void> {
    const { dataDir, folder, clock, log } = this.parts;
    const night = new Date(clock.now() - BACKUP_TIME).toISOString().slice(0, 10);
    const file = nightlyFile(folder, night);
    try {
      if (!existsSync(file)) {
        await this.worker.run("takeNightlyBackup", dataDir, folder, night);
        log.info({ file }, "The nightly backup is written and checked");
      }
      this.problem = undefined;
    } catch (error) {
      this.problem = `The nightly backup failed, and is tried again each hour. ${(error as Error).message}`;
      if (!this.stopped) log.error(this.problem);
    }
    this.checkAfter(this.problem ? RETRY_INTERVAL : CHECK_INTERVAL);
  }
}
