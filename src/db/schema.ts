import type { Kysely } from "kysely";
import type { Slot } from "../games/game.ts";
import type { Result } from "../games/rules.ts";
import type { ServerTables } from "./server-schema.ts";

// Discord ids are text and times are milliseconds since 1970. A `scope` is where scores count: a
// server's id, or "dm-" and a user's id. A `day` is a date such as 2026-12-25, in the time zone
// of the server.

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
  /** No later than `touched_at`. It is indexed in its place, so that a move updates no index. */
  idle_check_at: number;
  /** When the session is next woken, if its mode has asked for that. */
  wake_at: number | null;
  /** The whole `Session`, as JSON. The other columns are there to be searched. */
  data: string;
}

export interface ResultRow {
  /** The run's id, so that a run holds one score. */
  id: string;
  scope: string;
  game: string;
  variant: string;
  slot: Slot;
  player: string;
  name: string;
  outcome: Result["outcome"] | "drawn";
  score: number;
  /** The score, signed so that lower is better. Null when the result is not ranked. */
  sort: number | null;
  at: number;
  /** Set for a daily challenge. */
  day: string | null;
  picture: string;
  /** From 0 to 3, for a level or a daily. */
  stars: number | null;
}

/** A summary of one player's solo results, so that a ranking never reads the history. */
export interface BestRow {
  scope: string;
  game: string;
  variant: string;
  /** A user's id, or "guest-" and a name's key. */
  player: string;
  name: string;
  best: number | null;
  /** As in a result. Null keeps the row off the tables. */
  sort: number | null;
  /** When the best was set. */
  at: number;
  latest: number | null;
  played: number;
  played_at: number;
}

/** A player's best result in one week, one day or one daily challenge. */
export interface PeriodBestRow {
  scope: string;
  game: string;
  variant: string;
  /** "week:", "day:" or "daily:", and then the period's first day. */
  period: string;
  player: string;
  score: number;
  sort: number;
  at: number;
  /** The row is deleted after this day. */
  last_day: string;
}

/** A deletion that has been asked for and is not yet complete. A part that does not apply is "". */
export interface ErasureRow {
  /** "scores:" and a game's id stands for one member's scores in that game only. */
  kind: "player" | "server" | "scores" | `scores:${string}`;
  scope: string;
  player: string;
  /** Says which process takes it up again after a crash. */
  shard_key: number;
}

/** Triggers write these tables, so nothing else may. */
export const DERIVED_TABLES: readonly string[] = ["score_counts", "result_counts", "daily_counts"];

/** The name that an account goes by in Concentration. */
export interface NameRow {
  scope: string;
  player: string;
  name: string;
  /** The name with case and outer spaces taken out. Unique in its scope. */
  key: string;
  /** Stands for the account in this server's score files. It is random, and outlives a rename. */
  file_key: string;
}

/** A score file between its preview and the end of its import. */
export interface ImportRow {
  /** The id of the command that brought the file. */
  id: string;
  scope: string;
  shard_key: number;
  at: number;
  state: "asked" | "confirmed" | "cancelled";
}

/** A finished game, as one player played it. Each player of a shared board has a row. */
export interface ReplayRow
  extends Pick<
    ResultRow,
    "scope" | "game" | "variant" | "slot" | "day" | "player" | "score" | "at"
  > {
  /** The session's id, or in a match that of the player's seat. */
  id: string;
  run: string;
  /** The player's seat on the recorded board. */
  seat: number;
  /** When it is next considered for deletion. */
  expires_at: number;
  /** The coach's measure, once /stats has asked for it. */
  skill: number | null;
  /** A `Recording`, as JSON. */
  recording: string;
}

export interface SaveRow {
  /** New at every write, so an id stands for one state. */
  id: string;
  player: string;
  game: string;
  kind: "auto" | "named" | "recovered";
  /** Empty unless the player named it. */
  name: string;
  /** Unique for the player and game. A save replaces the one with its key. */
  key: string;
  run: string;
  /** The scope where the run began. */
  home: string;
  /** 1 until the run is played on past this save. */
  ranked: number;
  at: number;
  options: string;
  state: string;
  /** How the game came to this state: a `Recording`, as JSON. */
  recording: string | null;
}

export interface Tables extends ServerTables {
  meta: { key: string; value: string };
  sessions: SessionRow;
  session_players: { session: string; player: string };
  /** Each run of a process. `shards` is the count and then the ids, such as "4:0,1". */
  uptime: { shards: string; started_at: number; alive_at: number };
  /** Each time that the bot was down for long enough to miss a whole date. */
  outages: { began_at: number; ended_at: number };
  results: ResultRow;
  bests: BestRow;
  period_bests: PeriodBestRow;
  /** How many players hold each score of each table, so that a rank never counts players. */
  score_counts: Pick<PeriodBestRow, "scope" | "game" | "variant" | "period" | "sort"> & {
    players: number;
  };
  /** How many dailies and duels each player has finished. */
  result_counts: Pick<ResultRow, "player" | "scope" | "game" | "slot" | "outcome"> & {
    games: number;
  };
  /** The Discord name that a player last had in a server. */
  members: { scope: string; player: string; name: string };
  erasures: ErasureRow;
  names: NameRow;
  imports: ImportRow;
  /** What is left to write of each import. `entries` is a list in JSON. */
  import_batches: { id: string; at: number; entries: string };
  saves: SaveRow;
  replays: ReplayRow;
  /** A player's options. Each is 1 or 0, or null if they have never chosen. */
  preferences: {
    player: string;
    private: number | null;
    plain: number | null;
    narrow: number | null;
    language: string | null;
  };
  /** The post in which a player shared that day's dailies in a channel, and how many it shows. */
  shares: { player: string; day: string; channel: string; message: string | null; results: number };
  /** How each game was dealt on each date: a `DailySetup`, as JSON. */
  daily_setups: { day: string; game: string; setup: string };
  /** A keyed hash of player and game: it outlives the player's data, until the date has ended everywhere. */
  daily_attempts: { day: string; hash: string };
  /** Where a player ran /daily, and so where that day's results show. */
  daily_visits: { day: string; scope: string; player: string };
  /** The servers that the bot is or was a member of. */
  servers: { id: string; shard_key: number; removed_at: number | null };
}

/** The database, or a transaction on it. */
export type Db = Kysely<Tables>;
