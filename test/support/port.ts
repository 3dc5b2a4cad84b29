import { once } from "node:events";
import { createServer } from "node:net";

// The system picks ports for other sockets from 32768 up, so it never takes one of these first.
const FIRST_PORT = 10_000;
const PORTS_A_WORKER = 100;

const first = FIRST_PORT + Number(process.env.VITEST_POOL_ID ?? 0) * PORTS_A_WORKER;
// A test process is never given the same port twice.
const untried = Array.from({ length: PORTS_A_WORKER }, (_, index) => first + index);

/** A port that nothing listens on, from a range that no other test worker uses. */
export async function freePort(): Promise<number> {
  const port = untried.shift();
  if (port === undefined)
    throw new Error(`No port is left of the ${PORTS_A_WORKER} from ${first}.`);
  const server = createServer().listen(port, "127.0.0.1");
  try {
    await once(server, "listening");
  } catch {
    return freePort();
  }
  await once(server.close(), "close");
  return port;
}
