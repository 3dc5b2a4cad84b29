import { type Block, type Button, button, card, row, text } from "../../../ui/blocks.ts";
import { msg, type Text } from "../../../ui/translator.ts";
import type { ViewContext } from "../../game.ts";
import { drawStars, MAX_STARS } from "../../level.ts";
import type { Crush } from "../position.ts";
import { ACTIONS } from "../position.ts";
import { ACCENT, askExitView, boardButtons, heading } from "../view.ts";
import { type Clear, countStars, describeMark, drawPicture, findGrid, hasEnded } from "./rules.ts";
import { listMoves, toBits } from "./solver.ts";

export function clearView(state: Clear, context: ViewContext<Crush>): Block[] {
  if (context.cue || state.phase === "running") return boardView(state, context);
  if (hasEnded(state)) return endView(state, context);
  const lines = [describeStanding(state), msg("clear.askExit")];
  return askExitView("clear.name", lines, context);
}

export const describeClear = ({ moves, par }: Clear): Text =>
  msg("clear.describeSave", { moves, par });

const describeStanding = ({ moves, par }: Clear): Text => msg("clear.standing", { moves, par });

/** Its three lines and its rows keep their height, so that the buttons stay where the thumb is. */
function boardView(state: Clear, context: ViewContext<Crush>): Block[] {
  const { t, art, move, cue, practice } = context;
  const isStuck = !cue && listMoves(toBits(state.board)).length === 0;
  const goBack = (action: "undo" | "restart"): Button =>
    button(move(ACTIONS[action]), {
      label: t(`clear.button.${action}`),
      colour: isStuck && action === "undo" ? "blue" : "grey",
      disabled: state.earlier.length === 0 || undefined,
      // A second tap on Resume would land on Undo, and cost a star.
      guarded: action === "restart" || state.isResumed,
    });
  return [
    text(
      t("clear.titleLine", { kind: practice ? "practice" : "ranked" }),
      `${t(describeStanding(state))} · ${t("clear.inReach", { stars: drawStars(art, countStars(state)) })}`,
      t(isStuck ? "clear.status.stuck" : describeStatus(state)),
    ),
    ...boardButtons(findGrid(state.board), state, context).map((buttons) => row(...buttons)),
    row(
      goBack("undo"),
      goBack("restart"),
      button(move(ACTIONS.askExit), { label: t("match3.button.exit") }),
    ),
  ];
}

function describeStatus(state: Clear): Text {
  if (state.noRun) return msg("match3.status.noRunHere");
  if (state.picked !== undefined) return msg("match3.status.pickedHere");
  return msg(state.moves === 0 ? "match3.status.opening" : "clear.status.next");
}

function endView(state: Clear, { t, art, practice }: ViewContext): Block[] {
  const { phase, moves, par } = state;
  const stars = countStars(state);
  const next = describeMark(state, stars + 1);
  const summary = text(
    heading(t, "clear.name"),
    `# ${drawStars(art, stars)}`,
    t(phase === "cleared" ? "clear.cleared" : "clear.gaveUp", { moves, par }),
    moves > 0 && drawPicture(state),
    phase === "cleared" && stars < MAX_STARS && `-# ${t("clear.nextStar", { mark: next })}`,
    practice && t("match3.practice"),
  );
  return [card(ACCENT, summary)];
}
