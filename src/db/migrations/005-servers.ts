import type { Kysely } from "kysely";
import { sql } from "kysely";
import { findSunday } from "../../lib/calendar.ts";
import { shardKey } from "../../lib/shards.ts";
import { buildersFor } from "./builders.ts";
import { keepCount } from "./counting-triggers.ts";

type AnyDb = Kysely<unknown>;

/** Adds each server's settings, days, league, posts and blocked members. */
export async function up(db: AnyDb): Promise<void> {
  await addSettings(db);
  await addTasks(db);
  await addPlayersDays(db);
  await addLeague(db);
  await openLatestDays(db);
}

async function addSettings(db: AnyDb): Promise<void> {
  const { table, index } = buildersFor(db);
  await table("server_settings", ["scope"], {
    scope: "text",
    zone: "text",
    channel: "text?",
    hour: "integer",
    role: "text?",
    private_boards: "integer",
    discord_names: "integer",
    post_fault: "text?",
    role_fault: "text?",
  });
  await table("blocks", ["scope", "player"], { scope: "text", player: "text" });
  await index("blocks", ["player"]);
}

async function addTasks(db: AnyDb): Promise<void> {
  const { table, index } = buildersFor(db);
  await table("server_tasks", ["scope", "task"], {
    scope: "text",
    task: "text",
    shard_key: "bigint",
    due_at: "bigint",
    held_until: "bigint",
    version: "integer",
  });
  await index("server_tasks", ["task", "due_at"]);
  await table("posts", ["scope", "kind", "day", "channel"], {
    scope: "text",
    kind: "text",
    day: "text",
    channel: "text",
    state: "text",
    message: "text?",
    at: "bigint",
    digest: "text?",
  });
  await table("role_grants", ["scope", "role", "player"], {
    scope: "text",
    role: "text",
    player: "text",
    state: "text",
  });
  await index("role_grants", ["player"]);
  await table("request_budgets", ["name"], { name: "text", free_at: "bigint" });
}

async function addPlayersDays(db: AnyDb): Promise<void> {
  const { table, index } = buildersFor(db);
  await table("skipped_days", ["scope", "day"], { scope: "text", day: "text" });
  await table("daily_homes", ["player"], { player: "text", scope: "text", day: "text" });
  await index("daily_homes", ["scope"]);
  await sql`insert into daily_homes select player, scope, day from (
      select player, scope, day, row_number() over (partition by player order by at desc) as nth
      from results where day is not null and scope not like 'dm-%'
    ) as numbered where nth = 1`.execute(db);

  await table("daily_counts", ["day", "game", "sort"], {
    day: "text",
    game: "text",
    sort: "integer",
    players: "integer",
  });
  await keepCount(db, {
    name: "dailies",
    source: "results",
    target: "daily_counts",
    total: "players",
    // A result with nothing to rank is behind every other.
    keys: { day: "ROW.day", game: "ROW.game", sort: "coalesce(ROW.sort, 2147483647)" },
    condition: "ROW.day is not null",
    watched: ["sort"],
  });
}

async function addLeague(db: AnyDb): Promise<void> {
  const { table, index } = buildersFor(db);
  await table("league_points", ["scope", "player", "day", "game"], {
    scope: "text",
    player: "text",
    day: "text",
    game: "text",
    points: "integer",
  });
  await index("league_points", ["player", "scope", "day", "game"]);
  await table("server_days", ["scope", "day"], {
    scope: "text",
    day: "text",
    played: "integer",
    ends_week: "integer",
    closed_at: "bigint?",
    scored: "integer",
  });
  await sql`create index unscored_days on server_days (day) where scored = 0`.execute(db);
  // Earlier days earn no points, but they count towards a server's streak.
  await sql`insert into server_days select scope, day, 1, 0, max(at), 1 from results
    where day is not null and scope not like 'dm-%' group by scope, day`.execute(db);
}

/** The league begins with the daily tables that are still kept. */
async function openLatestDays(db: AnyDb): Promise<void> {
  const { rows } = await sql<{ scope: string; day: string }>`
    select distinct scope, last_day as day from period_bests where period like 'daily:%'`.execute(
    db,
  );
  for (const { scope, day } of rows) {
    await sql`insert into server_days values (${scope}, ${day}, 1, 0, null, 0)
      on conflict (scope, day) do update set played = 1, closed_at = null, scored = 0`.execute(db);
    await sql`insert into server_days values (${scope}, ${findSunday(day)}, 0, 1, null, 0)
      on conflict (scope, day) do update set ends_week = 1`.execute(db);
    await sql`insert into server_tasks values (${scope}, 'close', ${shardKey(scope)}, 0, 0, 0)
      on conflict do nothing`.execute(db);
  }
}
