export const DEFAULT_TIMEOUT_MS = 10_000;

export interface Wait<Found> {
  find(): Found | undefined;
  /**
   * Calls `changed` whenever `find` may have a new answer. Returns a function that stops watching.
   */
  watch(changed: () => void): () => void;
  describeFailure(): string;
  /** Real time, so that a wait fails with a reason even when the clock stands still. */
  timeoutMs: number;
}

export function waitFor<Found>(wait: Wait<Found>): Promise<Found> {
  const already = wait.find();
  if (already !== undefined) return Promise.resolve(already);
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      stop();
      reject(new Error(wait.describeFailure()));
    }, wait.timeoutMs).unref();
    const stop = wait.watch(() => {
      const found = wait.find();
      if (found === undefined) return;
      clearTimeout(timer);
      stop();
      resolve(found);
    });
  });
}
