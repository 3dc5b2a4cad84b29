import { type Block, type Button, button, card, row, text } from "../../ui/blocks.ts";
import { count } from "../../ui/text.ts";
import type { Links, ViewContext } from "../game.ts";
import { ACTIONS } from "./actions.ts";
import { picture } from "./look.ts";
import { runningView } from "./running-view.ts";
import { GAME_MS, type State } from "./state.ts";
import { clock, describeMove, SUMMARY, TITLE } from "./text.ts";

export const ACCENT = 0x9b59d0;
/** The handler in the command file that shows the table. */
export const TOP_TEN = "top";

export function view(state: State, context: ViewContext): Block[] {
  if (state.phase === "running") return runningView(state, context);
  if (state.phase !== "paused") return endView(state, context);
  return state.solo ? pausedView(state, context) : waitingView(state, context);
}

export function menuView(kinds: number, links: Links): Block[] {
  return [
    card(ACCENT, text(`### ${TITLE} · ${kinds} kinds`, `${SUMMARY}.`)),
    row(
      button(links.start, { label: "Start", colour: "green" }),
      button(links.load, { label: "Load" }),
      button(links.to(TOP_TEN), { label: "Top 10" }),
    ),
  ];
}

export const endButtons = (links: Links): Button[] => [
  button(links.start, { label: "Start", colour: "green" }),
  button(links.to(TOP_TEN), { label: "Top 10" }),
];

const standing = (state: State): string =>
  `**Score: ${state.score}** · Time left: ${clock(state.timeLeft)}`;

// A loaded game shows this too, so nothing here may suppose that the pause has just begun.
function pausedView(state: State, { move, links, nameSave, practice }: ViewContext): Block[] {
  const saved = nameSave !== undefined;
  const summary = text(
    `### ${TITLE} · Paused`,
    standing(state),
    saved && "💾 Saved at this point.",
    practice && "**Practice:** this run went on after it was saved, so it is not ranked.",
    "-# The clock is stopped and the board is hidden. Start begins a new game.",
  );
  return [
    card(ACCENT, summary),
    row(
      button(move(ACTIONS.resume), { label: "Resume", colour: "green" }),
      button(move(ACTIONS.type), { label: "Type move" }),
    ),
    row(
      button(move(ACTIONS.save), { label: "Save" }),
      ...(saved ? [button(nameSave, { label: "Name this save", colour: "blue" })] : []),
    ),
    row(
      button(links.start, { label: "Start" }),
      button(links.load, { label: "Load" }),
      button(move(ACTIONS.exit), { label: "Exit", colour: "red" }),
    ),
  ];
}

/** A daily or a duel cannot be paused, so it has either not begun or been interrupted. */
function waitingView(state: State, { move }: ViewContext): Block[] {
  const begun = state.timeLeft < GAME_MS;
  const why = begun
    ? "-# The game was interrupted, so the clock stopped at your last action."
    : `-# ${SUMMARY}. The clock runs from Start, and there is no pause.`;
  return [
    card(ACCENT, text(`### ${TITLE} · ${begun ? "Paused" : "Ready?"}`, standing(state), why)),
    row(
      button(move(ACTIONS.resume), { label: begun ? "Resume" : "Start", colour: "green" }),
      button(move(ACTIONS.exit), { label: "Exit", colour: "red" }),
    ),
  ];
}

function endView(state: State, { practice }: ViewContext): Block[] {
  const summary = text(
    `### ${TITLE} · ${state.phase === "timeUp" ? "Time's up!" : "Game over"}`,
    standing(state),
    `${picture(state.pace)} ${count(state.moves, "move")}`,
    state.last && `-# ${describeMove(state.last)}`,
    practice && "Practice, not ranked.",
  );
  return [card(ACCENT, summary)];
}
