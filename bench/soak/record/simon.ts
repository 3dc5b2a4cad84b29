import { type Move, numberIn, type Reader, type Sight } from "./sight.ts";

export const COLOURS = ["green", "red", "yellow", "blue"] as const;
const COLOUR = /Green|Red|Yellow|Blue/g;
const MISSED_TAP = /tap.* missed|missed.* tap/i;

/** The score is rounds completed. */
export interface SimonSight extends Sight {
  phase: "title" | "show" | "turn" | "over";
  /** Right presses in this round, where the frame shows them. */
  pressed: number | undefined;
  /** The sequence, as far as it has been seen. */
  colours: (string | undefined)[];
  missedTap: boolean;
  wrongPress: boolean;
}

export const simon: Reader<SimonSight> = {
  steady: true,

  read({ text }) {
    const [title, headline = "", detail = ""] = text.split("\n");
    if (!title?.startsWith("-# Simon ·")) return undefined;
    const phase = phaseOf(headline);
    const colours = phase === "show" ? coloursIn(headline, detail) : [];
    const round =
      numberIn(`${headline}\n${detail}`, /(?:\d of|Now round|^Round) (\d+)/m) ?? colours.length;
    const completed = round > 0 ? round - 1 : undefined;
    return {
      phase,
      colours,
      score: phase === "over" ? numberIn(text, /made it to round (\d+)/) : completed,
      pressed: phase === "show" ? 0 : numberIn(detail, /(\d+) of \d+/),
      ended: phase === "over",
      interrupted: text.includes("interrupted"),
      missedTap: MISSED_TAP.test(headline),
      wrongPress: text.includes("wrong colour") && !text.includes("Time ran out"),
    };
  },

  follow(before, moves, after) {
    const length = Math.max(before.colours.length, after.colours.length);
    const colours = Array.from({ length }, (_, at) => after.colours[at] ?? before.colours[at]);
    if (before.colours.some((colour, at) => colour && colour !== colours[at])) return undefined;
    if (after.phase === "title") return before.phase === "title" ? after : undefined;

    const { score: done = 0, pressed = 0 } = before;
    const reached = pressed + moves.length;
    const completes = before.phase !== "title" && reached > done;
    // A frame that only carries a note does not say which round it is.
    const score = after.score ?? (moves.length === 0 || after.missedTap ? done : undefined);
    if (score !== undefined && score !== done && !(score === done + 1 && completes)) {
      return undefined;
    }
    const next = { ...after, colours, score: score ?? done, pressed: after.pressed ?? pressed };
    return pressesAgree(before, moves, next) ? next : undefined;
  },

  couldScore: ({ score: done = 0, pressed = 0 }, unanswered, score) =>
    score === done || (score === done + 1 && pressed + unanswered.length > done),
};

function pressesAgree(before: SimonSight, moves: readonly Move[], after: SimonSight): boolean {
  const { pressed = 0 } = before;
  if (after.ended) {
    const [only, ...more] = moves;
    const couldBeWrong = more.length > 0 || (only && only.action !== before.colours[pressed]);
    return !after.wrongPress || Boolean(couldBeWrong);
  }
  if (after.interrupted || after.score !== before.score) return after.pressed === 0;
  const gained = (after.pressed ?? 0) - pressed;
  // A press counts only in the player's turn, and a forgiven one gains nothing.
  const mayGainLess = before.phase !== "turn" || after.missedTap;
  return mayGainLess ? gained >= 0 && gained <= moves.length : gained === moves.length;
}

function phaseOf(headline: string): SimonSight["phase"] {
  if (headline.includes("Ready?")) return "title";
  if (headline.includes("Your turn") || MISSED_TAP.test(headline)) return "turn";
  return /Game over|Time ran out|You beat/.test(headline) ? "over" : "show";
}

function coloursIn(headline: string, detail: string): (string | undefined)[] {
  const named = (line: string): string[] =>
    (line.match(COLOUR) ?? []).map((colour) => colour.toLowerCase());
  const lit = numberIn(headline, /(\d+) of/);
  if (lit === undefined) return named(detail);
  return [...Array.from({ length: lit - 1 }, () => undefined), ...named(headline)];
}
