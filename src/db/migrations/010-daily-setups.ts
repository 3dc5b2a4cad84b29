import { type Kysely, sql } from "kysely";
import { buildersFor } from "./builders.ts";

type AnyDb = Kysely<unknown>;

/** The dailies of release 0.1.0, with the scores that earn their stars from now on. */
const FIRST_SETUPS = {
  simon: { options: {}, isFair: false, marks: { two: 8, three: 12 } },
  memory: { options: { mode: "full" }, isFair: false, marks: { two: 17, three: 13 } },
  concentration: { options: {}, isFair: false, marks: { two: 10, three: 8 } },
  match3: { options: {}, isFair: false, marks: { two: 1500, three: 3000 } },
};

/** Release 0.2.0 made the deals fair, and Gemfall's daily a Puzzle. */
const SECOND_SETUPS = {
  simon: { ...FIRST_SETUPS.simon, isFair: true },
  memory: { ...FIRST_SETUPS.memory, isFair: true },
  concentration: { ...FIRST_SETUPS.concentration, isFair: true },
  match3: { options: { mode: "puzzle" }, isFair: true, marks: { two: 2000, three: 3500 } },
};

/** Stores the setup of each date that has begun, so that the upgrade changes none of them. */
export async function up(db: AnyDb): Promise<void> {
  const { table } = buildersFor(db);
  await table("daily_setups", ["day", "game"], { day: "text", game: "text", setup: "text" });
  await table("outages", ["began_at"], { began_at: "bigint", ended_at: "bigint" });

  const { rows } = await sql<{
    value: string;
  }>`delete from meta where key = 'first-new-date' returning value`.execute(db);
  const firstFairDay = rows[0]?.value;
  for (const day of await listBegunDays(db)) {
    const setups = firstFairDay && day >= firstFairDay ? SECOND_SETUPS : FIRST_SETUPS;
    const values = Object.entries(setups).map(
      ([game, setup]) => sql`(${day}, ${game}, ${JSON.stringify(setup)})`,
    );
    await sql`insert into daily_setups values ${sql.join(values)}`.execute(db);
  }
  await dropTextStandings(db);
}

async function listBegunDays(db: AnyDb): Promise<Set<string>> {
  // `daily_counts` has a row for every date that has a result.
  const { rows } = await sql<{ day: string }>`
    select day from daily_counts union select day from daily_attempts
    union select day from daily_visits union select day from posts where kind = 'day'`.execute(db);
  const sessions = await listSessions(db, '%"mode":"daily"%');
  const days = [...rows, ...sessions.map(({ session }) => session.data)].map((it) => it?.day);
  return new Set(days.filter((day) => typeof day === "string"));
}

/** Release 0.1.0 kept the line under an ending as English text. Such an ending now has no line. */
async function dropTextStandings(db: AnyDb): Promise<void> {
  for (const { id, session } of await listSessions(db, '%"standing":"%')) {
    if (typeof session.data?.standing !== "string") continue;
    const data = JSON.stringify({ ...session, data: { ...session.data, standing: undefined } });
    await sql`update sessions set data = ${data} where id = ${id}`.execute(db);
  }
}

interface StoredSession {
  id: string;
  session: { data?: { day?: unknown; standing?: unknown } | null };
}

/** A row that cannot be read is left out, so that it does not stop the upgrade. */
async function listSessions(db: AnyDb, pattern: string): Promise<StoredSession[]> {
  const { rows } = await sql<{
    id: string;
    data: string;
  }>`select id, data from sessions where data like ${pattern}`.execute(db);
  return rows.flatMap(({ id, data }) => {
    try {
      return { id, session: JSON.parse(data) };
    } catch {
      return [];
    }
  });
}
