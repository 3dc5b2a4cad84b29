import { sqliteFile } from "../../../src/adapters/store/sqlite.ts";
import { openDatabase } from "../../../src/adapters/store/sqlite-driver.ts";
import type { Stored } from "../record/audit.ts";

/** Reads the file that a killed bot left, with none of the bot's queries. */
export function readStored(dataDir: string): Stored {
  const database = openDatabase(sqliteFile(dataDir), { fileMustExist: true });
  const all = <Row>(query: string): Row[] => database.prepare<[], Row>(query).all();
  try {
    return {
      results: all("select id, game, slot, player, outcome, score, sort from results"),
      saves: all("select run, state ->> 'score' as score from saves"),
      played: all<{ sum: number }>("select total(played) as sum from bests")[0]?.sum ?? 0,
    };
  } finally {
    database.close();
  }
}
