import { ComponentType } from "discord-api-types/v10";
import { type Block, button, row, text } from "../../ui/blocks.ts";
import { ICONS } from "../../ui/icons.ts";
import { countdown } from "../../ui/text.ts";
import { msg } from "../../ui/translator.ts";
import type { ViewContext } from "../game.ts";
import { ACTIONS } from "./actions.ts";
import { controlButton, gemButton, powerLegend, statusLine } from "./board-parts.ts";
import { boardText } from "./board-text.ts";
import { gemAt, unpack } from "./gems.ts";
import { DIRECTIONS, TIMED_GRID as GRID } from "./grid.ts";
import type { State } from "./state.ts";
import { clock } from "./text.ts";
import { lastCell, windowRows } from "./window.ts";

/**
 * The score and the clock are under the board, so that a short screen shows them with the buttons.
 * There is no container: on a phone its padding would wrap both the board and the rows of buttons.
 */
export function runningView(state: State, context: ViewContext): Block[] {
  const { t, art, move, now, elapsed } = context;
  const { score, window, solo } = state;
  const board = unpack(state.board);
  const left = Math.max(0, state.timeLeft - elapsed);
  const opening = msg("match3.status.window", {
    from: GRID.cellName(window),
    to: GRID.cellName(lastCell(window)),
  });
  const controls = solo
    ? (["hint", "type", "pause", "save"] as const)
    : (["hint", "type"] as const);
  return [
    titleBar(state, context),
    text(
      boardText(state, art),
      t("match3.scoreLine", { score, time: clock(left), countdown: countdown(now + left) }),
      statusLine(GRID, state, opening, context),
    ),
    ...windowRows(window).map((cells) =>
      row(...cells.map((cell) => gemButton(state, cell, gemAt(board, cell), context))),
    ),
    row(...DIRECTIONS.map((way) => button(move(way), art.onButton(ICONS[way])))),
    row(...controls.map((name) => controlButton(name, ACTIONS[name], context))),
  ];
}

/** Exit sits up here, out of reach of a thumb that misses an arrow. */
function titleBar(state: State, context: ViewContext): Block {
  const { t, move, practice } = context;
  const detail = practice
    ? msg("match3.practiceLabel")
    : msg("match3.variant", { kinds: state.kinds });
  return {
    type: ComponentType.Section,
    components: [text(t("match3.titleLine", { detail }), powerLegend(GRID, state, context))],
    accessory: button(move(ACTIONS.exit), { label: t("match3.button.exit") }),
  };
}
