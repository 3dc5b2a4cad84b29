import { prepared } from "../../db/prepared.ts";
import type { Db, Tables } from "../../db/schema.ts";
import { addDays, dayIn, daysUpTo, timeIn, UTC } from "../../lib/calendar.ts";
import { DAY } from "../../lib/clock.ts";
import { dmScope } from "../../lib/shards.ts";
import { listOutages } from "../boards/idle.ts";
import { readSettings } from "../settings/server-settings.ts";
import { defineTable } from "../table-spec.ts";

type Home = Tables["daily_homes"];

const selectHome = prepared((db, { player }: { player: string }) =>
  db.selectFrom("daily_homes").selectAll().where("player", "=", player),
);
const upsertHome = prepared((db, home: Home) =>
  db
    .insertInto("daily_homes")
    .values(home)
    .onConflict((conflict) =>
      conflict.column("player").doUpdateSet({ scope: home.scope, day: home.day }),
    ),
);
const selectSkipped = prepared((db, { scope }: { scope: string }) =>
  db.selectFrom("skipped_days").select("day").where("scope", "=", scope),
);

async function findHome(db: Db, player: string): Promise<Home | undefined> {
  return (await selectHome(db, { player })).rows[0];
}

/** The time zone of the server where the player last played a daily. */
export async function homeZone(db: Db, player: string): Promise<string> {
  return readZone(db, await findHome(db, player));
}

/**
 * The player has begun a daily in this server. A date that their last server had not finished, and
 * that this one has left behind, is skipped. Run it in a transaction.
 */
export async function moveHome(db: Db, home: Home, now: number): Promise<void> {
  const { player, day } = home;
  const old = await findHome(db, player);
  const leftBehind = daysUpTo(dayIn(await readZone(db, old), now), day);
  await addSkippedDays(db, dmScope(player), [...(await skippedAtHome(db, old)), ...leftBehind]);
  await upsertHome(db, home);
}

