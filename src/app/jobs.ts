import type { ArtUploader } from "../art/uploader.ts";
import { runInBatches } from "../db/batches.ts";
import type { Gateway } from "../discord/gateway.ts";
import type { App } from "../features/app.ts";
import { closeIdleSessions, noteUptime } from "../features/boards/idle.ts";
import { resumeImports } from "../features/concentration/pending-imports.ts";
import { forgetOldDays } from "../features/daily/queries.ts";
import { noteServers, serversRemovedBy } from "../features/privacy/server-expiry.ts";
import { forgetOldReplays } from "../features/review/replays.ts";
import type { Cancel } from "../lib/clock.ts";
import { DAY, MINUTE } from "../lib/clock.ts";

const KEEP_AFTER_REMOVAL = 30 * DAY;

type Job = (signal: AbortSignal) => Promise<unknown>;

export interface Jobs {
  /** The jobs now running. */
  pending(): Promise<unknown>[];
  stop(): Promise<void>;
}

/**
 * Runs each job now, and then as each minute begins, so that one run falls on midnight. A job that
 * is still running misses that minute, and holds up no other.
 */
export function startJobs(services: App, gateway: Gateway, uploader?: ArtUploader): Jobs {
  const { store, erasures, clock, log } = services;
  const startedAt = clock.now();
  const jobs: Job[] = [
    () => noteUptime(services, startedAt),
    (signal) => closeIdleSessions(services, startedAt, signal),
    (signal) => runInBatches(store, forgetOldDays(clock.now()), signal),
    (signal) => runInBatches(store, [forgetOldReplays(clock.now())], signal),
    () => erasures.resume(),
    async () => services.serverTasks.wake(),
    (signal) => resumeImports(services, signal),
    forgetRemovedServers(services, gateway),
    async (signal) => uploader?.run(signal),
  ];
  const running = new Map<Job, Promise<unknown>>();
  const stopping = new AbortController();
  let cancel: Cancel;
  const tick = (): void => {
    for (const job of jobs.filter((it) => !running.has(it))) {
      const run = job(stopping.signal)
        .catch(
          (err) =>
            stopping.signal.aborted || log.warn({ err }, "A job failed, and will be retried"),
        )
        .finally(() => running.delete(job));
      running.set(job, run);
    }
    cancel = clock.after(MINUTE - (clock.now() % MINUTE), tick);
  };
  tick();
  return {
    pending: () => [...running.values()],
    async stop() {
      cancel();
      stopping.abort();
      erasures.close();
      await Promise.all(running.values());
    },
  };
}

function forgetRemovedServers({ store, shards, erasures, clock }: App, gateway: Gateway): Job {
  let noted = 0;
  return async () => {
    const { ids, revision } = gateway.membership;
    if (!gateway.isUp) return;
    if (revision !== noted) await store.transact((db) => noteServers(db, shards, ids, clock.now()));
    noted = revision;
    for (const id of await serversRemovedBy(store.db, shards, clock.now() - KEEP_AFTER_REMOVAL))
      await erasures.eraseServer(id);
  };
}
