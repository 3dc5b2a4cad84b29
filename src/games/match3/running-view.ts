import { ComponentType } from "discord-api-types/v10";
import { type Block, type Button, type ButtonColour, button, row, text } from "../../ui/blocks.ts";
import { count, countdown } from "../../ui/text.ts";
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
      prompt(state, board),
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
function scoreLine({ score }: State, { move, practice }: ViewContext): Block {
  const line = text(`**Score: ${score}**${practice ? " · Practice, not ranked" : ""}`);
  const exit = button(move(ACTIONS.exit), { label: "Exit", colour: "red" });
  return { type: ComponentType.Section, components: [line], accessory: exit };
}

function statusLines(state: State, board: Board, context: ViewContext): (string | undefined)[] {
  const left = Math.max(0, state.timeLeft - context.elapsed);
  return [
    `Time left: ${clock(left)} · ends ${countdown(context.now + left)}`,
    `-# ${state.last ? describeMove(state.last) : "Line up three or more of a kind."}`,
    powerLine(state, board),
  ];
}

function powerLine(state: State, board: Board): string | undefined {
  const powers = [...new Set(board.filter(isPower))];
  const legend = powers.map((gem) => `${emojiOf(gem)} is a power ${emojiOf(kindOf(gem))}`);
  const bursts = state.last?.bursts ? [`💥 ${count(state.last.bursts, "row")} burst`] : [];
  const parts = [...bursts, ...legend];
  return parts.length > 0 ? `-# ${parts.join(" · ")}` : undefined;
}

/** One short line, whatever happens, so that the buttons stay where the thumb is. */
function prompt({ notice, picked, hint, window }: State, board: Board): string {
  if (notice === "reshuffled") return "🔀 No move left: board reshuffled.";
  if (notice) return `No run: ${swapName(notice.noRun)} swapped back.`;
  if (picked !== undefined) {
    return `**${cellName(picked)}** ${emojiOf(gemAt(board, picked))} picked. Tap a neighbour.`;
  }
  if (hint) return `**Hint: ${swapName(hint.swap)}** · cost ${hint.cost} points`;
  return `Window **${cellName(window)}–${cellName(lastCell(window))}** · tap a gem`;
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

function controls(state: State, { move }: ViewContext): Block {
  const type = button(move(ACTIONS.type), { label: "Type move" });
  const hint = button(move(ACTIONS.hint), { label: "Hint" });
  if (!state.solo) return row(type, hint);
  const pause = button(move(ACTIONS.pause), { label: "Pause" });
  const save = button(move(ACTIONS.save), { label: "Save" });
  return row(type, hint, pause, save);
}
