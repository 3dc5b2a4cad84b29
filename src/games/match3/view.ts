import { type Block, button, card, row, text } from "../../ui/blocks.ts";
import type { Translator } from "../../ui/translator.ts";
import { msg } from "../../ui/translator.ts";
import type { Links, ViewContext } from "../game.ts";
import { ACTIONS } from "./actions.ts";
import { ACCENT, heading } from "./board-parts.ts";
import { CLEAR } from "./clear/rules.ts";
import { picture } from "./look.ts";
import { PUZZLE, PUZZLE_MOVES } from "./puzzle/rules.ts";
import { runningView } from "./running-view.ts";
import { GAME_MS, type State } from "./state.ts";
import { clock, describeMove } from "./text.ts";

/** The handler in the command file that shows the table. */
export const TOP_TEN = "top";

export function view(state: State, context: ViewContext): Block[] {
  if (state.phase === "running") return runningView(state, context);
  if (state.phase !== "paused") return endView(state, context);
  if (state.asking) return confirmView(state, context);
  return state.solo ? pausedView(state, context) : waitingView(state, context);
}

export function menuView(kinds: number, links: Links, t: Translator): Block[] {
  return [
    card(
      ACCENT,
      text(heading(t, msg("match3.variant", { kinds })), t("match3.menu", { moves: PUZZLE_MOVES })),
    ),
    row(
      button(links.start, { label: t("match3.button.start"), colour: "blue" }),
      button(links.to(PUZZLE), { label: t("puzzle.name") }),
      button(links.to(CLEAR), { label: t("clear.name") }),
    ),
    row(
      button(links.load, { label: t("match3.button.load") }),
      button(links.to(TOP_TEN), { label: t("match3.button.top") }),
    ),
  ];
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
      }),
    ),
    // The safe answer is last, where a stray tap lands.
    row(button(move(ACTIONS.pause), { label: t("match3.button.keep"), colour: "blue" })),
  ];
}

/** A daily or a duel cannot be paused, so it has either not begun or been interrupted. */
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
      button(move(ACTIONS.exit), { label: t("match3.button.exit") }),
    ),
  ];
}

function endView(state: State, { t, practice }: ViewContext): Block[] {
  const summary = text(
    heading(t, state.phase === "timeUp" ? "match3.timeUp" : "match3.gameOver"),
    standing(t, state),
    `${picture(state.pace)} ${t("match3.moves", { count: state.moves })}`,
    state.last && `-# ${t(describeMove(state.last))}`,
    practice && t("match3.practice"),
  );
  return [card(ACCENT, summary)];
}
