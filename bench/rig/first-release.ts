import { type Kysely, sql } from "kysely";
import type { Connection, Row } from "../../src/db/connection.ts";
import { migrate } from "../../src/db/format.ts";
import type { BestRow, ResultRow } from "../../src/features/results/tables.ts";
import { toDay } from "../../src/lib/calendar.ts";
import { shardKey } from "../../src/lib/shards.ts";
import { seeded } from "../seeded.ts";
import type { History } from "./history.ts";
import { idFrom, playerNumbered, resultsOf } from "./history.ts";

/** SQLite takes at most 32,766 values in a statement. */
const ROWS_A_STATEMENT = 500;
const FACES = ["Lemon", "Rocket", "Dice", "Grapes", "Whale", "Panda", "Fox", "Tulip"];

/**
 * Writes a history in bulk, as release 0.1.0 would have stored it. The migrations then build
 * whatever later formats derive from it, so this file never has to follow them.
 */
export async function writeFirstRelease(connection: Connection, history: History): Promise<void> {
  await migrate(connection, undefined, "001-first-release");
  const untyped = connection.adminDb as unknown as Kysely<Record<string, Row>>;
  await untyped.transaction().execute(async (db) => {
    const insert = async (table: string, rows: Iterable<object>): Promise<void> => {
      for (const batch of batchesOf(rows))
        await db
          .insertInto(table)
          .values(batch as Row[])
          .execute();
    };
    const bests = new Map<string, BestRow>();
    for (const batch of batchesOf(resultsOf(history))) {
      for (const result of batch) if (result.slot === "solo") summarise(bests, result);
      await insert(
        "results",
        batch.map(({ stars: _, ...row }) => row),
      );
    }
    await insert("bests", bests.values());
    await insert("sessions", unfinishedGames(history));
    await insert("servers", [{ id: history.scope, shard_key: shardKey(history.scope) }]);
    await insert("meta", [{ key: "alive:1:0", value: String(history.now) }]);
    await sql`insert into names select scope, player, name, lower(name) from bests
      where game = 'concentration'`.execute(db);
    await sql`insert into daily_visits (day, scope, player) select distinct day, scope, player
      from results where day = ${toDay(history.now)}`.execute(db);
  });
}

/** Public games of Memory, each with one tile turned. */
function* unfinishedGames(history: History): Generator<object> {
  const dice = seeded("unfinished games");
  const rows = [FACES.slice(0, 4), FACES.slice(4)];
  const turned = { picked: [1], seen: [1], matches: [], forgotten: [], tries: 0 };
  const state = { board: [...rows, ...rows], ...turned, seat: 0, points: [0], mode: "full" };
  for (let number = 0; number < history.unfinishedGames; number++) {
    const { scope, player, name } = playerNumbered(number, history);
    const id = idFrom(dice);
    const shared = {
      id,
      game: "memory",
      key: `solo:memory:${scope}:${player}`,
      run: id,
      version: 1,
    };
    const channelId = dice.pick(history.channels);
    const data = JSON.stringify({
      ...shared,
      slot: "solo",
      players: [{ id: player, name }],
      options: { mode: "full" },
      home: scope,
      board: { guildId: scope, channelId, private: false, version: 0, messageId: player },
      state,
      recent: [player],
    });
    yield { ...shared, scope, shard_key: shardKey(scope), player, touched_at: history.now, data };
  }
}

function summarise(bests: Map<string, BestRow>, result: ResultRow): void {
  const { scope, game, variant, player, name, score, sort, at } = result;
  const key = [scope, game, variant, player].join();
  const blank = { scope, game, variant, player, name, best: null, sort: null, at, played: 0 };
  const before = bests.get(key) ?? blank;
  const better = sort !== null && (before.sort === null || sort < before.sort);
  const latest = { latest: score, played: before.played + 1, played_at: at };
  bests.set(key, { ...before, ...latest, ...(better && { best: score, sort, at }) });
}

function* batchesOf<Item>(items: Iterable<Item>): Generator<Item[]> {
  let batch: Item[] = [];
  for (const item of items) {
    if (batch.push(item) < ROWS_A_STATEMENT) continue;
    yield batch;
    batch = [];
  }
  if (batch.length > 0) yield batch;
}
