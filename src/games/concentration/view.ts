import { type Piece, piece, rarePiece } from "../../ui/art.ts";
import type { Block } from "../../ui/blocks.ts";
import { ICONS } from "../../ui/icons.ts";
import { type MessageKey, msg } from "../../ui/translator.ts";
import type { ViewContext } from "../game.ts";
import { type Face, FIRST_TILE } from "../pairs/board.ts";
import { PAIR } from "../pairs/rules.ts";
import { BACKS, type PairsScreen, printBoard, requirePiece } from "../pairs/view.ts";
import {
  type ConcentrationState,
  FOUR_SUIT_RANKS,
  findVariant,
  isPractice,
  RANKS,
  readCard,
  STANDARD,
  type Suit,
  TWO_SUIT_RANKS,
  toCard,
} from "./rules.ts";

export const ACCENT = 0x1f8b4c;

const SUIT_SIGNS: Record<Suit, string> = { spades: "♠", hearts: "♥", clubs: "♣", diamonds: "♦" };

const DECK: Face[] = [
  ...RANKS,
  ...TWO_SUIT_RANKS.map((rank) => toCard(rank, "hearts")),
  ...FOUR_SUIT_RANKS.flatMap((rank) => [toCard(rank, "clubs"), toCard(rank, "diamonds")]),
];

/** The suit keeps a card apart from a position: "2♠ at 2". */
export function nameCard(card: Face): string {
  const { rank, suit } = readCard(card);
  return rank + SUIT_SIGNS[suit];
}

const toFile = (card: Face): string => `cards/${card.toLowerCase()}`;

// Discord refuses the playing-card characters as emoji. A suit goes in the label, since its emoji
// would be lost on a dark button or a red one.
const FRONTS = new Map<Face, Piece>(
  DECK.map((card) => {
    const draw = readCard(card).suit === "spades" ? piece : rarePiece;
    return [card, draw(toFile(card), nameCard(card), { label: nameCard(card) })];
  }),
);

/** Each face at each position, for when the cheat shows every card and the player must pick one. */
const NUMBERED = new Map<Face, Piece[]>(
  RANKS.map((rank) => [
    rank,
    Array.from({ length: STANDARD.sets * PAIR }, (_, index) => {
      const tile = index + FIRST_TILE;
      return rarePiece([toFile(rank), `positions/${tile}`], rank, { label: `${tile}: ${rank}` });
    }),
  ]),
);

export const CONCENTRATION_ART: readonly Piece[] = [
  ...FRONTS.values(),
  ...BACKS.slice(0, TWO_SUIT_RANKS.length * PAIR),
  ...[...NUMBERED.values()].flat(),
];

export const findCard = (card: Face): Piece => requirePiece(FRONTS.get(card), card);

const findNumberedCard = (rank: Face, tile: number): Piece =>
  requirePiece(NUMBERED.get(rank)?.[tile - FIRST_TILE], `${rank} at ${tile}`);

export function viewConcentration(state: ConcentrationState, context: ViewContext): Block[] {
  const isShowing = state.cheat === "showing";
  const screen: PairsScreen = {
    accent: ACCENT,
    icon: ICONS.concentration,
    title: writeTitle(state, context),
    variant: findVariant(state),
    front: isShowing ? findNumberedCard : findCard,
    nameFace: (card) => context.art.inText(findCard(card)),
    showAll: isShowing ? msg("concentration.cheat.showing") : undefined,
    verdict: state.outcome && msg(chooseVerdict(state), { count: state.tries }),
    hasCheated: isPractice(state),
  };
  return printBoard(state, screen, context);
}

/** Practice takes the place of the title, since both would wrap on a phone and move the cards. */
function writeTitle(state: ConcentrationState, { t, slot }: ViewContext): string {
  if (isPractice(state)) return t("concentration.practice");
  const title = t("concentration.title");
  return slot === "daily" ? t("daily.gameTitle", { game: title }) : title;
}

function chooseVerdict(state: ConcentrationState): MessageKey {
  if (state.outcome === "quit") return "pairs.quit";
  return isPractice(state) ? "concentration.wonPractice" : "pairs.won";
}
