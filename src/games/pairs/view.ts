import { chunks } from "../../lib/collections.ts";
import { type Art, type Piece, piece, rarePiece } from "../../ui/art.ts";
import type { Block, ButtonColour, ButtonLook, Row } from "../../ui/blocks.ts";
import { button, card, row, rows, text } from "../../ui/blocks.ts";
import { plain } from "../../ui/text.ts";
import { msg, type Text, type Translator } from "../../ui/translator.ts";
import type { ViewContext } from "../game.ts";
import { drawStars, type Level, MAX_STARS } from "../level.ts";
import { QUIT } from "../rules.ts";
import { countColumns, type Face, FIRST_TILE, faceAt, listTiles } from "./board.ts";
import { countPerfectTries, countStars, describeMark } from "./deal.ts";
import { LOOK, TYPE } from "./play.ts";
import {
  awaitsLook,
  countFound,
  findObstacle,
  isDuel,
  isMatched,
  listMarks,
  listWaiting,
  MARKS,
  type Pairs,
  type PairsVariant,
  TRIPLE,
} from "./rules.ts";

export const MAX_TILES = 24;
/** Only a level has more. */
const MAX_MODE_TILES = 16;
/** A larger board ends as text, which leaves components and height for a mode's own ending. */
const MAX_TILES_ENDING_AS_BUTTONS = 16;
const NARROW_COLUMNS = 4;

function numberBacks(length: number, ...over: string[]): Piece[] {
  return Array.from({ length }, (_, index) => {
    const label = String(index + FIRST_TILE);
    const draw = index < MAX_MODE_TILES ? piece : rarePiece;
    return draw([`backs/${label}`, ...over], label, { label });
  });
}

export const BACKS: readonly Piece[] = numberBacks(MAX_TILES);
export const LOCKED_BACKS: readonly Piece[] = numberBacks(MAX_MODE_TILES, "backs/locked");

export function findBack(tile: number, isLocked = false): Piece {
  return requirePiece((isLocked ? LOCKED_BACKS : BACKS)[tile - FIRST_TILE], tile);
}

export function requirePiece(art: Piece | undefined, what: string | number): Piece {
  if (!art) throw new RangeError(`There is no art for ${what}.`);
  return art;
}

export const fitColumns = ({ board }: Pairs, narrow: boolean): number =>
  Math.min(countColumns(board), narrow ? NARROW_COLUMNS : Number.POSITIVE_INFINITY);

/** What one pairs game brings to the screen that they all share. */
export interface PairsScreen {
  accent: number;
  icon: Piece;
  title: string;
  variant: PairsVariant;
  /** A face that is showing at a tile. */
  front(face: Face, tile: number): Piece;
  /** A face in a sentence. */
  nameFace(face: Face): string;
  /** The count beside the sets found, if it is not that of the tries made. */
  count?: Text;
  /** Shows every face, and says this in place of the last move. */
  showAll?: Text;
  /** How a solo game ended, once it has. */
  verdict?: Text;
  /** The player has looked at tiles without turning them, so memory cannot be praised. */
  hasCheated?: boolean;
}

/**
 * The status has as many lines at every move, and the ending goes beneath, so the tiles never
 * move in play. They stand outside the card, whose padding would wrap a row on a phone.
 */
export function printBoard(live: Pairs, given: PairsScreen, context: ViewContext): Block[] {
  const { t, art } = context;
  const [state, screen] = context.cue === LOOK ? showLook(live, given) : [live, given];
  const [one, other] = state.outcome ? [] : (state.swapped ?? []);
  // A level's ending needs the height for its stars and for its mode's own lines.
  const isLevelOver = state.level !== undefined && state.outcome !== undefined;
  const status = text(
    `### ${art.inText(screen.icon)} ${screen.title}`,
    !isLevelOver && (one && other ? t("pairs.swapped", { one, other }) : t(screen.variant.rule)),
    ...describeScore(state, screen, context),
    !isLevelOver && (screen.showAll ? t(screen.showAll) : describeLastMove(t, state, screen)),
  );
  return [
    card(screen.accent, status),
    ...drawTiles(state, screen, context),
    state.outcome ? drawEnding(state, screen, context) : drawControls(state, context),
  ];
}

function showLook(state: Pairs, screen: PairsScreen): [Pairs, PairsScreen] {
  const { seconds = 0, isMirrored } = screen.variant.look ?? {};
  const board = isMirrored ? state.board.map((faces) => faces.toReversed()) : state.board;
  return [
    { ...state, board },
    { ...screen, showAll: msg("pairs.looking", { seconds }) },
  ];
}

function drawTiles(state: Pairs, screen: PairsScreen, { art, move, narrow }: ViewContext): Block[] {
  const { board, outcome } = state;
  const [tiles, columns] = [listTiles(board), fitColumns(state, narrow)];
  if (outcome && tiles.length > MAX_TILES_ENDING_AS_BUTTONS) {
    const faces = tiles.map((tile) => art.inText(screen.front(faceAt(board, tile), tile)));
    return [text(...chunks(faces, columns).map((line) => line.join(" ")))];
  }
  const buttons = tiles.map((tile) =>
    button(move(String(tile)), drawTile(state, screen, art, tile)),
  );
  return rows(buttons, columns);
}

