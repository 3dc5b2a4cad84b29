import {
  type Block,
  type ButtonColour,
  type ButtonLook,
  button,
  type Row,
  row,
} from "../../ui/blocks.ts";
import { plain } from "../../ui/text.ts";
import type { Translator } from "../../ui/translator.ts";
import type { ViewContext } from "../game.ts";
import { QUIT } from "../rules.ts";
import { type Face, faceOf, isPair, tileAt } from "./board.ts";
import { TYPE } from "./play.ts";
import { obstacleTo, type Pairs, waitingTile } from "./rules.ts";
import type { PairsVariant } from "./variant.ts";

export interface TileStyle {
  faceUp(face: Face): Pick<ButtonLook, "label" | "emoji">;
  showAll?: boolean;
}

/** The rows stand outside any card, whose padding would push the fourth button off a phone. */
export function printBoard(
  state: Pairs,
  variant: PairsVariant,
  context: ViewContext,
  style: TileStyle,
): Block[] {
  const rows = state.board.map((faces, rowIndex) =>
    row(
      ...faces.map((face, column) => {
        const tile = tileAt(state.board, rowIndex, column);
        return button(context.move(String(tile)), lookOf(state, variant, style, tile, face));
      }),
    ),
  );
  return state.outcome ? rows : [...rows, controls(context)];
}

function lookOf(
  state: Pairs,
  variant: PairsVariant,
  style: TileStyle,
  tile: number,
  face: Face,
): ButtonLook {
  const over = state.outcome !== undefined;
  const disabled = over || obstacleTo(state, variant, tile) !== undefined || undefined;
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

function controls({ t, move }: ViewContext): Row {
  return row(
    button(move(TYPE), { label: t("pairs.type"), colour: "blue" }),
    button(move(QUIT), { label: t("common.quit") }),
  );
}

/** Gives a face its name in the player's language. */
export type FaceName = (face: Face) => string;

/** Names what is face up. It is always one line on a phone, so the board never shifts. */
export function lastMove(
  t: Translator,
  state: Pairs,
  { piece }: PairsVariant,
  nameOf: FaceName,
): string {
  const [first, second] = state.picked;
  if (first === undefined) return t("pairs.turnTwo", { piece });
  const face = nameOf(faceOf(state.board, first));
  if (second === undefined) return t("pairs.turnAnother", { face, first });
  if (isPair(state.board, first, second)) return t("pairs.match", { face, first, second });
  return t("pairs.miss", { face, first, otherFace: nameOf(faceOf(state.board, second)), second });
}

export function matchedLine(t: Translator, { matches }: Pairs, nameOf: FaceName): string {
  if (matches.length === 0) return t("pairs.matchedNone");
  return t("pairs.matched", { faces: t.list(matches.map(nameOf)) });
}

/** What a board that is shared in turns reports: a line for each player, and the last move. */
export function sharedReport(
  state: Pairs,
  variant: PairsVariant,
  { t, players }: ViewContext,
  nameOf: FaceName,
): string[] {
  return [
    ...players.map(({ name }, seat) =>
      t("pairs.points", { name: plain(name), count: state.points[seat] ?? 0 }),
    ),
    state.outcome ? matchedLine(t, state, nameOf) : lastMove(t, state, variant, nameOf),
  ];
}
