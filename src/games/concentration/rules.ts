import { msg } from "../../ui/translator.ts";
import type { Setup } from "../game.ts";
import { fillBoard } from "../pairs/board.ts";
import { playPairs, TYPE } from "../pairs/play.ts";
import { readPositions } from "../pairs/positions.ts";
import { type Pairs, startPairs } from "../pairs/rules.ts";
import type { PairsVariant } from "../pairs/variant.ts";
import { dice } from "../random.ts";
import type { Input, Reaction, Step } from "../rules.ts";

/** 0 stands for ten, so that every rank is one character. */
export const RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "0", "J", "Q", "K", "A"] as const;
export const CHEAT_CODE = 99;
export const COLUMNS = 5;

export const STANDARD: PairsVariant = {
  id: "standard",
  label: msg("concentration.variant.standard"),
  piece: "card",
  pairs: 5,
  perfectTries: 7.55,
};

export interface ConcentrationState extends Pairs {
  cheat: "barred" | "unused" | "showing" | "used";
}

export function dealConcentration(setup: Setup): ConcentrationState {
  const dealer = dice(setup.random);
  const ranks = dealer.shuffled(RANKS).slice(0, STANDARD.pairs);
  return {
    ...startPairs(fillBoard(ranks, COLUMNS, dealer), setup.seats, setup.isFair),
    cheat: setup.slot === "solo" ? "unused" : "barred",
  };
}

export function isPractice(state: ConcentrationState): boolean {
  return state.cheat === "showing" || state.cheat === "used";
}

export function playConcentration(
  state: ConcentrationState,
  input: Input,
): Reaction<ConcentrationState> {
  const typed = typedPositions(input);
  if (typed.includes(CHEAT_CODE) && !state.outcome) return cheat(state, typed);
  const reaction = playPairs(state, STANDARD, input);
  return "state" in reaction && isPractice(state) ? asPractice(reaction) : reaction;
}

function typedPositions({ action, text }: Input): number[] {
  if (action !== TYPE || text === undefined) return [];
  const typed = readPositions(text);
  return "positions" in typed ? typed.positions : [];
}

function cheat(state: ConcentrationState, typed: number[]): Reaction<ConcentrationState> {
  if (state.cheat === "barred") return { refuse: msg("concentration.cheat.barred") };
  if (typed.length > 1) return { refuse: msg("concentration.cheat.alone", { code: CHEAT_CODE }) };
  return { state: { ...state, cheat: "showing" } };
}

/** Any move turns the shown cards back down, and no result of this game is ranked. */
function asPractice({ state, result }: Step<ConcentrationState>): Step<ConcentrationState> {
  return { state: { ...state, cheat: "used" }, result: result && { ...result, ranked: false } };
}