/** A tile that shows something stays enabled, because phones dim a disabled button. */
function drawTile(state: Pairs, screen: PairsScreen, art: Art, tile: number): ButtonLook {
  const colour = findColour(state, screen.variant, tile);
  if (colour || state.outcome || screen.showAll)
    return { colour, ...art.onButton(screen.front(faceAt(state.board, tile), tile)) };
  const isLocked = findObstacle(state, screen.variant, tile) === "locked";
  const back = art.onButton(findBack(tile, isLocked));
  // The rest of a double tap on the button that dealt this board must not use up its one look.
  if (awaitsLook(state, screen.variant)) return { guarded: true, ...back };
  if (state.swapped?.includes(tile)) return { colour: "blue", ...back };
  // Without our art, only the dimming can show that a tile is locked.
  return isLocked && !art.isDrawn ? { disabled: true, ...back } : back;
}

function findColour(state: Pairs, variant: PairsVariant, tile: number): ButtonColour | undefined {
  if (isMatched(state, tile)) return "green";
  if (!state.picked.includes(tile)) return undefined;
  return listWaiting(state, variant).includes(tile) ? "blue" : "red";
}

function drawControls({ seen }: Pairs, { t, move }: ViewContext): Row {
  return row(
    button(move(TYPE), { label: t("pairs.type") }),
    button(move(QUIT), { label: t("common.quit"), guarded: seen.length === 0 }),
  );
}

function describeScore(state: Pairs, screen: PairsScreen, context: ViewContext): string[] {
  const { t, art, players } = context;
  const { sets, size } = screen.variant;
  if (isDuel(state)) {
    const key = size === TRIPLE ? "pairs.points.triples" : "pairs.points";
    return players.map(({ name }, seat) =>
      t(key, { name: plain(name), count: state.points[seat] ?? 0 }),
    );
  }
  const { level, par = 0, tries } = state;
  const found = countFound(state);
  const progress = t(size === TRIPLE ? "pairs.found.triples" : "pairs.found", {
    found,
    pairs: sets,
  });
  const score = `${progress} · ${t(screen.count ?? msg("pairs.score", { count: tries }))}`;
  if (!level || state.outcome) return [score];
  // Each set that is left takes a try, so a star that is out of reach goes at once.
  const inReach = countStars(level, par, tries + sets - found);
  return [score, `-# ${drawMark(t, art, level, par, Math.max(inReach, 1))}`];
}

function drawMark(t: Translator, art: Art, level: Level, par: number, stars: number): string {
  return `${drawStars(art, stars)} ${t(describeMark(level, par, stars as 1 | 2 | 3))}`;
}

/** Names what is face up. It is always one line on a phone. */
function describeLastMove(t: Translator, state: Pairs, { variant, nameFace }: PairsScreen): string {
  const { picked, board, outcome } = state;
  const isWaiting = listWaiting(state, variant).length > 0;
  const [first, second] = [picked[0], picked.at(-1)];
  if (outcome && (isWaiting || first === undefined)) return t("pairs.over");
  if (variant.look && awaitsLook(state, variant))
    return t("pairs.tapToLook", { seconds: variant.look.seconds });
  if (first === undefined || second === undefined)
    return variant.size === TRIPLE
      ? t("pairs.turnThree")
      : t("pairs.turnTwo", { piece: variant.piece });
  const [face, otherFace] = [nameFace(faceAt(board, first)), nameFace(faceAt(board, second))];
  const listPicked = (): string => t.list(picked.map(String));
  if (isWaiting) return t("pairs.turnAnother", { face, first: listPicked() });
  if (!isMatched(state, first)) return t("pairs.miss", { face, first, otherFace, second });
  if (face !== otherFace) return t("pairs.match.cards", { face, otherFace });
  if (variant.size === TRIPLE) return t("pairs.match.triple", { face, tiles: listPicked() });
  return t("pairs.match", { face, first, second });
}

function drawEnding(state: Pairs, screen: PairsScreen, context: ViewContext): Block {
  const { t, art } = context;
  const { level, par = 0, tries, outcome } = state;
  const faces = t.list(state.matches.map(screen.nameFace));
  const matched = faces ? t("pairs.matched", { faces }) : t("pairs.matchedNone");
  if (isDuel(state)) return text(matched);
  if (tries === 0) return text(t("pairs.untouched"));
  const verdict = screen.verdict && t(screen.verdict);
  const isFlawless =
    outcome === "won" &&
    !screen.hasCheated &&
    state.forgotten.length === 0 &&
    !listMarks(state).includes(MARKS.slip);
  const praise = isFlawless && t("pairs.review.flawless");
  if (!level) return text(verdict, matched, praise, compareWithPerfect(t, state, screen));
  const stars = outcome === "won" ? countStars(level, par, tries) : 0;
  const next = stars < MAX_STARS && drawMark(t, art, level, par, stars + 1);
  return text(
    `## ${drawStars(art, stars)}`,
    verdict,
    next ? t("pairs.nextStar", { mark: next }) : praise,
  );
}

function compareWithPerfect(t: Translator, state: Pairs, screen: PairsScreen): string | undefined {
  if (screen.hasCheated) return undefined;
  const { variant } = screen;
  const { piece, averageTries = 0 } = variant;
  const seen = t("pairs.review.seen", {
    piece,
    seen: state.seen.length,
    forgot: state.forgotten.length,
  });
  if (!state.order) return `-# ${seen} ${t("pairs.average", { count: averageTries })}`;
  const count = countPerfectTries(state.order, variant);
  return `-# ${seen} ${count ? t("pairs.fewest", { count }) : t("coach.pairs.unwinnable")}`;
}
