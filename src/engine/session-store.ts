import * as z from "zod";
import { inShards } from "../db/batches.ts";
import { prepared } from "../db/prepared.ts";
import type { Db, Tables } from "../db/schema.ts";
import { NotSaved, type Store } from "../db/store.ts";
import { type Shards, shardKey } from "../lib/shards.ts";
import type { Mode } from "./mode.ts";
import { type SessionStore, UnreadableSession } from "./ports.ts";
import type { Recording } from "./recording.ts";
import type { Draft, Session } from "./session.ts";

export interface SessionRow {
  id: string;
  /** The game's id, or "duel" for a match. */
  tag: string;
  /** Unique, so that a player has one such session. Null once it has ended, and for a race's boards. */
  key: string | null;
  /** Unique, so that a saved run is live in one place. Null once it has ended. */
  run: string | null;
  scope: string;
  /** The server's id shifted as in Discord's shard formula; 0 outside servers. */
  shard_key: number;
  version: number;
  touched_at: number;
  /** The idle scan uses an index on this column. `touched_at` has none, because every move changes it. */
  idle_check_at: number;
  /** When the session is next woken, if its mode has asked for that. */
  wake_at: number | null;
  /** The whole `Session`, as JSON. The other columns are there to be searched. */
  data: string;
}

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
const setWake = prepared((db, { id, at }: { id: string; at: number | null }) =>
  db.updateTable("sessions").set({ wake_at: at }).where("id", "=", id),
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

  async listHolders({ key, run }: Draft): Promise<string[]> {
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

  async insert(db: Db, session: Session, now: number, wakeAt?: number | null): Promise<void> {
    await insert(db, { ...this.toRow(session, now), wake_at: wakeAt ?? null });
    await insertPlayers(db, session);
  }

  async updatePlayers(db: Db, session: Session): Promise<void> {
    await removePlayers(db, { id: session.id });
    await insertPlayers(db, session);
  }

  async update(db: Db, session: Session, now: number, wakeAt?: number | null): Promise<void> {
    const { id, version } = session;
    const from = version - 1;
    // An ordinary move leaves the indexed columns alone, and so writes one page.
    const isOrdinary = session.board.version !== version && session.result === undefined;
    const changes = isOrdinary
      ? { from, id, version, touched_at: now, wake_at: wakeAt, data: JSON.stringify(session) }
      : { from, wake_at: wakeAt, ...this.toRow(session, now) };
    const { numAffectedRows } = await update(db, changes);
    if (numAffectedRows !== 1n) throw changedElsewhere(id);
  }

  async setWake(db: Db, id: string, at: number | null): Promise<void> {
    await setWake(db, { id, at });
  }

  async listWakes(shards: Shards, until: number): Promise<string[]> {
    const rows = await this.store.db
      .selectFrom("sessions")
      .select("id")
      .where("wake_at", "<=", until)
      .where(inShards(shards))
      .execute();
    return rows.map(({ id }) => id);
  }

  async delete(db: Db, id: string, version?: number): Promise<void> {
    const { numAffectedRows } = await remove(db, { id, version });
    if (version !== undefined && numAffectedRows !== 1n) throw changedElsewhere(id);
    await removePlayers(db, { id });
  }

  private toRow(session: Session, now: number): Omit<SessionRow, "wake_at"> {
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

declare module "../db/schema.ts" {
  interface Tables {
    sessions: SessionRow;
    session_players: { session: string; player: string };
  }
}

export const OPTIONS = z.record(z.string(), z.string());
const PLAYER = z.object({ id: z.string(), name: z.string() });

const RECORDING = z.object({
  rules: z.number(),
  start: z.unknown(),
  events: z.string(),
  at: z.number(),
});

const SESSION = z.object({
  id: z.string(),
  game: z.string(),
  mode: z.string(),
  key: z.string().optional(),
  run: z.string(),
  players: z.tuple([PLAYER], PLAYER),
  options: OPTIONS,
  look: z
    .object({
      plain: z.boolean().optional(),
      narrow: z.boolean().optional(),
      locale: z.string().optional(),
    })
    .optional(),
  home: z.string(),
  recording: RECORDING.optional(),
  board: z.object({
    guildId: z.string().nullable(),
    channelId: z.string(),
    messageId: z.string().optional(),
    private: z.boolean(),
    version: z.number(),
  }),
  version: z.number(),
  recent: z.array(z.string()),
  timeoutMs: z.number().optional(),
});

export type ModeSchemas = readonly Pick<Mode, "id" | "schema">[];

export function parseSession(
  { id, data }: { id: string; data: string },
  modes: ModeSchemas,
): Session {
  try {
    const json: unknown = JSON.parse(data);
    const common = SESSION.parse(json);
    const mode = modes.find((it) => it.id === common.mode);
    if (!mode) throw new Error(`This release has no mode called ${common.mode}`);
    return Object.assign(common, mode.schema.parse(json));
  } catch (error) {
    throw new UnreadableSession(id, error);
  }
}

export const parseRecording = (json: string): Recording => RECORDING.parse(JSON.parse(json));
