import { type Expression, type SqlBool, sql } from "kysely";
import type { Session } from "../../engine/session.ts";
import { type Shards, shardKey } from "../../lib/shards.ts";
import { prepared } from "./prepared.ts";
import type { Db, SessionRow } from "./schema.ts";

type Handle = "id" | "key" | "run";

const select = prepared((db, by: Partial<Record<Handle, string>>) =>
  db
    .selectFrom("sessions")
    .select("data")
    .where((row) => row.and(by)),
);
const insert = prepared((db, row: SessionRow) => db.insertInto("sessions").values(row));
const update = prepared(
  (db, { id, from, ...changes }: Partial<SessionRow> & { id: string; from: number }) =>
    db.updateTable("sessions").set(changes).where("id", "=", id).where("version", "=", from),
);
const remove = prepared((db, { id }: { id: string }) =>
  db.deleteFrom("sessions").where("id", "=", id),
);

export async function findSession(db: Db, by: Handle, value: string): Promise<Session | undefined> {
  const [row] = (await select(db, { [by]: value })).rows;
  return row && (JSON.parse(row.data) as Session);
}

export async function insertSession(db: Db, session: Session, now: number): Promise<void> {
  await insert(db, toRow(session, now));
}

/** Stores the version after the stored one. Throws if another process got there first. */
export async function updateSession(db: Db, session: Session, now: number): Promise<void> {
  const { id, version } = session;
  const from = version - 1;
  // An ordinary move leaves the indexed columns alone, and so writes one page.
  const ordinary = session.board.version !== version && !session.ended;
  const { numAffectedRows } = await update(
    db,
    ordinary
      ? { id, from, version, touched_at: now, data: JSON.stringify(session) }
      : { ...toRow(session, now), from },
  );
  if (numAffectedRows !== 1n) throw new Error(`Session ${id} changed elsewhere`);
}

export async function deleteSession(db: Db, id: string): Promise<void> {
  await remove(db, { id });
}

export async function idleSessionIds(db: Db, shards: Shards, since: number): Promise<string[]> {
  const rows = await db
    .selectFrom("sessions")
    .select("id")
    .where("touched_at", "<=", since)
    .where(inShards(shards))
    .execute();
  return rows.map((row) => row.id);
}

export async function liveSessionIdsOf(db: Db, shards: Shards, game: string): Promise<string[]> {
  const rows = await db
    .selectFrom("sessions")
    .select("id")
    .where("game", "=", game)
    .where("run", "is not", null)
    .where(inShards(shards))
    .execute();
  return rows.map((row) => row.id);
}

export function countLiveSessions(
  db: Db,
  shards: Shards,
): Promise<{ game: string; live: number }[]> {
  return db
    .selectFrom("sessions")
    .select((row) => ["game", row.fn.count<number>("run").as("live")])
    .where(inShards(shards))
    .groupBy("game")
    .execute();
}

/** Moves each session's last touch on by `ms`, but not past `now`. */
export async function postponeIdleness(
  db: Db,
  shards: Shards,
  ms: number,
  now: number,
): Promise<void> {
  await db
    .updateTable("sessions")
    .set({
      touched_at: sql`case when touched_at < ${now - ms} then touched_at + ${ms} else ${now} end`,
    })
    .where(inShards(shards))
    .execute();
}

export function inShards({ count, ids }: Shards): Expression<SqlBool> {
  return sql<SqlBool>`shard_key % ${count} in (${sql.join(ids)})`;
}

function toRow(session: Session, now: number): SessionRow {
  const [player, opponent] = session.players;
  return {
    id: session.id,
    game: session.game,
    key: session.ended ? null : (session.key ?? null),
    run: session.ended ? null : session.run,
    scope: session.home,
    shard_key: shardKey(session.board.guildId),
    player: player.id,
    opponent: opponent?.id ?? null,
    version: session.version,
    touched_at: now,
    data: JSON.stringify(session),
  };
}
