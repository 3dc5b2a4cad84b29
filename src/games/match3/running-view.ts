import { ComponentType } from "discord-api-types/v10";
import { type Block, type Button, type ButtonColour, button, row, text } from "../../ui/blocks.ts";
import { countdown } from "../../ui/text.ts";
import type { Text, Translator } from "../../ui/translator.ts";
import { msg } from "../../ui/translator.ts";
import type { ViewContext } from "../game.ts";
import { ACTIONS, gemAction } from "./actions.ts";
import { boardText } from "./board-text.ts";
import { type Board, gemAt, isPower, kindOf, unpack } from "./gems.ts";
import { type Cell, cellName, DIRECTIONS, type Direction, swapName } from "./grid.ts";
import { emojiOf } from "./look.ts";
import type { State } from "./state.ts";
import { clock, describeMove } from "./text.ts";
import { lastCell, slid, windowRows } from "./window.ts";

const ARROWS: Record<Direction, string> = { left: "⬅️", up: "⬆️", down: "⬇️", right: "➡️" };

// No container: on a phone its padding would wrap both the board and the rows of buttons.
export function runningView(state: State, context: ViewContext): Block[] {
  const board = unpack(state.board);
  const gemButton = (cell: Cell): Button =>
    button(context.move(gemAction(cell)), {
      emoji: emojiOf(gemAt(board, cell)),
      colour: gemColour(state, cell),
    });
  return [
    scoreLine(state, context),
    text(
      ...statusLines(state, board, context),
      boardText(board, state.window),
      context.t(prompt(state, board)),
    ),
    ...windowRows(state.window).map((cells) => row(...cells.map(gemButton))),
    row(...DIRECTIONS.map((direction) => arrowButton(state, direction, context))),
    controls(state, context),
  ];
}

/**
 * Exit sits up here, out of reach of a thumb that misses an arrow. That also leaves one row of
 * controls: a second would push the score off a phone's screen.
 */
function scoreLine({ score }: State, { t, move, practice }: ViewContext): Block {
  const line = text(t(practice ? "match3.scoreLinePractice" : "match3.scoreLine", { score }));
  const exit = button(move(ACTIONS.exit), { label: t("match3.button.exit"), colour: "red" });
  return { type: ComponentType.Section, components: [line], accessory: exit };
}

function statusLines(state: State, board: Board, context: ViewContext): (string | undefined)[] {
  const { t, now, elapsed } = context;
  const left = Math.max(0, state.timeLeft - elapsed);
  return [
    t("match3.timeLeft", { time: clock(left), countdown: countdown(now + left) }),
    `-# ${t(state.last ? describeMove(state.last) : "match3.howTo")}`,
    powerLine(t, state, board),
  ];
}

function powerLine(t: Translator, { last }: State, board: Board): string | undefined {
  const legend = [...new Set(board.filter(isPower))].map((gem) =>
    t("match3.power", { power: emojiOf(gem), gem: emojiOf(kindOf(gem)) }),
  );
  const parts = last?.bursts ? [t("match3.bursts", { count: last.bursts }), ...legend] : legend;
  return parts.length > 0 ? `-# ${parts.join(" · ")}` : undefined;
}

/** One short line, whatever happens, so that the buttons stay where the thumb is. */
function prompt({ notice, picked, hint, window }: State, board: Board): Text {
  if (notice === "reshuffled") return msg("match3.reshuffled");
  if (notice) return msg("match3.noRun", { swap: swapName(notice.noRun) });
  if (picked !== undefined) {
    return msg("match3.picked", { cell: cellName(picked), gem: emojiOf(gemAt(board, picked)) });
  }
  if (hint) return msg("match3.hint", { swap: swapName(hint.swap), cost: hint.cost });
  return msg("match3.window", { from: cellName(window), to: cellName(lastCell(window)) });
}

function gemColour({ picked, hint }: State, cell: Cell): ButtonColour {
  if (cell === picked) return "blue";
  return hint?.swap.includes(cell) ? "green" : "grey";
}

function arrowButton(state: State, direction: Direction, context: ViewContext): Button {
  return button(context.move(direction), {
    emoji: ARROWS[direction],
    colour: "blue",
    disabled: slid(state.window, direction) === undefined,
  });
}

function controls(state: State, { t, move }: ViewContext): Block {
  const type = button(move(ACTIONS.type), { label: t("match3.button.type") });
  const hint = button(move(ACTIONS.hint), { label: t("match3.button.hint") });
  if (!state.solo) return row(type, hint);
  const pause = button(move(ACTIONS.pause), { label: t("match3.button.pause") });
  const save = button(move(ACTIONS.save), { label: t("match3.button.save") });
  return row(type, hint, pause, save);
}
