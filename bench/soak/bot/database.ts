import { sqliteFile } from "../../../src/db/sqlite.ts";
import { openDatabase } from "../../../src/db/sqlite-driver.ts";
import type { ReplayRow } from "../../../src/features/review/replays.ts";
import { sundayOf } from "../../../src/lib/calendar.ts";
import type { Stored } from "../record/audit.ts";
import type { Finish } from "../record/league.ts";

/** The ranked dailies of the week that begins on that Monday. */
export const readFinishes = (dataDir: string, monday: string): Finish[] =>
  read(dataDir, (all) =>
    all(`select scope, player, game, day, score, sort from results
      where sort is not null and day between '${monday}' and '${sundayOf(monday)}'`),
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
    results: all("select id, game, slot, player, outcome, score, sort from results"),
    saves: all("select run, player, kind, at, state ->> 'score' as score from saves"),
    played: all<{ sum: number }>("select total(played) as sum from bests")[0]?.sum ?? 0,
  }));
