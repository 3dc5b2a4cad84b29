import pg from "pg";
import { OperatorError, Unreachable } from "../lib/operator-error.ts";
import { NoAnswer } from "./connection.ts";

const NETWORK_CODES = /^(ECONN|EHOST|ENET|ETIMEDOUT|ENOTFOUND|EAI_AGAIN|EPIPE|EADDRNOTAVAIL)/;
/** The server is starting, is stopping or has no connection to spare. */
const NOT_NOW_CODES = /^(57P0[123]|53300|0800\d)$/;
/** The driver's time-outs have no code, and PgBouncer gives one code for everything. */
const NOT_NOW_WORDS = /timeout|terminated|try again|login has been failing|no more connections/i;

export function refusesStartUpParameters(error: unknown): boolean {
  return (
    error instanceof pg.DatabaseError && /start-?up parameter|lock_timeout/i.test(error.message)
  );
}

/** Words a failure to connect, and tells one that may pass from one that needs the operator. */
export function whyNotConnected(error: unknown, name: string, setting: string): OperatorError {
  const { message, code = "", syscall } = error as NodeJS.ErrnoException;
  const cause = message || code;
  if (/certificate/i.test(message) && !(error instanceof pg.DatabaseError)) {
    return new OperatorError(
      `${name} has a certificate that is not trusted (${cause}). Download your provider's CA ` +
        `certificate, and end ${setting} with ?sslmode=verify-full&sslrootcert=/path/to/ca.pem`,
    );
  }
  const mayPass =
    error instanceof NoAnswer ||
    syscall === "connect" ||
    NETWORK_CODES.test(code) ||
    NOT_NOW_CODES.test(code) ||
    NOT_NOW_WORDS.test(message);
  return mayPass
    ? new Unreachable(`${name} cannot be reached (${cause}). Check it and ${setting}.`)
    : new OperatorError(`${name} let no one in (${cause}). Check it and ${setting}.`);
}
