import type { Question } from "../../ui/reply.ts";
import type { Text } from "../../ui/translator.ts";
import { msg } from "../../ui/translator.ts";
import type { Tally } from "./cascade.ts";
import { TIMED_GRID } from "./grid.ts";
import type { State } from "./state.ts";
import { MAX_TYPED_LENGTH } from "./typed.ts";

export function moveQuestion({ phase, solo, hint }: State): Question {
  const field = { title: msg("match3.title"), maxLength: MAX_TYPED_LENGTH };
  if (phase === "paused") {
    return {
      ...field,
      label: msg("match3.form.paused"),
      description: msg(solo ? "match3.form.pausedSolo" : "match3.form.pausedShared"),
      placeholder: msg("match3.form.pausedExample"),
    };
  }
  return {
    ...field,
    label: msg("match3.form.move"),
    description: msg(solo ? "match3.form.moveSolo" : "match3.form.moveShared"),
    // The form covers the board on a phone, so it repeats a hint that was paid for.
    placeholder: hint
      ? msg("match3.form.hint", { swap: TIMED_GRID.swapName(hint.swap) })
      : msg("match3.form.moveExample"),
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

export const describeMove = (tally: Tally): Text => msg("match3.lastMove", { ...tally });

export const describeSave = ({ score, timeLeft, kinds }: State): Text =>
  msg("match3.describeSave", { score, time: clock(timeLeft), kinds });
