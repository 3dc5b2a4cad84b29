import type { ResultRow } from "../../src/features/results/tables.ts";
import { concentration } from "../../src/games/concentration/index.ts";
import type { Game } from "../../src/games/game.ts";
import { sortKey } from "../../src/games/game.ts";
import { match3 } from "../../src/games/match3/index.ts";
import { memory } from "../../src/games/memory/index.ts";
import type { Dice } from "../../src/games/random.ts";
import { simon } from "../../src/games/simon/index.ts";
import { startOfWeek, toDay } from "../../src/lib/calendar.ts";
import { DAY } from "../../src/lib/clock.ts";
import { seeded } from "../seeded.ts";

const RESULTS_A_PLAYER = 50;
/** One player in so many is in a small server. The rest share the large one. */
const IN_SMALL_SERVERS = 5;
/** The heavy player has one result in so many. */
const HEAVY_SHARE = 50;
const DAILY_PERCENT = 20;
const SMALL_SERVERS = 100;
const WEEKS = 52;
const FIRST_ID = 10n ** 17n;
const CALLERS_TRIES = 8;

interface Table {
  game: Game;
  variant: string;
  scores: [number, number];
  /** The share of its games that end with nothing to rank. */
  lostPercent: number;
  picture: string;
}

const PAIRS_PICTURE = "🟨🟨🟩🟨🟥🟩🟥🟩";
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
  { game: simon, variant: "lights", scores: [1, 20], lostPercent: 0, picture: "⬜⬜⬜⬜⬜⬜⬜💥" },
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
  unfinishedGames: number;
  now: number;
  /** The large server. */
  scope: string;
  /** Where its unfinished games have their boards. */
  channels: readonly string[];
  /** A newcomer there, whose one result is a poor win of Memory, just now. */
  caller: string;
  /** The member who has played by far the most. */
  heavy: string;
}

export function playerNumbered(number: number, { scope }: History) {
  const small = FIRST_ID + BigInt(Math.floor(number / IN_SMALL_SERVERS) % SMALL_SERVERS);
  return {
    scope: number % IN_SMALL_SERVERS === 0 ? String(small) : scope,
    player: String(FIRST_ID + BigInt(number)),
    name: `Player ${number}`,
  };
}

/** As long and as scattered as a session's id. */
export const idFrom = (dice: Dice): string =>
  Buffer.from(Array.from({ length: 9 }, () => dice.between(0, 255))).toString("base64url");

/** A year of solo games and dailies, oldest first. The players grow in number with the results. */
export function* resultsOf(history: History): Generator<ResultRow> {
  const { results, now, scope, caller, heavy } = history;
  const dice = seeded("history");
  const players = Math.ceil(results / RESULTS_A_PLAYER);
  const attempts = new Set<string>();
  for (let index = 1; index < results; index++) {
    // The lower of two draws, so that some play far more than others.
    const number = Math.min(dice.between(0, players - 1), dice.between(0, players - 1));
    const who =
      index % HEAVY_SHARE === 1
        ? { scope, player: heavy, name: "Heavy" }
        : playerNumbered(number, history);
    const table = dice.pick(TABLES);
    const result = { ...gameOf(table, dice), ...who, at: timeOf(index / results, now) };
    const wantsDaily = table !== CLASSIC && dice.between(1, 100) <= DAILY_PERCENT;
    const attempt = wantsDaily && [who.player, result.game, toDay(result.at)].join();
    if (!attempt || attempts.has(attempt)) yield result;
    else yield { ...result, slot: "daily", day: toDay(result.at) };
    if (attempt) attempts.add(attempt);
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
  return {
    id: idFrom(dice),
    game: game.id,
    slot: "solo",
    outcome: lost ? "lost" : "won",
    sort: lost ? null : sortKey(game.ranking.best, score),
    day: null,
    variant,
    score,
    picture,
    stars: null,
  };
}
