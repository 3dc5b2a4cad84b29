import { ComponentType } from "discord-api-types/v10";
import type { Art, Piece } from "../../../ui/art.ts";
import { type Block, button, card, row, text } from "../../../ui/blocks.ts";
import { ICONS } from "../../../ui/icons.ts";
import { countdown } from "../../../ui/text.ts";
import { msg, type Text, type Translator } from "../../../ui/translator.ts";
import type { ViewContext } from "../../game.ts";
import { COLUMN_LABELS, gemPiece, MARK_KEYS, type Mark, ROW_LABELS } from "../art.ts";
import { type Cell, DIRECTIONS, TIMED_GRID as GRID, gemAt, unpack } from "../grid.ts";
import { ACTIONS, type Crush } from "../position.ts";
import {
  ACCENT,
  controlButton,
  describeMove,
  describeStatus,
  gemButton,
  heading,
  hintButton,
  plainLegend,
} from "../view.ts";
import {
  drawPicture,
  explainMistyped,
  GAME_MS,
  lastCell,
  type State,
  shows,
  showsColumn,
  showsRow,
  windowRows,
} from "./rules.ts";

/** Discord's live countdown gives only whole minutes until about here, and seconds from here on. */
const COUNTDOWN_MS = 45_000;

export function view(state: State, context: ViewContext<Crush>): Block[] {
  if (state.phase === "running") return runningView(state, context);
  if (state.phase !== "paused") return endView(state, context);
  if (state.asking) return confirmView(state, context);
  return state.solo ? pausedView(state, context) : waitingView(state, context);
}

const standing = (t: Translator, { score, timeLeft }: State): string =>
  t("match3.standing", { score, time: clock(timeLeft) });

// A loaded game shows this too, so nothing here may suppose that the pause has just begun.
function pausedView(state: State, { t, move, links, nameSave, practice }: ViewContext): Block[] {
  const saved = nameSave !== undefined;
  const summary = text(
    heading(t, "match3.paused"),
    standing(t, state),
    saved && t("match3.saved"),
    practice && t("match3.practiceReason"),
    `-# ${t("match3.pausedHelp")}`,
  );
  return [
    card(ACCENT, summary),
    row(
      button(move(ACTIONS.resume), { label: t("match3.button.resume"), colour: "blue" }),
      button(move(ACTIONS.save), { label: t("match3.button.save") }),
      button(move(ACTIONS.type), { label: t("match3.button.type") }),
    ),
    ...(saved ? [row(button(nameSave, { label: t("saves.name") }))] : []),
    row(
      button(move(ACTIONS.askStart), { label: t("match3.button.start") }),
      button(links.load, { label: t("match3.button.load") }),
      // A second tap on Pause can land here, so an unsaved game asks first.
      button(move(saved ? ACTIONS.exit : ACTIONS.askExit), {
        label: t("match3.button.exit"),
        guarded: saved,
      }),
    ),
  ];
}

function confirmView(state: State, { t, move, links }: ViewContext): Block[] {
  const isExit = state.asking === "exit";
  return [
    card(
      ACCENT,
      text(
        heading(t, "match3.paused"),
        standing(t, state),
        t(isExit ? "match3.askExit" : "match3.askStart"),
      ),
    ),
    row(
      button(isExit ? move(ACTIONS.exit) : links.start, {
        label: t(isExit ? "match3.button.exit" : "common.newGame"),
        colour: "red",
        guarded: true,
      }),
    ),
    // The safe answer is last, where a stray tap lands.
    row(button(move(ACTIONS.pause), { label: t("match3.button.keep"), colour: "blue" })),
  ];
}

/** Only a solo game can be paused, so this one has either not begun or been interrupted. */
function waitingView(state: State, { t, move }: ViewContext): Block[] {
  const begun = state.timeLeft < GAME_MS;
  const why = `-# ${t(begun ? "match3.interrupted" : "match3.readyHelp")}`;
  return [
    card(
      ACCENT,
      text(heading(t, begun ? "match3.paused" : "match3.ready"), standing(t, state), why),
    ),
    row(
      button(move(ACTIONS.resume), {
        label: t(begun ? "match3.button.resume" : "match3.button.start"),
        colour: "blue",
      }),
      button(move(ACTIONS.exit), { label: t("match3.button.exit"), guarded: true }),
    ),
  ];
}

function endView(state: State, { t, practice }: ViewContext): Block[] {
  const summary = text(
    heading(t, state.phase === "timeUp" ? "match3.timeUp" : "match3.gameOver"),
    standing(t, state),
    `${drawPicture(state)} ${t("match3.moves", { count: state.moves })}`,
    state.last && `-# ${t(describeMove(state.last))}`,
    practice && t("match3.practice"),
  );
  return [card(ACCENT, summary)];
}

/**
 * From the column letters down it is as tall as a small phone's screen, so only two lines of text
 * fit under the board. There is no container, whose padding would wrap the board and the buttons.
 */
