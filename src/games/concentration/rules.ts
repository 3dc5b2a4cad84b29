import * as z from "zod";
import { msg } from "../../ui/translator.ts";
import type { Setup } from "../game.ts";
import { LEVEL_VARIANT, type Level, type Levels } from "../level.ts";
import type { Face } from "../pairs/board.ts";
import { dealLevel, dealPairs, describeMark, findPar } from "../pairs/deal.ts";
import { playPairs, readPositions, TYPE } from "../pairs/play.ts";
import { PAIR, type Pairs, type PairsVariant } from "../pairs/rules.ts";
import { dice } from "../random.ts";
import type { Input, Reaction, Step } from "../rules.ts";

/** 0 stands for ten, so that every rank is one character. */
export const RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "0", "J", "Q", "K", "A"] as const;
export const CHEAT_CODE = 99;
const COLUMNS = 5;

export type Suit = "spades" | "hearts" | "clubs" | "diamonds";

/** Each card is an emoji to upload, so only these ranks have hearts, and these all four suits. */
export const TWO_SUIT_RANKS = [2, 3, 4, 5, 6, 7, 8, 9];
export const FOUR_SUIT_RANKS = [6, 7, 8, 9];

/** A spade is named by its rank alone, and any other card as in "7-hearts". */
export const toCard = (rank: number, suit: Suit): Face =>
  suit === "spades" ? String(rank) : `${rank}-${suit}`;

export function readCard(card: Face): { rank: string; suit: Suit } {
  const [rank = "", suit = "spades"] = card.split("-");
  return { rank, suit: suit as Suit };
}

const isRed = (suit: Suit): boolean => suit === "hearts" || suit === "diamonds";

export const STANDARD: PairsVariant = {
  id: "standard",
  rule: msg("concentration.rule.rank", { colour: "any" }),
  piece: "card",
  size: PAIR,
  sets: 5,
  averageTries: 7.55,
};

const SETTINGS = z
  .strictObject({
    pairs: z.int().min(2),
    /** The ranks of a pair add up to this. Without it, they are equal. */
    sum: z.int().optional(),
    /** How the colours of a pair must compare. Without it, any will do. */
    colour: z.enum(["same", "opposite"]).optional(),
  })
  .refine((settings) => settings.pairs <= listPairs(settings).length, {
    error: "The deck does not hold that many pairs under this rule.",
  });

interface Settings {
  pairs: number;
  sum?: number;
  colour?: "same" | "opposite";
}

/** Every pair that a rule can deal, in the order in which a growing board takes them. */
function listPairs({ sum, colour }: Settings, arrange = (ranks: number[]) => ranks): Face[][] {
  const opposite = colour === "opposite";
  if (sum !== undefined) {
    const lows = arrange(
      TWO_SUIT_RANKS.filter((low) => low < sum - low && TWO_SUIT_RANKS.includes(sum - low)),
    );
    const [black, red] =
      colour === "same" ? (["spades", "hearts"] as const) : (["hearts", "spades"] as const);
    const blacks = lows.map((low) => [toCard(low, "spades"), toCard(sum - low, black)]);
    const reds = lows.map((low) => [toCard(low, "hearts"), toCard(sum - low, red)]);
    // A rule about colour needs each rank in both colours, or the colours would never matter.
    return colour
      ? blacks.flatMap((pair, index) => [pair, reds[index] ?? []])
      : [...blacks, ...reds];
  }
  if (!colour)
    return arrange(TWO_SUIT_RANKS).map((rank) => [toCard(rank, "spades"), toCard(rank, "hearts")]);
  return arrange(FOUR_SUIT_RANKS).flatMap((rank) => [
    [toCard(rank, "spades"), toCard(rank, opposite ? "hearts" : "clubs")],
    [toCard(rank, "diamonds"), toCard(rank, opposite ? "clubs" : "hearts")],
  ]);
}

/** The settings were checked when the level was dealt. */
function toVariant(level: Level): PairsVariant {
  const { pairs, sum, colour } = level.settings as Settings;
  const rule = sum === undefined ? "concentration.rule.rank" : "concentration.rule.sum";
  return {
    id: LEVEL_VARIANT,
    rule: msg(rule, { colour: colour ?? "any", sum: sum ?? 0 }),
    piece: "card",
    size: PAIR,
    sets: pairs,
    fits(oneFace, otherFace) {
      const [one, other] = [readCard(oneFace), readCard(otherFace)];
      const ranksFit =
        sum === undefined ? one.rank === other.rank : Number(one.rank) + Number(other.rank) === sum;
      return (
        ranksFit && (!colour || (isRed(one.suit) === isRed(other.suit)) === (colour === "same"))
      );
    },
  };
}

export const findVariant = ({ level }: Pairs): PairsVariant =>
  level ? toVariant(level) : STANDARD;

export const CONCENTRATION_LEVELS: Levels = {
  settings: SETTINGS,
  describeRule: (level) => toVariant(level).rule,
  describeMark(level, stars) {
    const settings = level.settings as Settings;
    const cards = listPairs(settings).slice(0, settings.pairs).flat();
    return describeMark(level, findPar(cards, toVariant(level)), stars);
  },
};

export interface ConcentrationState extends Pairs {
  cheat: "barred" | "unused" | "showing" | "used";
}

export function dealConcentration(setup: Setup): ConcentrationState {
  const dealer = dice(setup.random);
  if (setup.level) {
    const settings = SETTINGS.parse(setup.level.settings);
    const cards = listPairs(settings, dealer.shuffled).slice(0, settings.pairs).flat();
    return { ...dealLevel(cards, toVariant(setup.level), dealer, setup), cheat: "barred" };
  }
  const ranks = dealer.shuffled(RANKS).slice(0, STANDARD.sets);
  return {
    ...dealPairs([...ranks, ...ranks], COLUMNS, dealer, setup),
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
  const typed = listTyped(input);
  if (typed.includes(CHEAT_CODE) && !state.outcome) return cheat(state, typed);
  const reaction = playPairs(state, findVariant(state), input);
  return "state" in reaction && isPractice(state) ? asPractice(reaction) : reaction;
}

function listTyped({ action, text }: Input): number[] {
  if (action !== TYPE || text === undefined) return [];
  const typed = readPositions(text);
  return "positions" in typed ? typed.positions.map(Number) : [];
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
