import { type Block, button, card, type Row, row, text } from "../../../ui/blocks.ts";
import { msg, type Text } from "../../../ui/translator.ts";
import type { ViewContext } from "../../game.ts";
import { drawStars } from "../../level.ts";
import { COLUMN_LABELS } from "../art.ts";
import { PUZZLE_GRID as GRID } from "../grid.ts";
import { ACTIONS, type Crush } from "../position.ts";
import {
  ACCENT,
  askExitView,
  boardButtons,
  describeMove,
  describeStatus,
  heading,
  headline,
  hintButton,
  plainLegend,
} from "../view.ts";
import { countStars, hasEnded, PUZZLE_MOVES, type Puzzle, starScores } from "./rules.ts";

/** Spaces that put a letter over each column of buttons. Discord trims a line that starts with one. */
const BEFORE_LETTERS = "\u200b\u2003";
const BETWEEN_LETTERS = "\u2003\u2003\u2002";

export function puzzleView(state: Puzzle, context: ViewContext<Crush>): Block[] {
  if (context.cue || state.phase === "running") return boardView(state, context);
  if (hasEnded(state)) return endView(state, context);
  return askExitView("puzzle.name", [standing(state), msg("puzzle.askExit")], context);
}

export const describePuzzle = ({ score, moves }: Puzzle): Text =>
  msg("puzzle.describeSave", { score, left: PUZZLE_MOVES - moves });

const standing = ({ score, moves }: Puzzle): Text =>
  msg("puzzle.standing", { score, left: PUZZLE_MOVES - moves });

/** It takes all 40 of a message's components, so nothing may be put around it. */
function boardView(state: Puzzle, context: ViewContext<Crush>): Block[] {
  const { t, art, move, cue, practice, slot } = context;
  const status = cue && state.last ? headline(state.last) : describeStatus(GRID, state);
  const letters = COLUMN_LABELS.slice(0, GRID.width).map(art.inText);
  return [
    text(
      t("puzzle.titleLine", { kind: practice ? "practice" : slot, par: state.par }),
      plainLegend(GRID, state, context),
      t(standing(state)),
      t(status ?? "match3.status.opening"),
      BEFORE_LETTERS + letters.join(BETWEEN_LETTERS),
    ),
    ...numberedRows(state, context),
    row(
      button(move(ACTIONS.askExit), { label: t("match3.button.exit") }),
      button(move(ACTIONS.type), { label: t("match3.button.type") }),
      hintButton(GRID, state, context),
    ),
  ];
}

/** A row's number is on its last button, whose width cannot push the columns out of line. */
function numberedRows(state: Puzzle, context: ViewContext<Crush>): Row[] {
  return boardButtons(GRID, state, context).map((buttons, index) =>
    row(
      ...buttons.map((it, column) =>
        column < GRID.width - 1 ? it : { ...it, label: String(index + 1) },
      ),
    ),
  );
}

function endView(state: Puzzle, { t, art, practice }: ViewContext): Block[] {
  const { score, par, last, phase } = state;
  const stars = phase === "finished" ? countStars(state) : 0;
  const summary = text(
    heading(t, "puzzle.name"),
    `# ${drawStars(art, stars)}`,
    t("puzzle.result", { stars, score, par }),
    t(describeShortfall(state, stars)),
    last && `-# ${t(describeMove(last))}`,
    `-# ${t("puzzle.aboutPar")}`,
    practice && t("match3.practice"),
  );
  return [card(ACCENT, summary)];
}

function describeShortfall({ score, par }: Puzzle, stars: number): Text {
  if (stars === 0) return msg("puzzle.abandoned", { moves: PUZZLE_MOVES });
  const next = starScores(par)[stars - 1];
  return next === undefined
    ? msg("puzzle.madePar", { over: score - par })
    : msg("puzzle.nextStar", { short: next - score });
}
