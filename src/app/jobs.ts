import type { App } from "../features/app.ts";
import type { Job } from "../features/feature.ts";
import type { Cancel } from "../lib/clock.ts";
import { MINUTE } from "../lib/clock.ts";

export interface Jobs {
  /** The jobs now running. */
  pending(): Promise<unknown>[];
  stop(): Promise<void>;
}

/**
 * Runs each job now, and then as each minute begins, so that one run falls on midnight. A job that
 * is still running misses that minute, and holds up no other.
 */
export function startJobs(jobs: readonly Job[], { clock, log }: App): Jobs {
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
      await Promise.all(running.values());
    },
  };
}
