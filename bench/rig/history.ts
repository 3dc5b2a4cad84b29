import type { BestRow, Db, ResultRow } from "../../src/adapters/store/schema.ts";
import { concentration } from "../../src/games/concentration/index.ts";
import type { Game } from "../../src/games/game.ts";
import { sortKey } from "../../src/games/game.ts";
import { match3 } from "../../src/games/match3/index.ts";
import { memory } from "../../src/games/memory/index.ts";
import type { Dice } from "../../src/games/random.ts";
import { simon } from "../../src/games/simon/index.ts";
import { startOfWeek } from "../../src/lib/calendar.ts";
import { DAY } from "../../src/lib/clock.ts";
import { seeded } from "../seeded.ts";

const RESULTS_A_PLAYER = 50;
const SMALL_SERVERS = 100;
const WEEKS = 52;
const FIRST_ID = 10n ** 17n;
const CALLERS_TRIES = 8;
/** SQLite takes at most 32,766 values in a statement. */
const ROWS_A_STATEMENT = 500;

interface Table {
  game: Game;
  variant: string;
  scores: [number, number];
  /** The share of its games that end with nothing to rank. */
  lostPercent: number;
  picture: string;
}

const PAIRS_PICTURE = "🟩🟩🟩⬜⬜⬜⬜⬜";
const CLASSIC: Table = {
  game: memory,
  variant: "classic",
  scores: [3, 9],
  lostPercent: 30,
  picture: PAIRS_PICTURE,
};
/** The table that is timed is listed thrice, and so gets half of all the games. */
const TABLES: readonly Table[] = [
  CLASSIC,
  CLASSIC,
  CLASSIC,
  { game: simon, variant: "lights", scores: [0, 20], lostPercent: 0, picture: "⬜⬜⬜⬜⬜⬜⬜💥" },
  { game: match3, variant: "6", scores: [300, 6000], lostPercent: 0, picture: "🔹🔷🔷💎🔷🔹" },
  {
    game: concentration,
    variant: "standard",
    scores: [5, 16],
    lostPercent: 5,
    picture: PAIRS_PICTURE,
  },
];

export interface History {
  results: number;
  now: number;
  /** The server that holds half of all the players. */
  scope: string;
  /** A newcomer there, whose one result is a poor win of Memory, just now. */
  caller: string;
}

/** A year of solo games, oldest first. The players grow in number with the results. */
export function* resultsOf({ results, now, scope, caller }: History): Generator<ResultRow> {
  const dice = seeded("history");
  const players = Math.ceil(results / RESULTS_A_PLAYER);
  for (let index = 1; index < results; index++) {
    // The lower of two draws, so that some play far more than others.
    const player = Math.min(dice.between(0, players - 1), dice.between(0, players - 1));
    const small = String(FIRST_ID + BigInt(Math.floor(player / 2) % SMALL_SERVERS));
    const who = {
      scope: player % 2 === 0 ? scope : small,
      player: String(FIRST_ID + BigInt(player)),
    };
    yield {
      ...gameOf(dice.pick(TABLES), dice),
      ...who,
      name: `Player ${player}`,
      at: timeOf(index / results, now),
    };
  }
  const win = gameOf({ ...CLASSIC, scores: [CALLERS_TRIES, CALLERS_TRIES], lostPercent: 0 }, dice);
  yield { ...win, scope, player: caller, name: "Caller", at: now };
}

/** This week holds a whole week's share, whatever day it is, so that runs can be compared. */
function timeOf(share: number, now: number): number {
  const monday = startOfWeek(now);
  const weeks = share * WEEKS - (WEEKS - 1);
  return Math.floor(monday + weeks * (weeks < 0 ? 7 * DAY : now - monday));
}

function gameOf(table: Table, dice: Dice): Omit<ResultRow, "scope" | "player" | "name" | "at"> {
  const { game, variant, scores, lostPercent, picture } = table;
  const lost = dice.between(1, 100) <= lostPercent;
  // The mean of two draws, so that middling scores are common and records rare.
  const score = Math.round((dice.between(...scores) + dice.between(...scores)) / 2);
  // As long and as scattered as a session's id.
  const id = Buffer.from(Array.from({ length: 9 }, () => dice.between(0, 255)));
  return {
    id: id.toString("base64url"),
    game: game.id,
    slot: "solo",
    outcome: lost ? "lost" : "won",
    sort: lost ? null : sortKey(game.ranking.best, score),
    day: null,
    variant,
    score,
    picture,
  };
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

/** Writes what `recordResult` would, in bulk: a million calls of it would take minutes. */
export async function fillHistory(db: Db, history: History): Promise<void> {
  const bests = new Map<string, BestRow>();
  for (const batch of batchesOf(resultsOf(history))) {
    for (const result of batch) summarise(bests, result);
    await db.insertInto("results").values(batch).execute();
  }
  for (const batch of batchesOf(bests.values())) {
    await db.insertInto("bests").values(batch).execute();
  }
}
