import { sqliteFile } from "../../../src/db/sqlite.ts";
import { openDatabase } from "../../../src/db/sqlite-driver.ts";
import type { ReplayRow } from "../../../src/features/review/replays.ts";
import { findSunday } from "../../../src/lib/calendar.ts";
import type { Finish } from "../record/league.ts";
import type { Stored } from "../record/stored.ts";

/** The dailies that earned stars in the week that begins on that Monday. */
export const readFinishes = (dataDir: string, monday: string): Finish[] =>
  read(dataDir, (all) =>
    all(`select scope, player, day, stars from results
      where stars > 0 and day between '${monday}' and '${findSunday(monday)}'`),
  );

export const readReplays = (dataDir: string): ReplayRow[] =>
  read(dataDir, (all) => all("select * from replays"));

export const hasPostUnderWay = (dataDir: string): boolean =>
  read(dataDir, (all) => all("select 1 from posts where state = 'sending'").length > 0);

function read<T>(dataDir: string, use: (all: <Row>(query: string) => Row[]) => T): T {
  const database = openDatabase(sqliteFile(dataDir), { fileMustExist: true });
  try {
    return use(<Row>(query: string): Row[] => database.prepare<[], Row>(query).all());
  } finally {
    database.close();
  }
}

/** Reads the file that a killed bot left, with none of the bot's queries. */
export const readStored = (dataDir: string): Stored =>
  read(dataDir, (all) => ({
    results: all("select id, game, slot, player, name, outcome, score, sort, stars from results"),
    journeyStars: all("select player, level, stars from journey_stars"),
    journeyTotals: all("select player, score from period_bests where period = 'journey'"),
    // Clear's score is its moves.
    saves:
      all(`select run, player, kind, at, coalesce(state ->> 'score', state ->> 'moves') as score
      from saves`),
    played: all<{ sum: number }>("select total(played) as sum from bests")[0]?.sum ?? 0,
  }));
