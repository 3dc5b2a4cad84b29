import { setImmediate as nextTurn } from "node:timers/promises";
import { Kysely, PostgresDialect, type PostgresPoolClient, sql } from "kysely";
import pg from "pg";
import { MINUTE } from "../lib/clock.ts";
import { OperatorError, Unreachable } from "../lib/operator-error.ts";
import { BATCH_ROWS, type Connection, NoAnswer, type Row } from "./connection.ts";
import { peersOver } from "./postgres-peers.ts";
import type { Db, Tables } from "./schema.ts";

/** Any number will do, as long as every release uses the same one. */
const START_LOCK = 7_473_866;
// A lock that was not granted, a deadlock, and two transactions that collided.
const WORTH_RETRYING = ["55P03", "40P01", "40001"];

/** A waiting statement holds a connection that other players need, so the store waits on a timer. */
const LOCK_TIMEOUT_MS = 50;

const FOR_MOVES: pg.PoolConfig = {
  // One stays open, so that a click after a quiet spell does not wait for a login.
  min: 1,
  max: 10,
  // Each of these leaves time for an answer within Discord's 3 s.
  connectionTimeoutMillis: 1500,
  query_timeout: 1500,
};
/** A firewall forgets a silent connection long before the system's first probe, at two hours. */
const KEEP_ALIVE = { keepAlive: true, keepAliveInitialDelayMillis: 1 * MINUTE };
const FOR_ADMINISTRATION: pg.PoolConfig = { max: 3, connectionTimeoutMillis: 10_000 };

/** `setting` is what the operator calls the address, for the message if it does not answer. */
export async function openPostgres(url: string, setting = "DATABASE_URL"): Promise<Connection> {
  const { host, pathname } = new URL(url);
  const name = `PostgreSQL at ${host}${pathname}`;
  const refuse = (error: unknown): never => {
    throw whyNotConnected(error, name, setting);
  };
  const adminDb = await connect(url, FOR_ADMINISTRATION).catch(refuse);
  const db = await connectForMoves(url).catch((error) =>
    adminDb.destroy().then(() => refuse(error)),
  );
  const close = async (): Promise<void> => {
    await Promise.all([db.destroy(), adminDb.destroy()]);
  };
  const exclusively: Connection["exclusively"] = (task) =>
    adminDb.transaction().execute(async (holder) => {
      await sql`select pg_advisory_xact_lock(${START_LOCK})`.execute(holder);
      return task();
    });
  return {
    name,
    db,
    adminDb,
    close,
    // Its own vacuuming and its archive are for the operator to set.
    scrubLog: async () => true,
    vacuum: async () => {},
    betweenBatches: () => nextTurn(),
    // The server answers a commit only once it is on the disk.
    noteWrite: () => {},
    sync: () => undefined,
    checkWritable: () => checkWritable(adminDb, name),
    isLocked: (error) =>
      error instanceof pg.DatabaseError && WORTH_RETRYING.includes(error.code ?? ""),
    exclusively,
    peers: peersOver(adminDb, exclusively),
    snapshot: (read) =>
      adminDb
        .transaction()
        .setIsolationLevel("repeatable read")
        .execute((frozen) => read(frozen, (table) => readRows(frozen, table))),
  };
}

/** A pooler shares its sessions, so behind one the limit on locks is set in each transaction. */
async function connectForMoves(url: string): Promise<Db> {
  try {
    return await connect(url, { ...FOR_MOVES, lock_timeout: LOCK_TIMEOUT_MS });
  } catch (error) {
    if (!refusesStartUpParameters(error)) throw error;
    return connect(url, FOR_MOVES, `begin; set local lock_timeout = ${LOCK_TIMEOUT_MS}`);
  }
}

/** Resolves once the pool has answered a query. `begin` is the statement that opens a transaction. */
async function connect(
  connectionString: string,
  limits: pg.PoolConfig,
  begin = "begin",
): Promise<Db> {
  // Times and counts are bigints, which pg would hand over as text. None comes near 2^53.
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({ connectionString, types, ...KEEP_ALIVE, ...limits });
  // Unheard, a lost connection would end the process. The query that needed it reports the fault.
  pool.on("error", () => {});
  pool.on("connect", (client) => client.on("error", () => {}));
  const guardedPool = {
    connect: async () => guarded(await pool.connect(), begin),
    end: () => pool.end(),
  };
  const db = new Kysely<Tables>({ dialect: new PostgresDialect({ pool: guardedPool }) });
  try {
    await sql`select 1`.execute(db);
    return db;
  } catch (error) {
    await db.destroy();
    throw error;
  }
}

/**
 * Throws a connection away once a query on it goes unanswered. That query may still run: were it a
 * `begin`, every later move on the connection would be answered and never committed.
 */
function guarded(client: pg.PoolClient, begin: string): PostgresPoolClient {
  let lost: NoAnswer | undefined;
  const query = async (text: string, values: unknown[]): Promise<pg.QueryResult> => {
    if (lost) throw lost;
    try {
      return await client.query(text === "begin" ? begin : text, values);
    } catch (cause) {
      if (cause instanceof pg.DatabaseError) throw cause;
      lost = new NoAnswer((cause as Error).message, { cause });
      throw lost;
    }
  };
  // Kysely's type also has an overload for cursors, which no query here uses.
  return { query, release: () => client.release(lost) } as unknown as PostgresPoolClient;
}

async function checkWritable(db: Db, name: string): Promise<void> {
  const facts = sql<{ encoding: string; frozen: string; permitted: boolean | null }>`select
    current_setting('server_encoding') as encoding,
    current_setting('transaction_read_only') as frozen,
    has_schema_privilege(current_schema(), 'create') as permitted`;
  const { encoding, frozen, permitted } = (await facts.execute(db)).rows[0] ?? {};
  const cure = "Make one with: createdb --owner USER --encoding UTF8 --template template0 NAME";
  if (frozen === "on") throw new OperatorError(`${name} is read-only. Use the primary server.`);
  if (encoding !== "UTF8") throw new OperatorError(`${name} is in ${encoding}, not UTF8. ${cure}`);
  if (!permitted) throw new OperatorError(`${name} does not let this user create tables. ${cure}`);
}

async function* readRows(db: Db, table: string): AsyncIterable<Row[]> {
  await sql`declare whole cursor for select * from ${sql.table(table)}`.execute(db);
  for (;;) {
    const { rows } = await sql<Row>`fetch ${sql.lit(BATCH_ROWS)} from whole`.execute(db);
    if (rows.length === 0) break;
    yield rows;
  }
  await sql`close whole`.execute(db);
}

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
