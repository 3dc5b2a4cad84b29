import { type Kysely, sql } from "kysely";
import { startOfDay, startOfWeek, toDay } from "../../lib/calendar.ts";
import { DAY } from "../../lib/clock.ts";
import { buildersFor } from "./builders.ts";
import { keepCount } from "./counting-triggers.ts";

type AnyDb = Kysely<unknown>;

/** Adds the summaries and indexes that keep every query as small as its answer. */
export async function up(db: AnyDb): Promise<void> {
  // Format 1 ranked a score of nothing.
  await sql`update results set sort = null where sort = 0`.execute(db);
  await sql`update bests set sort = null, best = null where sort = 0`.execute(db);
  await addMembers(db);
  await addPeriodBests(db);
  await addCounts(db);
  await addIndexes(db);
  const { table } = buildersFor(db);
  await table("erasures", ["kind", "scope", "player"], {
    kind: "text",
    scope: "text",
    player: "text",
    shard_key: "bigint",
  });
}

async function addMembers(db: AnyDb): Promise<void> {
  const { table, index } = buildersFor(db);
  await table("members", ["scope", "player"], { scope: "text", player: "text", name: "text" });
  await index("members", ["player"]);
  // Solo Concentration is left out, because its results hold a typed name.
  await sql`insert into members select scope, player, name from (
      select scope, player, name, row_number() over (partition by scope, player order by at desc) as nth
      from (
        select scope, player, name, played_at as at from bests where game <> 'concentration'
        union all
        select daily_visits.scope, results.player, name, case when results.scope = daily_visits.scope then at else 0 end
        from daily_visits join results on results.player = daily_visits.player and results.day = daily_visits.day
      ) as seen where scope not like 'dm-%'
    ) as numbered where nth = 1`.execute(db);
}

async function addPeriodBests(db: AnyDb): Promise<void> {
  const { table, index } = buildersFor(db);
  await table("period_bests", ["player", "scope", "period", "game", "variant"], {
    scope: "text",
    game: "text",
    variant: "text",
    period: "text",
    player: "text",
    score: "integer",
    sort: "integer",
    at: "bigint",
    last_day: "text",
  });
  await index("period_bests", ["scope", "game", "variant", "period", "sort", "at", "player"]);
  await index("period_bests", ["last_day"]);

  // No period after that of the latest result can hold anything.
  const latest =
    (await sql<{ at: number | null }>`select max(at) as at from results`.execute(db)).rows[0]?.at ??
    0;
  for (const [kind, start, days] of [
    ["week", startOfWeek(latest), 7],
    ["day", startOfDay(latest), 1],
  ] as const) {
    await sql`insert into period_bests
      select scope, game, variant, ${sql.lit(`${kind}:${toDay(start)}`)}, player, score, sort, at, ${sql.lit(toDay(start + (days - 1) * DAY))}
      from (
        select *, row_number() over (partition by scope, game, variant, player order by sort, at) as nth
        from results where slot = 'solo' and sort is not null and at >= ${start} and scope not like 'dm-%'
      ) as numbered where nth = 1`.execute(db);
  }
  await sql`insert into period_bests
    select daily_visits.scope, game, variant, 'daily:' || results.day, results.player, score, sort, at, results.day
    from daily_visits join results on results.player = daily_visits.player and results.day = daily_visits.day
    where sort is not null and (cleared_at is null or cleared_at < at)`.execute(db);
  await db.schema.alterTable("daily_visits").dropColumn("cleared_at").execute();
}

async function addCounts(db: AnyDb): Promise<void> {
  const { table } = buildersFor(db);
  await table("score_counts", ["scope", "game", "variant", "period", "sort"], {
    scope: "text",
    game: "text",
    variant: "text",
    period: "text",
    sort: "integer",
    players: "integer",
  });
  for (const [source, period] of [
    ["bests", "'all'"],
    ["period_bests", "ROW.period"],
  ] as const) {
    await keepCount(db, {
      source,
      target: "score_counts",
      total: "players",
      keys: {
        scope: "ROW.scope",
        game: "ROW.game",
        variant: "ROW.variant",
        period,
        sort: "ROW.sort",
      },
      condition: "ROW.sort is not null",
      watched: ["scope", "sort"],
    });
  }

  const keys = ["player", "scope", "game", "slot", "outcome"];
  await table("result_counts", keys, {
    player: "text",
    scope: "text",
    game: "text",
    slot: "text",
    outcome: "text",
    games: "integer",
  });
  await keepCount(db, {
    source: "results",
    target: "result_counts",
    total: "games",
    keys: Object.fromEntries(keys.map((key) => [key, `ROW.${key}`])),
    condition: "ROW.slot <> 'solo'",
    watched: ["scope", "outcome"],
  });
}

async function addIndexes(db: AnyDb): Promise<void> {
  const { index } = buildersFor(db);
  await sql`drop index results_by_scope_game_variant_at`.execute(db);
  await sql`drop index results_by_player_day`.execute(db);
  await index("results", ["scope", "player", "game", "variant", "slot", "at"]);
  await index("results", ["player", "game", "variant", "slot", "at"]);
  await sql`create index dailies_by_day on results (player, day) where day is not null`.execute(db);
  await sql`create index dailies_by_sort on results (player, game, variant, sort) where day is not null`.execute(
    db,
  );

  await sql`alter table sessions add column idle_check_at bigint not null default 0`.execute(db);
  await sql`update sessions set idle_check_at = touched_at`.execute(db);
  await index("sessions", ["idle_check_at"]);
  await index("sessions", ["scope", "key"]);
  await index("sessions", ["shard_key"]);
  await sql`create index live_sessions_by_tag on sessions (tag, shard_key) where run is not null`.execute(
    db,
  );
  await index("names", ["player"]);
  await index("saves", ["home", "player"]);
  await index("daily_visits", ["player", "day", "scope"]);
  await index("daily_visits", ["scope", "player"]);
  await index("servers", ["removed_at"]);
}
