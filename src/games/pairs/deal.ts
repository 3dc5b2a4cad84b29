import { chunks } from "../../lib/collections.ts";
import { msg, type Text } from "../../ui/translator.ts";
import type { Setup } from "../game.ts";
import type { Level } from "../level.ts";
import { type Dice, dice, type Random } from "../random.ts";
import type { Face } from "./board.ts";
import { type Goal, isFit, type Pairs } from "./rules.ts";

/** A phone's line holds four buttons, and a level's places must not wrap. */
export const LEVEL_COLUMNS = 4;
const FEWER_COLUMNS = 3;
const MAX_ROWS = 6;

/** A level's par is the median over so many deals, which always come from this seed. */
const PAR_DEALS = 15;
const PAR_SEED: Random = [0x2545f491, 0x4f6cdd1d, 0x1b873593, 0x6c078965];

/** Lays the faces out in rows, with each arrangement as likely as any other. */
export function dealPairs(faces: Face[], columns: number, dealer: Dice, setup: Setup): Pairs {
  const order = dealer.shuffled(faces);
  const state = startPairs(order, columns, setup.seats);
  return setup.isFair ? { ...state, order } : state;
}

/**
 * Shuffles until perfect memory takes exactly the level's par, so that no deal is kinder than
 * another. The tiles of each set must be next to each other in `faces`.
 */
export function dealLevel(faces: Face[], goal: Goal, dealer: Dice, setup: Setup): Pairs {
  const { level, seats } = setup;
  const par = findPar(faces, goal);
  const rows = faces.length / FEWER_COLUMNS;
  const fitsFewer =
    faces.length % LEVEL_COLUMNS !== 0 && Number.isInteger(rows) && rows <= MAX_ROWS;
  const columns = fitsFewer ? FEWER_COLUMNS : LEVEL_COLUMNS;
  let order = dealer.shuffled(faces);
  // A player who has seen every tile meets no new ones, so their order cannot matter.
  if (goal.look) return { ...startPairs(order, columns, seats), level, par };
  while (countPerfectTries(order, goal) !== par) order = dealer.shuffled(faces);
  return { ...startPairs(order, columns, seats), order, level, par };
}

function startPairs(faces: readonly Face[], columns: number, seats: number): Pairs {
  return {
    board: chunks(faces, columns),
    picked: [],
    matches: [],
    tries: 0,
    seen: [],
    forgotten: [],
    seat: 0,
    points: Array.from({ length: seats }, () => 0),
  };
}

/** The tries that perfect memory takes on an ordinary deal of these faces. */
export function findPar(faces: readonly Face[], goal: Goal): number {
  if (goal.look) return goal.sets;
  const dealer = dice(PAR_SEED);
  const tries = Array.from(
    { length: PAR_DEALS },
    () => countPerfectTries(dealer.shuffled(faces), goal) ?? 0,
  );
  return tries.sort((one, other) => one - other)[Math.floor(PAR_DEALS / 2)] ?? 0;
}

/**
 * The tries in which a player who forgets nothing wins, when new tiles show their faces in this
 * order. Knowing the order cannot do better. It is undefined if that player runs out of tiles.
 */
export function countPerfectTries(order: readonly Face[], goal: Goal): number | undefined {
  const unseen = order.slice(0, goal.maxTiles);
  const known: Face[] = [];
  let [found, tries] = [0, 0];
  let opened: Face | undefined;
  while (found < goal.sets) {
    const face = unseen.shift();
    if (face === undefined) return undefined;
    const isMiss = opened !== undefined && !isFit(goal, opened, face);
    if (isMiss) tries++;
    const partners = known.filter((other) => isFit(goal, face, other)).slice(0, goal.size - 1);
    const isComplete = partners.length === goal.size - 1;
    if (isComplete) {
      // This tile finishes the try that it is part of. After a miss, one more try takes the set.
      for (const partner of partners) known.splice(known.indexOf(partner), 1);
      [found, tries] = [found + 1, tries + 1];
    } else known.push(face);
    opened = isMiss || isComplete ? undefined : face;
  }
  return tries;
}

/** A level's marks count the tries beyond its par. Without a first mark, any win earns a star. */
export function findMostTries({ stars }: Level, par: number, count: 1 | 2 | 3): number {
  return par + ({ 1: stars.one, 2: stars.two, 3: stars.three }[count] ?? Number.POSITIVE_INFINITY);
}

/** The stars for a win in so many tries. */
export function countStars(level: Level, par: number, tries: number): number {
  return ([3, 2, 1] as const).find((count) => tries <= findMostTries(level, par, count)) ?? 0;
}

export function describeMark(level: Level, par: number, stars: 1 | 2 | 3): Text {
  const count = findMostTries(level, par, stars);
  return Number.isFinite(count) ? msg("pairs.mark", { count }) : msg("pairs.mark.clear");
}
