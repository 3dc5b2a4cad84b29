import { once } from "node:events";
import { createServer } from "node:net";

// Below 32768, where the system hands out no ports, so no other socket takes one before its use.
const FIRST_PORT = 10_000;
const PORTS_A_WORKER = 100;

const first = FIRST_PORT + Number(process.env.VITEST_POOL_ID ?? 0) * PORTS_A_WORKER;
// Each test file starts afresh, so this is every port that the file has not yet been given.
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
