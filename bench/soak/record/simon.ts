import { type Move, numberIn, type Reader, type Sight } from "./sight.ts";

export const COLOURS = ["green", "red", "yellow", "blue"] as const;
const COLOUR = /Green|Red|Yellow|Blue/g;
/** What a daily or the journey puts above the board. */
const TOP_LINE = /^.*(?:you have one attempt|Journey · Level).*\n/;
const LIGHT_NUMBER = /(\d+) of/;
const MISSED_TAP = /tap.* missed|missed.* tap/i;

/** The score is the length of the longest sequence that was repeated. */
export interface SimonSight extends Sight {
  /** In "ready", the sequence is written out until the player presses Ready. */
  phase: "title" | "show" | "ready" | "turn" | "over";
  round: number | undefined;
  /** How long this round's sequence is, once a frame has shown that. */
  length: number | undefined;
  /** Right presses in this round, where the frame shows them. */
  pressed: number | undefined;
  /** The sequence, as far as it has been seen. */
  colours: (string | undefined)[];
  /** The frame shows one light, which it numbers from the start of the whole sequence. */
  isLit: boolean;
  /** A level's line above the board. It is empty in an endless game. */
  rule: string;
  missedTap: boolean;
  wrongPress: boolean;
}

export function findDue({
  colours,
  rule,
  length = 0,
  pressed = 0,
}: SimonSight): string | undefined {
  return colours[/backwards/i.test(rule) ? length - 1 - pressed : pressed];
}

export const simon: Reader<SimonSight> = {
  steady: true,

  read({ text: whole, buttons }) {
    const text = whole.replace(TOP_LINE, "");
    if (!text.startsWith("-# Simon ·")) return undefined;
    const [, headline = "", detail = ""] = /^## (.*)\n?([\s\S]*)/m.exec(text) ?? [];
    const rule = /^.*\n\*\*(.*)\*\*/.exec(text)?.[1] ?? "";
    const phase = findPhase(headline);
    const labels = buttons.map(({ label }) => label);
    const round = numberIn([headline, ...labels].join("\n"), /^Round (\d+)/m);
    const status = `${headline}\n${detail.split("\n")[0]}`;
    const isShowing = phase === "show" || phase === "ready";
    const scoreSoFar = round !== undefined && (!rule || round === 1) ? round - 1 : undefined;
    return {
      phase,
      round,
      rule,
      length: rule ? numberIn(status, /\d of (\d+)/) : round,
      colours: isShowing ? listColours(headline, detail) : [],
      isLit: isShowing && LIGHT_NUMBER.test(headline),
      score: phase === "over" ? numberIn(text, /(?:made it to round|repeated) (\d+)/) : scoreSoFar,
      pressed: isShowing ? 0 : numberIn(status, /(\d+) of \d+/),
      ended: phase === "over",
      interrupted: text.includes("Interrupted"),
      missedTap: MISSED_TAP.test(headline),
      wrongPress: phase === "over" && text.includes("colour due") && !text.includes("Time ran out"),
    };
  },

  follow(before, moves, after) {
    if (after.phase === "title") return before.phase === "title" ? after : undefined;
    const { score: done = 0, pressed = 0 } = before;
    const isNextRound = (after.round ?? 0) > (before.round ?? Number.POSITIVE_INFINITY);
    const score = after.score ?? (isNextRound ? before.length : done);
    const presses = moves.filter(({ action }) => action !== "start");
    const completes = score === before.length && pressed + presses.length >= (score ?? 0);
    if (score === undefined || (score !== done && !completes)) return undefined;

    const known = isNextRound && /new tune/i.test(after.rule) ? [] : before.colours;
    const colours = mergeColours(known, after, score);
    if (!colours) return undefined;
    const length = after.length ?? (isNextRound ? undefined : before.length);
    const next = { ...after, colours, score, length, pressed: after.pressed ?? pressed };
    return pressesAgree(before, presses, next) ? next : undefined;
  },

  couldScore: ({ score: done = 0, pressed = 0, length }, unanswered, score) =>
    score === done || (score === length && pressed + unanswered.length >= score),
};

/** Returns nothing if the frame contradicts what was seen before. */
function mergeColours(
  known: SimonSight["colours"],
  { colours: shown, rule, isLit }: SimonSight,
  repeated: number,
): SimonSight["colours"] | undefined {
  const skipped = !isLit && /only new/i.test(rule) && shown.length <= repeated ? repeated : 0;
  const length = Math.max(known.length, skipped + shown.length);
  const colours = Array.from({ length }, (_, at) => shown[at - skipped] ?? known[at]);
  return known.some((colour, at) => colour && colour !== colours[at]) ? undefined : colours;
}

function pressesAgree(before: SimonSight, moves: readonly Move[], after: SimonSight): boolean {
  const { pressed = 0 } = before;
  if (after.ended) {
    const [only, ...more] = moves;
    const couldBeWrong = more.length > 0 || (only && only.action !== findDue(before));
    return !after.wrongPress || Boolean(couldBeWrong);
  }
  if (after.interrupted || after.score !== before.score) return after.pressed === 0;
  const gained = (after.pressed ?? 0) - pressed;
  // A press counts only in the player's turn, and a forgiven one gains nothing.
  const mayGainLess = before.phase !== "turn" || after.missedTap;
  return mayGainLess ? gained >= 0 && gained <= moves.length : gained === moves.length;
}

function findPhase(headline: string): SimonSight["phase"] {
  if (headline.includes("Ready?")) return "title";
  if (headline.startsWith("Round")) return "ready";
  if (headline.includes("Your turn") || MISSED_TAP.test(headline)) return "turn";
  return /Game over|Time ran out|You beat|Well played/.test(headline) ? "over" : "show";
}

function listColours(headline: string, detail: string): (string | undefined)[] {
  const named = (line: string): string[] =>
    (line.match(COLOUR) ?? []).map((colour) => colour.toLowerCase());
  const lit = numberIn(headline, LIGHT_NUMBER);
  if (lit === undefined) return named(detail);
  return [...Array.from({ length: lit - 1 }, () => undefined), ...named(headline)];
}
