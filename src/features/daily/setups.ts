import { createHmac } from "node:crypto";
import { LRUCache } from "lru-cache";
import * as z from "zod";
import { prepared } from "../../db/prepared.ts";
import type { Db } from "../../db/schema.ts";
import { describeScore, findScoring, type Game, sortKey } from "../../games/game.ts";
import { LEVEL_VARIANT } from "../../games/level.ts";
import { randomFrom } from "../../games/random.ts";
import type { Step } from "../../games/rules.ts";
import { DAYS_A_WEEK, findMonday } from "../../lib/calendar.ts";
import { DAY } from "../../lib/clock.ts";
import type { Text } from "../../ui/translator.ts";
import type { App } from "../app.ts";
import type { ResultRow } from "../results/tables.ts";
import { defineTable } from "../table-spec.ts";
import LEVELS from "./levels.json" with { type: "json" };

const MARKS = z.object({ one: z.number().optional(), two: z.number(), three: z.number() });

const DAILY_SETUP = z.object({
  options: z.record(z.string(), z.string()),
  isFair: z.boolean(),
  level: z.object({ game: z.string(), settings: z.unknown(), stars: MARKS }).optional(),
  /** The scores that earn stars in a daily that is not a level. Without them, a finish earns one. */
  marks: MARKS.optional(),
});

/** How one game is dealt on one date. It is stored, so a later release cannot change that date. */
export type DailySetup = z.infer<typeof DAILY_SETUP>;

/** Chooses the setup of a date that has none yet. */
export type DailyPlan = (game: Game, day: string) => DailySetup;

export interface Daily {
  game: Game;
  day: string;
  setup: DailySetup;
}

const WEEKDAYS = ["sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"];

/** An entry with `settings` is a level. Any other is the game as it comes, with stars by its score. */
interface Entry {
  settings?: unknown;
  options?: DailySetup["options"];
  stars: z.infer<typeof MARKS>;
}

/** levels.json lists a few entries for each game and weekday, and the weeks take them in turn. */
export const planFromLevels: DailyPlan = (game, day) => {
  const byWeekday = (LEVELS as Record<string, Record<string, Entry[]>>)[game.id];
  const entries = byWeekday?.[WEEKDAYS[new Date(day).getUTCDay()] ?? ""] ?? [];
  const week = Math.floor(Date.parse(findMonday(day)) / (DAYS_A_WEEK * DAY));
  const entry = entries[week % entries.length];
  const ordinary = { options: entry?.options ?? {}, isFair: true };
  if (entry?.settings === undefined) return { ...ordinary, marks: entry?.stars };
  return { ...ordinary, level: { game: game.id, settings: entry.settings, stars: entry.stars } };
};

declare module "../app.ts" {
  interface App {
    dailyPlan: DailyPlan;
    dailyDeals: DailyDeals;
  }
}

type DailySource = Pick<App, "games" | "store" | "dailyPlan">;

const selectSetups = prepared((db, { day }: { day: string }) =>
  db.selectFrom("daily_setups").selectAll().where("day", "=", day),
);

/** A date's dailies, one for each game. The first call for a date stores them. */
export async function ensureDailies(source: DailySource, day: string): Promise<Daily[]> {
  const { games, store, dailyPlan } = source;
  const { rows } = await selectSetups(store.db, { day });
  const dailies = games.flatMap((game) =>
    rows
      .filter((row) => row.game === game.id)
      .map(({ setup }) => ({ game, day, setup: parseSetup(setup) })),
  );
  if (dailies.length === games.length) return dailies;
  const planned = games.map((game) => ({
    day,
    game: game.id,
    setup: JSON.stringify(dailyPlan(game, day)),
  }));
  await store.write((db) =>
    db
      .insertInto("daily_setups")
      .values(planned)
      .onConflict((conflict) => conflict.doNothing())
      .execute(),
  );
  // Another process may have stored its own first.
  return ensureDailies(source, day);
}

export async function ensureDaily(source: DailySource, game: Game, day: string): Promise<Daily> {
  const [daily] = await ensureDailies({ ...source, games: [game] }, day);
  return daily as Daily;
}

/** A session's date always has a setup, since its deal was made from it. */
export async function findSetup(db: Db, game: Game, day: string): Promise<DailySetup | undefined> {
  const row = await db
    .selectFrom("daily_setups")
    .select("setup")
    .where((row) => row.and({ day, game: game.id }))
    .executeTakeFirst();
  return row && parseSetup(row.setup);
}

const parseSetup = (json: string): DailySetup => DAILY_SETUP.parse(JSON.parse(json));

/** Everyone gets the same deal, and making one can take as long as all the rest of a start. */
type DailyDeals = LRUCache<string, Step<unknown>>;

/** Several times what the dates that are live at once can need. */
const KEPT_DEALS = 64;

export const newDailyDeals = (): DailyDeals => new LRUCache({ max: KEPT_DEALS });

/** The secret keeps the deal from anyone who has only the source. */
export async function dealDaily(
  app: App,
  game: Game,
  day: string,
  style?: string,
): Promise<Step<unknown>> {
  const { secret, dailyDeals } = app;
  const key = [game.id, day, style].join();
  const kept = dailyDeals.get(key);
  if (kept) return kept;
  const { setup } = await ensureDaily(app, game, day);
  const deal = game.deal({
    random: randomFrom(keyedHash(secret, "deal", game.id, day)),
    options: { ...setup.options, ...(style && { style }) },
    slot: "daily",
    seats: 1,
    skipTitleScreen: false,
    isFair: setup.isFair,
    level: setup.level,
  });
  dailyDeals.set(key, deal);
  return deal;
}

/** Stands for one player's attempt, and names no one to anybody who lacks the secret. */
export const attemptHash = (secret: string, game: Game, player: string, day: string): string =>
  keyedHash(secret, "attempt", game.id, day, player).toString("base64url");

function keyedHash(secret: string, ...parts: string[]): Buffer {
  return createHmac("sha256", secret).update(parts.join(":")).digest();
}

/** From 0 to 3. A level's result brings its own, and a result with nothing to rank earns none. */
export function awardStars(game: Game, setup: DailySetup | undefined, result: ResultRow): number {
  const { variant, sort, stars } = result;
  if (!setup?.marks) return stars ?? Number(sort !== null);
  if (sort === null) return 0;
  const { best } = findScoring(game, variant);
  const { one, two, three } = setup.marks;
  return [one, two, three].filter((mark) => mark === undefined || sort <= sortKey(best, mark))
    .length;
}

export function describeRule({ game, setup: { level } }: Daily): Text | undefined {
  return level && game.levels?.describeRule(level);
}

/** Words a score on the daily's table, which is one for all of the game's variants. */
export function describeDailyScore({ game, setup }: Daily, score: number): Text {
  return describeScore(game, setup.level ? LEVEL_VARIANT : "", score);
}

declare module "../../db/schema.ts" {
  interface Tables {
    /** How each game was dealt on each date: a `DailySetup`, as JSON. */
    daily_setups: { day: string; game: string; setup: string };
  }
}

export const DAILY_SETUPS = defineTable({
  name: "daily_setups",
  primaryKey: ["day", "game"],
  outlastsRestore: true,
});
