import { SECOND } from "../lib/clock.ts";
import { OperatorError } from "../lib/operator-error.ts";

const SHUTDOWN_LIMIT = 4 * SECOND;

const STOP_REASONS = {
  SIGINT: "It was interrupted (SIGINT), as by Ctrl-C.",
  SIGTERM: "It was asked to stop (SIGTERM).",
  disconnect: "The program that started it has ended.",
};

export function stopOnSignal(stop: (reason: string) => Promise<void>): void {
  let stopping = false;
  for (const [signal, reason] of Object.entries(STOP_REASONS)) {
    process.on(signal, () => {
      if (stopping) return;
      stopping = true;
      // Every move is already stored, so a request that hangs is not worth waiting for.
      setTimeout(() => process.exit(0), SHUTDOWN_LIMIT);
      stop(reason).then(() => process.exit(0), fail);
    });
  }
}

/** Left to itself, a signal would end the process before it had deleted its unfinished files. */
export function exitOnSignal(): void {
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.once(signal, () =>
      fail(new OperatorError(`Interrupted by ${signal}. Nothing was changed.`)),
    );
  }
}

export function fail(error: unknown): never {
  // Only the stack: the other fields of discord.js's errors can hold a token.
  console.error(error instanceof OperatorError ? error.message : (error as Error).stack);
  process.exit(1);
}
