import { setTimeout as delay } from "node:timers/promises";
import { sql } from "kysely";
import { SECOND } from "../lib/clock.ts";
import { OperatorError } from "../lib/operator-error.ts";
import { type Shards, sharedShard } from "../lib/shards.ts";
import type { Connection, Peers, ShardClaim } from "./connection.ts";
import type { Db } from "./schema.ts";

const RENEW_INTERVAL = 10 * SECOND;
/** PostgreSQL drops a claim that has not been renewed for this long, as after a power cut. */
const EXPIRY = 60 * SECOND;
/** A claim that is in the way for longer than this cannot be this process's own earlier one. */
const MAX_REFUSED_RENEWALS = (1.5 * EXPIRY) / RENEW_INTERVAL;
/** A lock's number is the shard count times this, plus the shard's id. */
const ID_RANGE = 2 ** 15;

/** Bots in different schemas of one database have nothing to do with each other. */
const OWN_SCHEMA = sql`(select oid from pg_namespace where nspname = current_schema())`;

type Exclusively = Connection["exclusively"];

export function peersOver(db: Db, exclusively: Exclusively): Peers {
  return {
    claimShards: (shards) => claimShards(db, exclusively, shards),
    listClaimedShards: async () =>
      (await listLocks(db)).map((lock) => lock % ID_RANGE).sort((a, b) => a - b),
    reserveTurn: (name, gapMs) => reserveTurn(db, name, gapMs),
  };
}

/**
 * The claim is a lock in a transaction that stays open. It ends at once when the process is killed,
 * and unlike a session's lock it works through a pooler. The transaction writes nothing and keeps
 * no snapshot, so it does not hold up vacuuming.
 */
async function claimShards(db: Db, exclusively: Exclusively, shards: Shards): Promise<ShardClaim> {
  const releasing = new AbortController();
  const { signal } = releasing;
  const pause = (): Promise<unknown> =>
    delay(RENEW_INTERVAL, 0, { signal, ref: false }).catch(() => {});
  const hold = (onHeld: () => void): Promise<void> =>
    db
      .transaction()
      .setIsolationLevel("read committed")
      .execute(async (holder) => {
        await exclusively(() => lockShards(holder, shards));
        onHeld();
        while (!signal.aborted) await pause().then(() => sql`select 1`.execute(holder));
      });

  /** After a lost connection. It resolves with a refusal if another process has taken over. */
  const regain = async (): Promise<OperatorError | undefined> => {
    let refusals = 0;
    while (!signal.aborted) {
      const fault: unknown = await hold(() => (refusals = 0)).catch((error) => error);
      if (fault instanceof OperatorError && ++refusals > MAX_REFUSED_RENEWALS) return fault;
      await pause();
    }
    return undefined;
  };

  let first!: Promise<void>;
  await new Promise<void>((resolve, reject) => {
    first = hold(resolve);
    first.catch(reject);
  });
  const ended = first.then(() => undefined, regain);
  return {
    lost: new Promise((resolve) => void ended.then((refusal) => refusal && resolve(refusal))),
    async release() {
      releasing.abort();
      await ended;
    },
  };
}

async function listLocks(db: Db): Promise<number[]> {
  const { rows } = await sql<{ lock: number }>`select objid::bigint as lock from pg_locks
    where locktype = 'advisory' and objsubid = 2 and classid = ${OWN_SCHEMA}
    and database = (select oid from pg_database where datname = current_database())`.execute(db);
  return rows.map(({ lock }) => lock);
}

async function lockShards(holder: Db, shards: Shards): Promise<void> {
  for (const lock of await listLocks(holder)) {
    const count = Math.floor(lock / ID_RANGE);
    const id = sharedShard(shards, count, lock % ID_RANGE);
    if (id === undefined) continue;
    const cure =
      count === shards.count
        ? "Stop it first, or give this one other SHARD_IDS."
        : `It has a SHARD_COUNT of ${count}. To change that, stop every process first.`;
    throw new OperatorError(
      `A running Tiletone already serves shard ${id} of ${shards.count}. ${cure}`,
    );
  }
  const locks = shards.ids.map((id) => shards.count * ID_RANGE + id);
  await sql`select pg_advisory_xact_lock(${OWN_SCHEMA}::int, lock)
    from unnest(${locks}::int[]) as lock`.execute(holder);
  await sql`set local idle_in_transaction_session_timeout = ${sql.lit(EXPIRY)}`.execute(holder);
}

/** By the database's clock, which is the only one that all the processes share. */
async function reserveTurn(db: Db, name: string, gapMs: number): Promise<number> {
  const now = sql`(extract(epoch from clock_timestamp()) * 1000)::bigint`;
  const { rows } = await sql<{ wait: number }>`
    insert into meta (key, value) values (${name}, ${now}::text)
    on conflict (key) do update set value = greatest(meta.value::bigint + ${gapMs}, ${now})::text
    returning value::bigint - ${now} as wait`.execute(db);
  return Math.max(0, rows[0]?.wait ?? 0);
}