function runningView(state: State, context: ViewContext<Crush>): Block[] {
  const { t, art, move, practice } = context;
  const { kinds, window, solo } = state;
  const board = unpack(state.board);
  const detail = practice ? msg("match3.practiceLabel") : msg("match3.kindsOfGem", { kinds });
  const controls = solo ? (["type", "pause", "save"] as const) : (["type"] as const);
  return [
    text(
      t("match3.titleLine", { detail }),
      `-# ${keyLine(state, context)}`,
      plainLegend(GRID, state, context),
      boardText(state, art),
    ),
    scoreBar(state, context),
    ...windowRows(window).map((cells) =>
      row(...cells.map((cell) => gemButton(state, cell, gemAt(board, cell), context))),
    ),
    row(...DIRECTIONS.map((way) => button(move(way), art.onButton(ICONS[way])))),
    row(
      ...controls.map((name) => controlButton(name, ACTIONS[name], context)),
      hintButton(GRID, state, context),
    ),
  ];
}

/** No cell has changed before the first move, so until then the line says how to play. */
function keyLine(state: State, { t, art }: ViewContext): string {
  if (state.moves === 0) return t("match3.key.start", { mark: windowMark(state, art) });
  return `${t(explainWindow(state, art))} · ${t(explainChanged(art))}`;
}

/** Our art draws the window as a panel. A plain board names its corners. */
function windowMark({ window }: State, art: Art): string {
  const corners = `${GRID.cellName(window)}–${GRID.cellName(lastCell(window))}`;
  return art.isDrawn ? art.inText(MARK_KEYS.window) : corners;
}

const explainWindow = (state: State, art: Art): Text =>
  msg("match3.key.window", { mark: windowMark(state, art) });

const explainChanged = (art: Art): Text =>
  msg("match3.key.changed", { mark: art.inText(MARK_KEYS.changed) });

/** Exit is here, in view but out of reach of a thumb that misses an arrow. */
function scoreBar(state: State, context: ViewContext): Block {
  const { t, move, now, elapsed } = context;
  const left = Math.max(0, state.timeLeft - elapsed);
  const time = left > COUNTDOWN_MS ? clock(left) : countdown(now + left);
  return {
    type: ComponentType.Section,
    components: [
      text(t("match3.scoreLine", { score: state.score, time }), statusLine(state, context)),
    ],
    accessory: button(move(ACTIONS.exit), { label: t("match3.button.exit") }),
  };
}

/** The key above the board is off a small screen, so each mark is explained here as it first appears. */
function statusLine(state: State, { t, art }: ViewContext): string {
  const { moves, last, picked, hint, notice } = state;
  const mistyped = explainMistyped(state);
  if (mistyped) return `⚠️ ${t(mistyped)}`;
  if (moves === 1 && last && picked === undefined && !hint && !notice)
    return t("match3.status.first", { points: last.points, key: explainChanged(art) });
  return t(describeStatus(GRID, state) ?? explainWindow(state, art));
}

const OUTSIDE_WINDOW = "▪️";
const CHANGED_COLUMN = "🔺";
const PICKED_COLUMN = "👆";
const PICKED_ROW = "👈";

/**
 * The board, never more than eleven emoji wide, which is all that a phone has room for. Row numbers
 * come last, where their width cannot push the columns out of line. Our art marks each cell.
 * Unicode cannot, so it marks the rows and columns at the board's edges.
 */
function boardText(state: State, art: Art): string {
  const board = unpack(state.board);
  const lines = GRID.rows.map((cells, row) => {
    const gems = cells.map((cell) =>
      art.inText(gemPiece(gemAt(board, cell), findMark(state, cell))),
    );
    return gems.join("") + rowLabel(state, row, art);
  });
  const header = COLUMN_LABELS.map((label) => art.inText(label)).join("");
  return [header, ...lines, ...(art.isDrawn ? [] : [columnMarks(state)])].join("\n");
}

function findMark({ window, picked, hint, changed }: State, cell: Cell): Mark {
  if (!shows(window, cell)) return changed?.includes(cell) ? "changed" : "none";
  if (cell === picked) return "picked";
  if (hint?.swap.includes(cell)) return "hint";
  return "window";
}

function rowLabel({ window, picked }: State, row: number, art: Art): string {
  const label = art.inText(ROW_LABELS[row] as Piece);
  if (art.isDrawn) return label;
  if (picked !== undefined && GRID.toRow(picked) === row) return PICKED_ROW;
  return showsRow(window, row) ? label : ` ${row + 1}`;
}

function columnMarks({ window, picked, changed = [] }: State): string {
  const marks = COLUMN_LABELS.map(({ unicode }, column) => {
    if (picked !== undefined && GRID.toColumn(picked) === column) return PICKED_COLUMN;
    if (showsColumn(window, column)) return unicode;
    return changed.some((cell) => GRID.toColumn(cell) === column) ? CHANGED_COLUMN : OUTSIDE_WINDOW;
  });
  return marks.join("");
}

const SECOND_MS = 1000;
const MINUTE_SECONDS = 60;

/** "2:41". It rounds up, so only a finished game reads 0:00. */
function clock(ms: number): string {
  const seconds = Math.ceil(Math.max(0, ms) / SECOND_MS);
  const pastMinute = String(seconds % MINUTE_SECONDS).padStart(2, "0");
  return `${Math.floor(seconds / MINUTE_SECONDS)}:${pastMinute}`;
}

export const describeSave = ({ score, timeLeft, kinds }: State): Text =>
  msg("match3.describeSave", { score, time: clock(timeLeft), kinds });
