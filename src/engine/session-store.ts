import { prepared } from "../db/prepared.ts";
import type { Db, SessionRow, Tables } from "../db/schema.ts";
import type { Store } from "../db/store.ts";
import { NotSaved } from "../db/store.ts";
import { shardKey } from "../lib/shards.ts";
import type { Mode } from "./mode.ts";
import type { SessionStore } from "./ports.ts";
import type { Draft, Session } from "./session.ts";
import { parseSession } from "./stored-json.ts";

type Handle = "id" | "key" | "run";

const select = prepared((db, by: Partial<Record<Handle, string>>) =>
  db
    .selectFrom("sessions")
    .select(["id", "data"])
    .where((row) => row.and(by)),
);
const selectHolders = prepared((db, claims: { key?: string; run?: string }) =>
  db
    .selectFrom("sessions")
    .select("id")
    .where((row) => row.or(claims)),
);
const insert = prepared((db, row: SessionRow) => db.insertInto("sessions").values(row));
const insertPlayer = prepared((db, row: Tables["session_players"]) =>
  db.insertInto("session_players").values(row),
);
const update = prepared(
  (db, { id, from, ...changes }: Partial<SessionRow> & { id: string; from: number }) =>
    db.updateTable("sessions").set(changes).where("id", "=", id).where("version", "=", from),
);
const remove = prepared((db, which: { id: string; version?: number }) =>
  db.deleteFrom("sessions").where((row) => row.and(which)),
);
const removePlayers = prepared((db, { id }: { id: string }) =>
  db.deleteFrom("session_players").where("session", "=", id),
);

/** The engine's sessions, in SQLite or PostgreSQL. */
export class SqlSessionStore implements SessionStore {
  constructor(
    private readonly store: Store,
    private readonly modes: readonly Pick<Mode, "id" | "tag" | "schema">[],
  ) {}

  async find(by: Handle, value: string): Promise<Session | undefined> {
    const [row] = (await select(this.store.db, { [by]: value }).catch(notRead)).rows;
    return row && parseSession(row, this.modes);
  }

  async holdersOf({ key, run }: Draft): Promise<string[]> {
    if (key === undefined && run === undefined) return [];
    const { rows } = await selectHolders(this.store.db, { key, run }).catch(notRead);
    return rows.map(({ id }) => id);
  }

  write<T>(statement: (db: Db) => Promise<T>): Promise<T> {
    return this.store.write(statement);
  }

  transact<T>(work: (db: Db) => Promise<T>): Promise<T> {
    return this.store.transact(work);
  }

  async insert(db: Db, session: Session, now: number): Promise<void> {
    await insert(db, this.rowOf(session, now));
    await insertPlayers(db, session);
  }

  async updatePlayers(db: Db, session: Session): Promise<void> {
    await removePlayers(db, { id: session.id });
    await insertPlayers(db, session);
  }

  async update(db: Db, session: Session, now: number): Promise<void> {
    const { id, version } = session;
    const from = version - 1;
    // An ordinary move leaves the indexed columns alone, and so writes one page.
    const isOrdinary = session.board.version !== version && session.result === undefined;
    const changes = isOrdinary
      ? { from, id, version, touched_at: now, data: JSON.stringify(session) }
      : { from, ...this.rowOf(session, now) };
    const { numAffectedRows } = await update(db, changes);
    if (numAffectedRows !== 1n) throw changedElsewhere(id);
  }

  async delete(db: Db, id: string, version?: number): Promise<void> {
    const { numAffectedRows } = await remove(db, { id, version });
    if (version !== undefined && numAffectedRows !== 1n) throw changedElsewhere(id);
    await removePlayers(db, { id });
  }

  private rowOf(session: Session, now: number): SessionRow {
    const isLive = session.result === undefined;
    return {
      id: session.id,
      tag: this.modes.find(({ id }) => id === session.mode)?.tag ?? session.game,
      key: isLive ? (session.key ?? null) : null,
      run: isLive ? session.run : null,
      scope: session.home,
      shard_key: shardKey(session.board.guildId),
      version: session.version,
      touched_at: now,
      idle_check_at: now,
      data: JSON.stringify(session),
    };
  }
}

async function insertPlayers(db: Db, { id: session, players }: Session): Promise<void> {
  for (const { id } of players) await insertPlayer(db, { session, player: id });
}

const changedElsewhere = (id: string): Error => new Error(`Another process changed session ${id}`);

function notRead(cause: unknown): never {
  throw new NotSaved("A session was not read", { cause });
}
