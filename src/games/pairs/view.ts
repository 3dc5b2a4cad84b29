import {
  type Block,
  type ButtonColour,
  type ButtonLook,
  button,
  type Row,
  row,
} from "../../ui/blocks.ts";
import { count, plain } from "../../ui/text.ts";
import { QUIT, type ViewContext } from "../game.ts";
import { type Face, faceOf, isPair, tileAt } from "./board.ts";
import type { Mode } from "./mode.ts";
import { TYPE } from "./play.ts";
import { obstacleTo, type Pairs, waitingTile } from "./rules.ts";

export interface TileStyle {
  faceUp(face: Face): Pick<ButtonLook, "label" | "emoji">;
  showAll?: boolean;
}

/** The rows stand outside any card, whose padding would push the fourth button off a phone. */
export function printBoard(
  state: Pairs,
  mode: Mode,
  context: ViewContext,
  style: TileStyle,
): Block[] {
  const rows = state.board.map((faces, rowIndex) =>
    row(
      ...faces.map((face, column) => {
        const tile = tileAt(state.board, rowIndex, column);
        return button(context.move(String(tile)), lookOf(state, mode, style, tile, face));
      }),
    ),
  );
  return state.outcome ? rows : [...rows, controls(context)];
}

function lookOf(state: Pairs, mode: Mode, style: TileStyle, tile: number, face: Face): ButtonLook {
  const over = state.outcome !== undefined;
  const disabled = over || obstacleTo(state, mode, tile) !== undefined || undefined;
  const colour = colourOf(state, tile, face);
  if (!colour && !over && !style.showAll) return { label: String(tile), disabled };
  const { label, emoji } = style.faceUp(face);
  return { label, emoji, colour, disabled };
}

function colourOf(state: Pairs, tile: number, face: Face): ButtonColour | undefined {
  if (state.matches.includes(face)) return "green";
  if (!state.picked.includes(tile)) return undefined;
  return tile === waitingTile(state) ? "blue" : "red";
}

function controls(context: ViewContext): Row {
  return row(
    button(context.move(TYPE), { label: "Type position", colour: "blue" }),
    button(context.move(QUIT), { label: "Quit" }),
  );
}

/** Names what is face up. Always one line on a phone, so the board never shifts under a finger. */
export function lastMove(state: Pairs, mode: Mode): string {
  const [first, second] = state.picked;
  if (first === undefined) return `Turn two ${mode.piece}s.`;
  const face = `**${faceOf(state.board, first)}**`;
  if (second === undefined) return `${face} at ${first}. Turn another.`;
  if (isPair(state.board, first, second)) return `A match! ${face} at ${first} and ${second}.`;
  return `Miss: ${face} at ${first}, **${faceOf(state.board, second)}** at ${second}.`;
}

/** A line for each player of a duel. */
export function standings(state: Pairs, context: ViewContext): string {
  return context.players
    .map((player, seat) => `${plain(player.name)}: ${count(state.points[seat] ?? 0, "pair")}`)
    .join("\n");
}
