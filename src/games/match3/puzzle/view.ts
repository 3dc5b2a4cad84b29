import { type Block, card, row, text } from "../../../ui/blocks.ts";
import { ICONS } from "../../../ui/icons.ts";
import { msg, type Text } from "../../../ui/translator.ts";
import type { ViewContext } from "../../game.ts";
import { ACTIONS } from "../actions.ts";
import {
  ACCENT,
  askExitView,
  boardRows,
  controlButton,
  heading,
  headline,
  powerLegend,
  statusLine,
} from "../board-parts.ts";
import { PUZZLE_GRID as GRID } from "../grid.ts";
import type { Crush } from "../position.ts";
import { describeMove } from "../text.ts";
import { hasEnded, MAX_STARS, PUZZLE_MOVES, type Puzzle, starScores, starsOf } from "./rules.ts";

export function puzzleView(state: Puzzle, context: ViewContext<Crush>): Block[] {
  if (hasEnded(state)) return endView(state, context);
  if (state.phase === "running") return boardView(state, context);
  return askExitView("puzzle.name", [standing(state), msg("puzzle.askExit")], context);
}

export const describePuzzle = ({ score, moves }: Puzzle): Text =>
  msg("puzzle.describeSave", { score, left: PUZZLE_MOVES - moves });

const standing = ({ score, moves }: Puzzle): Text =>
  msg("puzzle.standing", { score, left: PUZZLE_MOVES - moves });

/** It takes all 40 of a message's components, so nothing may be put around it. */
function boardView(state: Puzzle, context: ViewContext<Crush>): Block[] {
  const { t, cue, practice, slot } = context;
  const kind = practice ? "practice" : slot;
  return [
    text(
      t("puzzle.titleLine", { kind, par: state.par }),
      powerLegend(GRID, { ...state, board: cue?.board ?? state.board }, context),
      t(standing(state)),
      cue && state.last
        ? t(headline(state.last))
        : statusLine(GRID, state, msg("puzzle.opening"), context),
    ),
    ...boardRows(GRID, state, context),
    row(
      controlButton("hint", ACTIONS.hint, context),
      controlButton("type", ACTIONS.type, context),
      // It is next to the gems, so it asks first.
      controlButton("exit", ACTIONS.askExit, context),
    ),
  ];
}

function endView(state: Puzzle, { t, art, practice }: ViewContext): Block[] {
  const { score, par, last } = state;
  const stars = starsOf(state);
  const icons = Array.from({ length: MAX_STARS }, (_, star) =>
    art.inText(star < stars ? ICONS.starFull : ICONS.starEmpty),
  );
  const next = starScores(par)[stars - 1];
  const summary = text(
    heading(t, "puzzle.name"),
    `# ${icons.join("")}`,
    t("puzzle.result", { stars, score, par }),
    next === undefined
      ? t("puzzle.madePar", { over: score - par })
      : t("puzzle.nextStar", { short: next - score }),
    last && `-# ${t(describeMove(last))}`,
    `-# ${t("puzzle.aboutPar")}`,
    practice && t("match3.practice"),
  );
  return [card(ACCENT, summary)];
}
