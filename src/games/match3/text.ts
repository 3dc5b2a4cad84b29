import type { Question } from "../../ui/blocks.ts";
import { count } from "../../ui/text.ts";
import { POINTS_PER_GEM, type Tally } from "./cascade.ts";
import { swapName } from "./grid.ts";
import type { State } from "./state.ts";
import { MAX_TYPED_LENGTH } from "./typed.ts";

export const TITLE = "Gemfall";
export const SUMMARY = "Swap gems to line up three or more, for three minutes";

export const HELP = [
  "Swap two neighbouring gems to line up three or more, across or down. You have three minutes.",
  "- **By tapping:** the buttons mirror a 4×4 window of the board, and the arrows move it. " +
    "Tap a gem, wait until it turns blue, then tap its neighbour.",
  "- **By typing:** Type move takes `D4 D5`, `D4 down` or `34 44`, and also `P` (pause), " +
    "`S` (save), `start`, `hint` and `exit`.",
  `- A gem scores ${POINTS_PER_GEM} points, twice that in the first cascade, and so on.`,
  "- Five in a line leave a power gem, such as 💟 for 💜. Match it to burst its whole row.",
  "- A hint costs what its move scores before cascades. A swap that makes no run is free.",
  "- Save at any time. If you play on and then load, that game is practice and is not ranked.",
].join("\n");

export const REFUSALS = {
  over: "This game is over. Start another with /match3.",
  unknown: "That button is not on this board.",
  paused: "The game is paused. Press Resume, or type `start`.",
  running: "The game is already running.",
  howToStart: "The game is already running. For a new one, press Pause and then Start.",
  howToLoad: "To open a save, press Load on the paused screen or in the /match3 menu.",
  soloOnly: (done: string): string =>
    `A daily challenge or a duel cannot be ${done}: everyone gets the same three minutes.`,
} as const;

export function moveQuestion({ phase, solo, hint }: State): Question {
  const field = { title: TITLE, maxLength: MAX_TYPED_LENGTH };
  const words = solo ? "P (pause), S (save), hint or exit" : "hint or exit";
  if (phase === "paused") {
    const description = solo ? "start (resume), S (save) or exit" : "start (resume) or exit";
    return { ...field, label: "The game is paused", description, placeholder: "start" };
  }
  return {
    ...field,
    label: "Your move",
    description: `Like D4 D5, D4 down or 34 44. Or ${words}. The clock is running.`,
    // The modal covers the board on a phone, so it repeats a hint that was paid for.
    placeholder: hint ? `Hint: ${swapName(hint.swap)}` : "D4 D5",
  };
}

const SECOND_MS = 1000;
const MINUTE_SECONDS = 60;

/** "2:41". It rounds up, so only a finished game reads 0:00. */
export function clock(ms: number): string {
  const seconds = Math.ceil(Math.max(0, ms) / SECOND_MS);
  const pastMinute = String(seconds % MINUTE_SECONDS).padStart(2, "0");
  return `${Math.floor(seconds / MINUTE_SECONDS)}:${pastMinute}`;
}

export function describeMove({ gems, cascades, points }: Tally): string {
  return `Last move: ${gems} gems, ${count(cascades, "cascade")}, ${points} points`;
}

export const describeSave = (state: State): string =>
  `Score ${state.score} · ${clock(state.timeLeft)} left · ${state.kinds} kinds`;
