import type { Art, Piece } from "../../ui/art.ts";
import type { Block, Button, ButtonColour, ButtonLook, Row } from "../../ui/blocks.ts";
import { button, card, row, rows, text } from "../../ui/blocks.ts";
import { plain } from "../../ui/text.ts";
import type { Text, Translator } from "../../ui/translator.ts";
import type { ViewContext } from "../game.ts";
import { QUIT } from "../rules.ts";
import { backOf } from "./art.ts";
import type { Face } from "./board.ts";
import { FIRST_TILE, faceOf, isPair, lastTile } from "./board.ts";
import { TYPE } from "./play.ts";
import type { PerfectMemory } from "./review.ts";
import { review } from "./review.ts";
import type { Pairs } from "./rules.ts";
import { isDuel, obstacleTo, waitingTile } from "./rules.ts";
import type { PairsVariant } from "./variant.ts";

/** What one pairs game brings to the screen that they all share. */
export interface PairsScreen {
  accent: number;
  icon: Piece;
  title: string;
  variant: PairsVariant;
  /** How many tiles go in a row. */
  columns: number;
  /** A face that is showing at a tile. */
  front(face: Face, tile: number): Piece;
  /** A face in a sentence. */
  nameOf(face: Face): string;
  /** The count beside the pairs found, such as the tries that are left. */
  count: Text;
  /** Shows every face, and says this in place of the last move. */
  showAll?: Text;
  /** How a solo game ended, once it has. */
  verdict?: Text;
  perfect: PerfectMemory;
}

/**
 * The status has as many lines from the first frame to the last, and the ending goes beneath, so
 * the tiles never move. They stand outside the card, whose padding would wrap a row on a phone.
 */
export function printBoard(state: Pairs, screen: PairsScreen, context: ViewContext): Block[] {
  const { t, art, move } = context;
  const tiles: Button[] = [];
  for (let tile = FIRST_TILE; tile <= lastTile(state.board); tile++)
    tiles.push(button(move(String(tile)), lookOf(state, screen, art, tile)));
  const status = text(
    `### ${art.inText(screen.icon)} ${screen.title}`,
    ...scoreLines(state, screen, context),
    screen.showAll ? t(screen.showAll) : lastMove(t, state, screen),
  );
  return [
    card(screen.accent, status),
    ...rows(tiles, screen.columns),
    state.outcome ? ending(t, state, screen) : controls(context),
  ];
}

/** A tile that shows something stays enabled, because phones dim a disabled button. */
function lookOf(state: Pairs, screen: PairsScreen, art: Art, tile: number): ButtonLook {
  const face = faceOf(state.board, tile);
  const colour = colourOf(state, tile, face);
  if (colour || state.outcome || screen.showAll)
    return { colour, ...art.onButton(screen.front(face, tile)) };
  const isLocked = obstacleTo(state, screen.variant, tile) === "locked";
  const back = art.onButton(backOf(tile, isLocked));
  // Without our art, only the dimming can show that a tile is locked.
  return isLocked && !art.isDrawn ? { disabled: true, ...back } : back;
}

function colourOf(state: Pairs, tile: number, face: Face): ButtonColour | undefined {
  if (state.matches.includes(face)) return "green";
  if (!state.picked.includes(tile)) return undefined;
  return tile === waitingTile(state) ? "blue" : "red";
}

function controls({ t, move }: ViewContext): Row {
  return row(
    button(move(TYPE), { label: t("pairs.type") }),
    button(move(QUIT), { label: t("common.quit") }),
  );
}

function scoreLines(
  state: Pairs,
  { variant, count }: PairsScreen,
  { t, players }: ViewContext,
): string[] {
  if (!isDuel(state))
    return [
      `${t("pairs.found", { found: state.matches.length, pairs: variant.pairs })} · ${t(count)}`,
    ];
  return players.map(({ name }, seat) =>
    t("pairs.points", { name: plain(name), count: state.points[seat] ?? 0 }),
  );
}

/** Names what is face up. It is always one line on a phone. */
function lastMove(
  t: Translator,
  state: Pairs,
  { variant: { piece }, nameOf }: PairsScreen,
): string {
  const [first, second] = state.picked;
  if (state.outcome && second === undefined) return t("pairs.over");
  if (first === undefined) return t("pairs.turnTwo", { piece });
  const face = nameOf(faceOf(state.board, first));
  if (second === undefined) return t("pairs.turnAnother", { face, first });
  if (isPair(state.board, first, second)) return t("pairs.match", { face, first, second });
  return t("pairs.miss", { face, first, otherFace: nameOf(faceOf(state.board, second)), second });
}

function ending(
  t: Translator,
  state: Pairs,
  { verdict, nameOf, variant, perfect }: PairsScreen,
): Block {
  const faces = t.list(state.matches.map(nameOf));
  const matched = faces ? t("pairs.matched", { faces }) : t("pairs.matchedNone");
  return isDuel(state)
    ? text(matched)
    : text(verdict && t(verdict), matched, ...review(t, state, variant, perfect));
}
