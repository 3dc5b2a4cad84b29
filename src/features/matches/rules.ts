import {
  type Ending,
  type Game,
  type Input,
  type Options,
  QUIT,
  type Reaction,
  type SeatResult,
  type Step,
} from "../../games/game.ts";
import type { Random } from "../../games/random.ts";
import { MINUTE } from "../../lib/clock.ts";

const INVITE_MS = 2 * MINUTE;
export const TURN_MS = 1 * MINUTE;

export const CHALLENGER = 0;
export const OPPONENT = 1;
export const ACCEPT = "accept";
export const DECLINE = "decline";

/** How one player stands. In a race it is a copy, for the public message, of their own session. */
export interface Side {
  score: number;
  ready?: boolean;
  finished?: boolean;
  /** Their game ended with no score to compare, as a lost game of Memory does. */
  failed?: boolean;
}

export interface Duel {
  game: string;
  options: Options;
  random: Random;
  phase: "invited" | "turns" | "ready" | "racing" | "over";
  /** By Discord's clock. */
  lapsesAt: number;
  /** The game's state, when it is played in turns. */
  board?: unknown;
  sides: readonly [Side, Side];
  /** The turn's clock was lost, and has begun again. */
  interrupted?: boolean;
  end?: { why: "played" | "forfeit" | "timeout" | NoContest; winner?: number };
}

export type NoContest = "declined" | "withdrawn" | "lapsed";

export const otherSeat = (seat: number): number => 1 - seat;

export function invite(game: Game, options: Options, random: Random, at: number): Step<Duel> {
  const sides = [{ score: 0 }, { score: 0 }] as const;
  const lapsesAt = at + INVITE_MS;
  const state: Duel = { game: game.id, options, random, phase: "invited", lapsesAt, sides };
  return { state, wait: INVITE_MS };
}

/** Both players of a race get this same deal. */
export function dealFor(game: Game, { random, options }: Duel): Step<unknown> {
  return game.deal({
    random,
    options,
    slot: "duel",
    seats: game.turns ? 2 : 1,
    skipTitleScreen: true,
  });
}

export function variantOf(game: Game, duel: Duel): string {
  return game.quit(dealFor(game, duel).state).result.variant;
}

export function play(game: Game, duel: Duel, input: Input): Reaction<Duel> {
  if (duel.phase === "invited") return answer(game, duel, input);
  if (duel.phase !== "turns") return { refuse: "This duel is played on boards of your own." };
  if (input.action === QUIT) return forfeit(game, duel, input.seat);
  if (input.seat !== game.turns?.seat(duel.board)) {
    return { refuse: "It is not your turn. The board shows when it is." };
  }
  const reaction = game.play(duel.board, input);
  if (!("state" in reaction)) return reaction;
  const next = onBoard(game, duel, reaction.state);
  return reaction.result ? settle(game, next) : { state: next, wait: TURN_MS };
}

function answer(game: Game, duel: Duel, { action, seat, at }: Input): Reaction<Duel> {
  if (at > duel.lapsesAt) return callOff(duel, "lapsed");
  if (action === DECLINE) return callOff(duel, seat === OPPONENT ? "declined" : "withdrawn");
  if (action !== ACCEPT || seat !== OPPONENT) {
    return { refuse: "Only the player you challenged can accept. Decline takes it back." };
  }
  return accept(game, duel);
}

export function accept(game: Game, duel: Duel): Step<Duel> {
  if (!game.turns) return { state: { ...duel, phase: "ready" } };
  const started = onBoard(game, { ...duel, phase: "turns" }, dealFor(game, duel).state);
  return { state: started, wait: TURN_MS };
}

function onBoard(game: Game, duel: Duel, board: unknown): Duel {
  const [first = 0, second = 0] = game.turns?.points(board) ?? [];
  return { ...duel, board, sides: [{ score: first }, { score: second }], interrupted: undefined };
}

export function expire(game: Game, duel: Duel): Ending<Duel> {
  if (duel.phase !== "turns" || !game.turns) return callOff(duel, "lapsed");
  return conclude(game, duel, { why: "timeout", winner: otherSeat(game.turns.seat(duel.board)) });
}

export function recover(duel: Duel): Step<Duel> | undefined {
  if (duel.phase !== "turns") return undefined;
  return { state: { ...duel, interrupted: true }, wait: TURN_MS };
}

export function hasBegun({ phase }: Duel): boolean {
  return phase === "turns" || phase === "racing";
}

export function forfeit(game: Game, duel: Duel, seat: number): Ending<Duel> {
  if (!hasBegun(duel)) return callOff(duel, "withdrawn");
  return conclude(game, duel, { why: "forfeit", winner: otherSeat(seat) });
}

/** Ends the duel as it stands. */
export function settle(game: Game, duel: Duel): Ending<Duel> {
  if (!hasBegun(duel)) return callOff(duel, "lapsed");
  const sign = game.turns || game.ranking.best === "highest" ? 1 : -1;
  const merit = ({ score, failed }: Side): number => (failed ? -Infinity : sign * score);
  const [first, second] = [merit(duel.sides[0]), merit(duel.sides[1])];
  if (first === second) return conclude(game, duel, { why: "played" });
  return conclude(game, duel, { why: "played", winner: first > second ? CHALLENGER : OPPONENT });
}

/** Ends a duel that never began, so that it counts for no one. */
export function callOff(duel: Duel, why: NoContest): Ending<Duel> {
  return ending({ ...duel, end: { why } }, "", []);
}

function conclude(game: Game, duel: Duel, end: NonNullable<Duel["end"]>): Ending<Duel> {
  const seats = duel.sides.map(({ score }, seat): SeatResult => {
    if (end.winner === undefined) return { score, outcome: "drawn" };
    return { score, outcome: end.winner === seat ? "won" : "lost" };
  });
  // Quitting is what turns the rest of a board face up.
  const board = duel.board === undefined ? undefined : game.quit(duel.board).state;
  return ending({ ...duel, board, end }, variantOf(game, duel), seats);
}

function ending(duel: Duel, variant: string, seats: SeatResult[]): Ending<Duel> {
  return {
    state: { ...duel, phase: "over" },
    result: { outcome: "quit", variant, score: 0, ranked: false, picture: "", seats },
  };
}