export async function addSkippedDays(
  db: Db,
  scope: string,
  days: readonly string[],
): Promise<void> {
  if (days.length === 0) return;
  await db
    .insertInto("skipped_days")
    .values(days.map((day) => ({ scope, day })))
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/** The days in a row on which the player finished a daily, in any server. */
export async function dailyStreak(db: Db, player: string, now: number): Promise<Streak> {
  const { zone, ...history } = await readHistory(db, player);
  return countStreak({ ...history, today: dayIn(zone, now) });
}

/** The length that the player's streak had when that date ended. */
export async function countStreakUpTo(db: Db, player: string, day: string): Promise<number> {
  const { played, skipped } = await readHistory(db, player);
  return countStreak({ played: played.filter((it) => it <= day), skipped, today: day }).days;
}

async function readHistory(
  db: Db,
  player: string,
): Promise<Omit<History, "today"> & { zone: string }> {
  const home = await findHome(db, player);
  const zone = await readZone(db, home);
  const played = await db
    .selectFrom("results")
    .select("day")
    .distinct()
    .where("player", "=", player)
    .where("day", "is not", null)
    .orderBy("day")
    .$narrowType<{ day: string }>()
    .execute();
  const skipped = [
    ...(await skippedIn(db, dmScope(player))),
    ...(await skippedAtHome(db, home)),
    ...(await listDaysDown(db, zone)),
  ];
  return { played: played.map(({ day }) => day), skipped, zone };
}

/** The days in a row, up to `today`, on which anyone finished a daily there. A server earns no freezes. */
export async function serverStreak(db: Db, scope: string, today: string): Promise<Streak> {
  const played = await db
    .selectFrom("server_days")
    .select("day")
    .where("scope", "=", scope)
    .where("day", "<=", today)
    .orderBy("day")
    .execute();
  const { zone } = await readSettings(db, scope);
  const skipped = [...(await skippedIn(db, scope)), ...(await listDaysDown(db, zone))];
  return countStreak({ played: played.map(({ day }) => day), skipped, today }, 0);
}

/** The dates of a time zone that began and ended while the bot was down. */
async function listDaysDown(db: Db, zone: string): Promise<string[]> {
  return (await listOutages(db)).flatMap(({ began_at, ended_at }) =>
    daysUpTo(addDays(dayIn(zone, began_at), 1), dayIn(zone, ended_at)),
  );
}

async function readZone(db: Db, home: Home | undefined): Promise<string> {
  return home ? (await readSettings(db, home.scope)).zone : UTC;
}

/** What a change of the server's zone has skipped since the player last played there. */
async function skippedAtHome(db: Db, home: Home | undefined): Promise<string[]> {
  return home ? (await skippedIn(db, home.scope)).filter((day) => day >= home.day) : [];
}

async function skippedIn(db: Db, scope: string): Promise<string[]> {
  const { rows } = await selectSkipped(db, { scope });
  return rows.map(({ day }) => day);
}

export const DAYS_A_FREEZE = 7;
export const MAX_FREEZES = 2;

export interface Streak {
  days: number;
  /** The longest that it has ever been. */
  best: number;
  /** Each will cover one missed day. */
  freezes: number;
}

export interface History {
  /** The dates that were played, each once and the oldest first. */
  played: readonly string[];
  /** The dates that a change of time zone or an outage took away. They add nothing and break nothing. */
  skipped: readonly string[];
  /** It has not been missed yet. */
  today: string;
}

/** It is worked out from the dates alone, so the order in which games end cannot matter. */
export function countStreak({ played, skipped, today }: History, maxFreezes = MAX_FREEZES): Streak {
  const excused = new Set(skipped.map(dayNumber));
  let [days, best, freezes, inARow] = [0, 0, 0, 0];
  let next = Number.POSITIVE_INFINITY;
  const missUpTo = (end: number): void => {
    for (let day = next; day < end && days > 0; day++) {
      if (excused.has(day)) continue;
      inARow = 0;
      if (freezes > 0) freezes--;
      else days = 0;
    }
  };
  for (const day of played.map(dayNumber)) {
    missUpTo(day);
    best = Math.max(best, ++days);
    if (++inARow % DAYS_A_FREEZE === 0) freezes = Math.min(maxFreezes, freezes + 1);
    next = day + 1;
  }
  missUpTo(dayNumber(today));
  return { days, best, freezes };
}

const dayNumber = (day: string): number => Date.parse(day) / DAY;

export interface LocalDate {
  day: string;
  /** When the next deals come. */
  endsAt: number;
}

/** The server's date. Outside servers, it is that of the server where the player last played a daily. */
export async function todayFor(
  db: Db,
  { guildId, player }: { guildId: string | null; player: { id: string } },
  now: number,
): Promise<LocalDate> {
  const zone =
    guildId === null ? await homeZone(db, player.id) : (await readSettings(db, guildId)).zone;
  const day = dayIn(zone, now);
  return { day, endsAt: timeIn(zone, addDays(day, 1)) };
}

declare module "../../db/schema.ts" {
  interface Tables {
    /** The server where a player last played a daily, and its date then. */
    daily_homes: { player: string; scope: string; day: string };
    /** Dates that a change of time zone cut short, for a server or in a player's DM scope. */
    skipped_days: { scope: string; day: string };
  }
}

export const DAILY_HOMES = defineTable({
  name: "daily_homes",
  primaryKey: ["player"],
  player: {
    column: "player",
    export: { list: "lastDaily", describe: ({ scope, day }) => ({ server: scope, day }) },
  },
  server: { column: "scope" },
});

export const SKIPPED_DAYS = defineTable({
  name: "skipped_days",
  primaryKey: ["scope", "day"],
  player: {
    column: "scope",
    toValue: dmScope,
    export: { list: "skippedDays", describe: ({ day }) => day },
  },
  server: { column: "scope" },
});
