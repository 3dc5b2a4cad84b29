// The tables behind a server's own day, its league, its posts and its moderation. A flag is 0 or 1.

/** Why the posts have stopped. */
export type PostFault = "noBot" | "channelGone" | "permission" | "refused";

/** Why the champion's role is not being moved. */
export type RoleFault =
  "noBot" | "roleGone" | "permission" | "aboveBot" | "powers" | "twoFactor" | "refused";

/** What a server's managers chose in /setup. A server that never ran it has no row. */
export interface SettingsRow {
  scope: string;
  /** A name from the IANA database, such as "America/Sao_Paulo". */
  zone: string;
  /** Null to follow the language that the server has in Discord. */
  language: string | null;
  /** That of the manager who picked the channel. Posts take it where the server has no language. */
  manager_language: string | null;
  channel: string | null;
  /** The hour of the daily post, on the server's clocks. */
  hour: number;
  role: string | null;
  private_boards: number;
  /** Concentration shows Discord names in place of typed ones. */
  discord_names: number;
  post_fault: PostFault | null;
  role_fault: RoleFault | null;
}

/** A week in which anyone earned a star in a server. */
export interface LeagueWeekRow {
  scope: string;
  monday: string;
  /** A week that ended before the league counted stars keeps its points. */
  unit: "stars" | "points";
  /** Its champion has been named, so later finishes do not count. */
  is_closed: number;
}

/** A message that the bot means to post, or has posted. It is written before the request is made. */
export interface PostRow {
  scope: string;
  kind: "day" | "week";
  /** The date, or the Monday of the week. */
  day: string;
  channel: string;
  /** A post that is "sending" may or may not have arrived. With "skipped", that stays unknown. */
  state: "wanted" | "sending" | "posted" | "skipped" | "deleted";
  message: string | null;
  /** When it was first sent, and once it is posted, when it was last changed. */
  at: number;
  /** A hash of what it shows, so that an edit which changes nothing is not sent. */
  digest: string | null;
}

/** What the bot has done about one champion's role. */
export interface RoleGrantRow {
  scope: string;
  role: string;
  player: string;
  /** With "had", the member held the role already. With "left", they are no longer in the server. */
  state: "giving" | "given" | "had" | "left";
  /** When Discord last confirmed that state. */
  checked_at: number;
}

/** Work that the bot owes a server. Asking again for the same work changes the one row. */
export interface ServerTaskRow {
  scope: string;
  task: "post" | "role" | "close" | "edit";
  shard_key: number;
  due_at: number;
  /** A process is doing it. If that process dies, another may take over at this time. */
  held_until: number;
  /** Goes up each time that it is asked for, so that a request made during the work is not lost. */
  version: number;
}

export interface ServerTables {
  server_settings: SettingsRow;
  /** The dates on which anyone finished a daily, which make the server's streak. */
  server_days: { scope: string; day: string };
  server_tasks: ServerTaskRow;
  posts: PostRow;
  role_grants: RoleGrantRow;
  /** What each daily earned in a server. The totals of days and weeks are in `period_bests`. */
  league_stars: { scope: string; player: string; day: string; game: string; stars: number };
  league_weeks: LeagueWeekRow;
  /** The server where a player last played a daily, and its date then. */
  daily_homes: { player: string; scope: string; day: string };
  /** Dates that a change of time zone cut short, for a server or in a player's DM scope. */
  skipped_days: { scope: string; day: string };
  /** How many players on this bot made each score in each daily. */
  daily_counts: { day: string; game: string; sort: number; players: number };
  /** Once a blocked member deletes their data, `player` is a keyed hash of their id. */
  blocks: { scope: string; player: string };
  /** The time from which the next request of a budget may be sent, by any process. */
  request_budgets: { name: string; free_at: number };
}
