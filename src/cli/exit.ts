import { SECOND } from "../lib/clock.ts";
import { OperatorError } from "../lib/operator-error.ts";

const SHUTDOWN_LIMIT = 4 * SECOND;

export function stopOnSignal(stop: () => Promise<void>): void {
  let stopping = false;
  // "disconnect" comes when the playground that started this bot has died.
  for (const signal of ["SIGINT", "SIGTERM", "disconnect"]) {
    process.on(signal, () => {
      if (stopping) return;
      stopping = true;
      // Every move is already stored, so a request that hangs is not worth waiting for.
      setTimeout(() => process.exit(0), SHUTDOWN_LIMIT);
      stop().then(() => process.exit(0), fail);
    });
  }
}

export function fail(error: unknown): never {
  // Only the stack: the other fields of discord.js's errors can hold a token.
  console.error(error instanceof OperatorError ? error.message : (error as Error).stack);
  process.exit(1);
}
