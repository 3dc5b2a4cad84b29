import { type RawBuilder, sql } from "kysely";
import { openToRead } from "../../src/db/store.ts";
import type { Check } from "../report/row.ts";
import { amount, atLeast, check, figure, type Row } from "../report/row.ts";
import { type Contender, TILETONE } from "../rig/contenders.ts";
import { storeAndUpgrade } from "../rig/large-server.ts";
import { borrowDatabase } from "../rig/postgres.ts";
import { type Run, Skipped } from "../run.ts";
import { capacityOf, describeCapacity } from "./capacity.ts";
import { cpuOfBoth } from "./cpu.ts";
import { clickLatencies } from "./latency.ts";

type Size = RawBuilder<{ bytes: number }>;

const LEAST_CAPACITY = 0.4;
const SQLITE_SIZE: Size = sql`select page_count * page_size as bytes
  from pragma_page_count, pragma_page_size`;
const POSTGRES_SIZE: Size = sql`select sum(pg_total_relation_size(relid)) as bytes
  from pg_stat_user_tables`;
const SOMEONE = {
  scope: "200000000000000000",
  caller: "200000000000000001",
  heavy: "200000000000000002",
  channels: [],
  unfinishedGames: 0,
};

/** With its share of the indexes and the summaries. */
async function bytesAResult(run: Run, databaseUrl?: string): Promise<number> {
  const { results } = run.plan.storage;
  const history = { results, now: Date.now(), ...SOMEONE };
  const { dataDir } = await storeAndUpgrade(run, history, databaseUrl);
  const { db, close } = await openToRead({ dataDir, databaseUrl });
  const { rows } = await (databaseUrl ? POSTGRES_SIZE : SQLITE_SIZE).execute(db).finally(close);
  return Number(rows[0]?.bytes) / results;
}

function beside(
  title: string,
  unit: string,
  [sqlite, postgres]: [number, number],
  notes: string[] = [],
  target?: Check["target"],
): Row {
  const figures = [figure("SQLite", sqlite), figure("PostgreSQL", postgres)];
  const checks = [check("to SQLite", postgres / sqlite, "×", target)];
  return { title: `Stores: ${title}`, unit, figures, checks, notes };
}

/** Tiletone on PostgreSQL beside Tiletone on SQLite. Each part starts with an empty database. */
export async function postgres(run: Run): Promise<Row[]> {
  const url = run.postgres;
  if (url === undefined) throw new Skipped("Give --postgres the URL of an empty database.");
  const rival: Contender = {
    ...TILETONE,
    name: "PostgreSQL",
    settings: { ...TILETONE.settings, DATABASE_URL: url },
  };
  const [own, other] = await borrowDatabase(url, () => clickLatencies(run, [TILETONE, rival]));
  const cpu = await borrowDatabase(url, () => cpuOfBoth(run, [TILETONE, rival]));
  const ownHeld = await capacityOf(run, TILETONE);
  const otherHeld = await borrowDatabase(url, () => capacityOf(run, rival));
  run.progress(`storing ${amount(run.plan.storage.results)} results in each`);
  const ownBytes = await bytesAResult(run);
  const otherBytes = await borrowDatabase(url, () => bytesAResult(run, url));
  return [
    beside("click to result, median", "ms", [own.median, other.median]),
    beside("click to result, p99", "ms", [own.p99, other.p99]),
    beside("CPU a click", "µs", cpu, ["CPU is the bot's alone, without the database server's."]),
    beside(
      "clicks a second held",
      "",
      [ownHeld.held, otherHeld.held],
      [describeCapacity("SQLite", ownHeld), describeCapacity("PostgreSQL", otherHeld)],
      atLeast(LEAST_CAPACITY),
    ),
    beside("bytes a result", "", [ownBytes, otherBytes]),
  ];
}
