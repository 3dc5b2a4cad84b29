import {
  type Block,
  type Button,
  type ButtonColour,
  button,
  card,
  type Row,
  row,
  text,
} from "../../ui/blocks.ts";
import { ICONS } from "../../ui/icons.ts";
import { type MessageKey, msg, type Text, type Translator } from "../../ui/translator.ts";
import type { ViewContext } from "../game.ts";
import { ACTIONS, gemAction } from "./actions.ts";
import type { Tally } from "./cascade.ts";
import { type Gem, gemAt, isPower, kindOf, UNSEEN, unpack } from "./gems.ts";
import type { Cell, Grid } from "./grid.ts";
import { CRUSH, EMPTY_CELL, emojiOf, gemPiece, type Mark } from "./look.ts";
import { type Crush, hintFor, type Position } from "./position.ts";

// The parts that the boards of the timed game and Puzzle have in common.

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

/** A board that is all buttons, or the crush that is being shown in its place. */
export function boardRows(
  grid: Grid,
  position: Pick<Position, "board" | "picked" | "hint">,
  context: ViewContext<Crush>,
): Row[] {
  const { art, move, cue } = context;
  const board = unpack(cue?.board ?? position.board);
  const cellButton = (cell: Cell): Button => {
    const [id, gem] = [move(gemAction(cell)), gemAt(board, cell)];
    if (gem === UNSEEN) return button(id, { emoji: EMPTY_CELL, disabled: true });
    if (cue?.cells.includes(cell)) return button(id, art.onButton(CRUSH));
    return gemButton(position, cell, gem, context);
  };
  return grid.rows.map((cells) => row(...cells.map(cellButton)));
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
  name: "hint" | "type" | "pause" | "save" | "exit",
  action: string,
  { t, art, move }: ViewContext,
): Button {
  const face = art.isDrawn ? art.onButton(ICONS[name]) : { label: t(`match3.button.${name}`) };
  return button(move(action), face);
}

/** One short line, whatever happens, so that the buttons stay where the thumb is. */
export function statusLine(
  grid: Grid,
  position: Position,
  opening: Text,
  { t, art }: ViewContext,
): string {
  const status = statusOf(grid, position) ?? opening;
  if (position.hint) return t(status);
  const { cost } = hintFor(grid, position);
  return t("match3.status.withPrice", { status, cost, hint: art.inText(ICONS.hint) });
}

function statusOf(grid: Grid, { notice, picked, hint, last }: Position): Text | undefined {
  if (notice === "reshuffled") return msg("match3.status.reshuffled");
  if (notice) return msg("match3.status.noRun", { swap: grid.swapName(notice.noRun) });
  if (picked !== undefined) return msg("match3.status.picked", { cell: grid.cellName(picked) });
  if (hint) return msg("match3.status.hint", { swap: grid.swapName(hint.swap), cost: hint.cost });
  return last && headline(last);
}

export function headline({ gems, cascades, bursts, points }: Tally): Text {
  if (cascades > 0) return msg("match3.status.cascade", { cascades, points });
  if (bursts > 0) return msg("match3.status.burst", { bursts, points });
  return msg("match3.status.crush", { gems, points });
}

/** In Unicode a power gem does not look like its kind. The line is there even with none to name. */
export function powerLegend(
  grid: Grid,
  { board }: Position,
  { t, art }: ViewContext,
): string | undefined {
  if (art.isDrawn) return undefined;
  const powers = [...new Set(unpack(board).filter(isPower))];
  if (powers.length === 0) return t("match3.power.none", { run: grid.powerRun });
  const pairs = powers.map((gem) =>
    t("match3.power.pair", { power: emojiOf(gem), gem: emojiOf(kindOf(gem)) }),
  );
  return powers.length > MAX_POWERS_NAMED
    ? pairs.join(" ")
    : t("match3.power.some", { pairs: pairs.join(" ") });
}
