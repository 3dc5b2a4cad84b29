import { type Kysely, sql } from "kysely";
import { addDays, findMonday, findSunday } from "../../lib/calendar.ts";
import { shardKey } from "../../lib/shards.ts";
import { buildersFor } from "./builders.ts";

type AnyDb = Kysely<unknown>;

/** In these games the lowest score is best, so a result's `sort` is its score and not the negative. */
const COUNTS_TRIES = ["memory", "concentration"];

/** Makes the league count stars. Weeks that have ended keep their points, and the rest are converted. */
export async function up(db: AnyDb): Promise<void> {
  const { table, index } = buildersFor(db);
  await sql`alter table results add column stars integer`.execute(db);
  await table("league_stars", ["scope", "player", "day", "game"], {
    scope: "text",
    player: "text",
    day: "text",
    game: "text",
    stars: "integer",
  });
  await index("league_stars", ["player", "scope", "day", "game"]);
  await index("league_stars", ["stars", "scope", "day", "player"]);
  await table("league_weeks", ["scope", "monday"], {
    scope: "text",
    monday: "text",
    unit: "text",
    is_closed: "integer",
  });

  await keepEndedWeeks(db);
  await awardRecentStars(db);
  const { rows: sundays } = await sql<{ day: string }>`
    select distinct day from server_days where ends_week = 1 and scored = 0`.execute(db);
  for (const { day } of sundays) await convertWeek(db, findMonday(day));
  await rankDailyTablesByStars(db);
  await dropPoints(db);

  await sql`alter table role_grants add column checked_at bigint not null default 0`.execute(db);
  const { rows: servers } = await sql<{ scope: string }>`
    select scope from server_settings where role is not null`.execute(db);
  for (const { scope } of servers) {
    await sql`insert into server_tasks values (${scope}, 'role', ${shardKey(scope)}, 0, 0, 0)
      on conflict do nothing`.execute(db);
  }
}

async function keepEndedWeeks(db: AnyDb): Promise<void> {
  const { rows } = await sql<{ day: string }>`
    select distinct day from server_days where ends_week = 1 and scored = 1`.execute(db);
  for (const { day } of rows) {
    await sql`insert into league_weeks select scope, ${sql.lit(findMonday(day))}, 'points', 1
      from server_days where day = ${day} and ends_week = 1 and scored = 1`.execute(db);
  }
}

/** Gives stars to the dailies of the latest week, and to any others that a league or a table still holds. */
async function awardRecentStars(db: AnyDb): Promise<void> {
  const { rows: firsts } = await sql<{ day: string | null }>`
    select max(day) as day from daily_counts
    union all select min(day) from server_days where scored = 0
    union all select min(last_day) from period_bests where period like 'daily:%'`.execute(db);
  const [since] = firsts.flatMap(({ day }) => (day ? findMonday(day) : [])).sort();
  if (!since) return;
  const { rows } = await sql<{ day: string; game: string; setup: string }>`
    select day, game, setup from daily_setups where day >= ${since}`.execute(db);
  const cases = rows.map(({ day, game, setup }) => {
    const { two, three } = JSON.parse(setup).marks;
    const sign = COUNTS_TRIES.includes(game) ? 1 : -1;
    return sql`when day = ${sql.lit(day)} and game = ${sql.lit(game)} then case
      when sort <= ${sql.lit(sign * three)} then 3 when sort <= ${sql.lit(sign * two)} then 2 else 1 end`;
  });
  await sql`update results set stars = case when sort is null then 0 ${sql.join(cases, sql` `)} else 1 end
    where day >= ${since}`.execute(db);
}

/** Every finish that has earned points, or is on a table and waiting for them, earns its stars. */
async function convertWeek(db: AnyDb, monday: string): Promise<void> {
  const sunday = findSunday(monday);
  const isOpen = sql`scope in (
    select scope from server_days where day = ${sunday} and ends_week = 1 and scored = 0)`;
  const inWeek = sql`${isOpen} and day between ${monday} and ${sunday}`;
  await sql`insert into league_stars
    select counted.scope, counted.player, counted.day, counted.game, max(results.stars) from (
      select * from (
        select scope, player, day, game from league_points
        union select scope, player, last_day, game from period_bests where period like 'daily:%'
      ) as finishes where ${inWeek}
    ) as counted join results
      on results.player = counted.player and results.day = counted.day and results.game = counted.game
    group by 1, 2, 3, 4`.execute(db);

  await sql`delete from period_bests where game = 'league' and ${isOpen} and (period = ${`week:${monday}`}
    or period between ${`day:${monday}`} and ${`day:${sunday}`})`.execute(db);
  const days = sql`(
    select scope, player, day, sum(case when nth <= 3 then stars else 0 end) as stars, sum(stars) as total
    from (
      select *, row_number() over (partition by scope, player, day order by stars desc) as nth
      from league_stars where ${inWeek}
    ) as games group by scope, player, day
  ) as days`;
  for (let day = monday; day <= sunday; day = addDays(day, 1)) {
    await sql`insert into period_bests
      select scope, 'league', '', ${sql.lit(`day:${day}`)}, player, stars, -stars, 0, ${sql.lit(addDays(day, 1))}
      from ${days} where day = ${day}`.execute(db);
  }
  await sql`insert into period_bests
    select scope, 'league', '', ${sql.lit(`week:${monday}`)}, player, stars, -(stars * 1000 + total), 0, '9999-12-31'
    from (
      select scope, player, sum(case when nth <= 5 then stars else 0 end) as stars, sum(total) as total
      from (
        select *, row_number() over (partition by scope, player order by stars desc) as nth from ${days}
      ) as numbered group by scope, player
    ) as weeks where stars > 0`.execute(db);
  await sql`insert into league_weeks select distinct scope, ${sql.lit(monday)}, 'stars', 0
    from league_stars where ${inWeek} and stars > 0`.execute(db);
}

/** A daily now has one table for all of its variants, in the order of stars and then of score. */
async function rankDailyTablesByStars(db: AnyDb): Promise<void> {
  await sql`update period_bests set variant = '', sort = sort - 1000000 * coalesce((
      select max(stars) from results where results.player = period_bests.player
      and results.day = period_bests.last_day and results.game = period_bests.game), 0)
    where period like 'daily:%'`.execute(db);
}

async function dropPoints(db: AnyDb): Promise<void> {
  await sql`delete from period_bests where game = 'league' and period like 'day:%' and not exists (
    select 1 from league_stars where league_stars.scope = period_bests.scope
    and league_stars.player = period_bests.player and 'day:' || league_stars.day = period)`.execute(
    db,
  );
  await sql`drop table league_points`.execute(db);
  await sql`drop index unscored_days`.execute(db);
  await sql`delete from server_days where played = 0`.execute(db);
  for (const column of ["played", "ends_week", "closed_at", "scored"])
    await db.schema.alterTable("server_days").dropColumn(column).execute();
}
