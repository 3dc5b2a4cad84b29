import { copyFile, mkdtemp, open } from "node:fs/promises";
import { join } from "node:path";
import { sql } from "kysely";
import type { Guild, Player } from "../../playground/discord/index.ts";
import { openSqlite, sqliteFile } from "../../src/db/sqlite.ts";
import { connectPostgres, openStore } from "../../src/db/store.ts";
import { SECOND } from "../../src/lib/clock.ts";
import { amount } from "../report/row.ts";
import type { Run, Upgrade } from "../run.ts";
import type { Arena } from "./arena.ts";
import { writeFirstRelease } from "./first-release.ts";
import type { History } from "./history.ts";

const CHANNELS = 20;
const RESULTS_A_GAME_IN_PROGRESS = 10;
/** For the filling only: the upgrade opens the file afresh. */
const FILLING_CACHE_KIB = 400_000;

/** The members of the large server whom its history names. */
export interface Cast {
  caller: Player;
  /** Also the server's manager. */
  heavy: Player;
  server: Guild;
  channels: string[];
}

/** Call it first on a new arena: they then have the same ids in every one. */
export function addCast({ discord }: Arena): Cast {
  const server = discord.addGuild("Large server");
  const caller = server.addPlayer("Caller");
  const heavy = server.addPlayer("Heavy", { manageServer: true });
  const channels = Array.from(
    { length: CHANNELS },
    (_, n) => server.addTextChannel(`games-${n}`).id,
  );
  return { caller, heavy, server, channels };
}

export function historyOf({ caller, heavy, server, channels }: Cast, results: number): History {
  const unfinishedGames = results / RESULTS_A_GAME_IN_PROGRESS;
  const people = { scope: server.id, caller: caller.id, heavy: heavy.id };
  return { results, unfinishedGames, now: Date.now(), channels, ...people };
}

/** Stores a history in the first release's format, and upgrades it as a start of the bot does. */
export async function storeAndUpgrade(
  { scratch, progress }: Run,
  history: History,
  databaseUrl?: string,
): Promise<Upgrade> {
  progress(`storing ${amount(history.results)} results`);
  const dataDir = await mkdtemp(join(scratch, "history-"));
  const old = databaseUrl ? await connectPostgres(databaseUrl) : openSqlite(sqliteFile(dataDir));
  try {
    if (!databaseUrl) await sql.raw(`pragma cache_size = -${FILLING_CACHE_KIB}`).execute(old.db);
    await writeFirstRelease(old, history);
  } finally {
    await old.close();
  }

  progress("upgrading them");
  const began = performance.now();
  let [reportedAt, silentMs] = [began, 0];
  const store = await openStore({ dataDir, databaseUrl }, undefined, () => {
    silentMs = Math.max(silentMs, performance.now() - reportedAt);
    reportedAt = performance.now();
  });
  await store.close();
  return { dataDir, seconds: (reportedAt - began) / SECOND, silentSeconds: silentMs / SECOND };
}

/** Gives a new arena the large server, with its own copy of a history of that many results. */
export async function addLargeServer(
  run: Run,
  arena: Arena,
  results: number,
): Promise<Cast & { upgrade: Upgrade }> {
  const cast = addCast(arena);
  const upgrade =
    run.histories.get(results) ?? (await storeAndUpgrade(run, historyOf(cast, results)));
  run.histories.set(results, upgrade);
  await copyFile(sqliteFile(upgrade.dataDir), sqliteFile(arena.folder));
  // Or the bot's first checkpoint would wait for the whole copy to reach the disk.
  const copy = await open(sqliteFile(arena.folder), "r+");
  await copy.sync().finally(() => copy.close());
  return { ...cast, upgrade };
}
