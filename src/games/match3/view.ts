import {
  type Block,
  type Button,
  type ButtonColour,
  button,
  card,
  row,
  text,
} from "../../ui/blocks.ts";
import { ICONS } from "../../ui/icons.ts";
import { type MessageKey, msg, type Text, type Translator } from "../../ui/translator.ts";
import type { ViewContext } from "../game.ts";
import { CRUSH, EMPTY_CELL, gemPiece, type Mark, toEmoji } from "./art.ts";
import type { Tally } from "./cascade.ts";
import type { Cell, Grid } from "./grid.ts";
import { type Gem, gemAt, isPower, toKind, UNSEEN, unpack } from "./grid.ts";
import { ACTIONS, type Crush, findHint, gemAction, type Position } from "./position.ts";

// The parts that the screens of the three modes have in common.

export const ACCENT = 0x9b59d0;

/** With more than this many, the legend drops its heading to stay on one line of a phone. */
const MAX_POWERS_NAMED = 3;

const COLOURS: Partial<Record<Mark, ButtonColour>> = { picked: "blue", hint: "green" };

export function gemButton(
  { picked, hint }: Pick<Position, "picked" | "hint">,
  cell: Cell,
  gem: Gem,
  { art, move }: ViewContext,
): Button {
  const unlessPicked = hint?.swap.includes(cell) ? "hint" : "none";
  const mark = cell === picked ? "picked" : unlessPicked;
  return button(move(gemAction(cell)), {
    ...art.onButton(gemPiece(gem, mark)),
    colour: COLOURS[mark],
  });
}

/** The rows of a board that is all buttons, or the crush that is being shown in its place. */
export function boardButtons(
  grid: Grid,
  position: Pick<Position, "board" | "picked" | "hint">,
  context: ViewContext<Crush>,
): Button[][] {
  const { art, move, cue } = context;
  const board = unpack(cue?.board ?? position.board);
  const cellButton = (cell: Cell): Button => {
    const [id, gem] = [move(gemAction(cell)), gemAt(board, cell)];
    if (gem === UNSEEN) return button(id, { emoji: EMPTY_CELL, disabled: true });
    if (cue?.cells.includes(cell)) return button(id, art.onButton(CRUSH));
    return gemButton(position, cell, gem, context);
  };
  return grid.rows.map((cells) => cells.map(cellButton));
}

export const heading = (t: Translator, detail: MessageKey | Text): string =>
  `### ${t("match3.title")} · ${t(detail)}`;

/** Exit is next to the gems, so it asks first. */
export function askExitView(
  mode: MessageKey,
  lines: readonly Text[],
  { t, move, practice }: ViewContext,
): Block[] {
  const reason = practice && t("match3.practiceReason");
  return [
    card(ACCENT, text(heading(t, mode), ...lines.map((line) => t(line)), reason)),
    row(
      button(move(ACTIONS.resume), { label: t("match3.button.resume"), colour: "blue" }),
      button(move(ACTIONS.exit), { label: t("match3.button.exit"), guarded: true }),
    ),
  ];
}

/** An icon as wide as a gem, or a word where there is no art. */
export function controlButton(
  name: "hint" | "type" | "pause" | "save",
  action: string,
  { t, art, move }: ViewContext,
): Button {
  const face = art.isDrawn ? art.onButton(ICONS[name]) : { label: t(`match3.button.${name}`) };
  return button(move(action), face);
}

/** One short line, whatever happens, so that the buttons stay where the thumb is. */
export function describeStatus(
  grid: Grid,
  { notice, picked, hint, last }: Position,
): Text | undefined {
  if (notice === "reshuffled") return msg("match3.status.reshuffled");
  if (notice) return msg("match3.status.noRun", { swap: grid.swapName(notice.noRun) });
  if (picked !== undefined) return msg("match3.status.picked", { cell: grid.cellName(picked) });
  if (hint) return msg("match3.status.hint", { swap: grid.swapName(hint.swap) });
  return last && headline(last);
}

/** Once it has been paid for, a hint is free until the board changes. */
const findHintPrice = (grid: Grid, position: Position): number =>
  position.hint ? 0 : findHint(grid, position).cost;

/** It goes last in its row, where the width of its price moves no other button. */
export function hintButton(grid: Grid, position: Position, context: ViewContext): Button {
  const hint = controlButton("hint", ACTIONS.hint, context);
  const { t, art, cue } = context;
  if (!art.isDrawn || cue) return hint;
  const cost = findHintPrice(grid, position);
  return {
    ...hint,
    label: cost > 0 ? t("match3.button.price", { cost }) : t("match3.button.free"),
  };
}

export const describeMove = (tally: Tally): Text => msg("match3.lastMove", { ...tally });

export function headline({ gems, cascades, bursts, points }: Tally): Text {
  if (cascades > 0) return msg("match3.status.cascade", { cascades, points });
  if (bursts > 0) return msg("match3.status.burst", { bursts, points });
  return msg("match3.status.crush", { gems, points });
}

/** A plain board has no room for a price on Hint, and its power gems do not look like their kind. */
export function plainLegend(
  grid: Grid,
  position: Position,
  context: ViewContext<Crush>,
): string | undefined {
  const { t, art, cue } = context;
  if (art.isDrawn) return undefined;
  const powers = describePowers(grid, cue?.board ?? position.board, t);
  if (cue) return `-# ${powers}`;
  const cost = findHintPrice(grid, position);
  return `-# ${powers} · ${t("match3.key.hint", { cost, hint: art.inText(ICONS.hint) })}`;
}

function describePowers(grid: Grid, board: string, t: Translator): string {
  const powers = [...new Set(unpack(board).filter(isPower))];
  if (powers.length === 0) return t("match3.power.none", { run: grid.powerRun });
  const pairs = powers
    .map((gem) => t("match3.power.pair", { power: toEmoji(gem), gem: toEmoji(toKind(gem)) }))
    .join(" ");
  return powers.length > MAX_POWERS_NAMED ? pairs : t("match3.power.some", { pairs });
}
