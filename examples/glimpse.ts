import { gameCommand } from "../src/features/solo/game-command.ts";
import type { Game } from "../src/games/game.ts";
import { dice } from "../src/games/random.ts";
import type { Ending, Step } from "../src/games/rules.ts";
import { button, row, text } from "../src/ui/blocks.ts";
import { ICONS } from "../src/ui/icons.ts";
import { msg } from "../src/ui/translator.ts";

// A game with frames, a time limit and turns, in which the lowest score wins.

export interface Glimpse {
  /** One for each round. The seats take the rounds in turn. */
  numbers: number[];
  round: number;
  /** By seat. */
  mistakes: number[];
}

const ROUNDS = 4;
const CHOICES = [1, 2, 3, 4];
const LOOK_MS = 1000;
const PICK_MS = 5000;
const VARIANT = "four";

const findSeat = ({ round, mistakes }: Glimpse): number => round % mistakes.length;
const countMistakes = ({ mistakes }: Glimpse): number =>
  mistakes.reduce((sum, count) => sum + count, 0);
const skipToEnd = (state: Glimpse): Glimpse => ({ ...state, round: state.numbers.length });

function showNumber(state: Glimpse): Step<Glimpse, "look"> {
  return { state, frames: [{ cue: "look", ms: LOOK_MS }], timeoutMs: PICK_MS };
}

function answer(state: Glimpse, isRight: boolean): Step<Glimpse, "look"> {
  const mistakes = state.mistakes.map((count, seat) =>
    seat === findSeat(state) && !isRight ? count + 1 : count,
  );
  const next = { ...state, mistakes, round: state.round + 1 };
  return next.round < next.numbers.length ? showNumber(next) : end(next, "won");
}

function end(state: Glimpse, outcome: "won" | "quit"): Ending<Glimpse> {
  const result = {
    outcome,
    variant: VARIANT,
    score: countMistakes(state),
    ranked: outcome === "won",
    picture: "👀",
  };
  return { state: skipToEnd(state), result };
}

export const glimpse: Game<Glimpse, "look"> = {
  id: "glimpse",
  title: msg("glimpse.title"),
  icon: ICONS.hint,
  summary: msg("glimpse.summary"),
  help: msg("glimpse.help"),
  ranking: {
    best: "lowest",
    variants: [{ id: VARIANT, label: msg("glimpse.variant") }],
    unit: "glimpse.unit",
    score: "glimpse.score",
  },

  deal({ random, seats }) {
    const { pick } = dice(random);
    const numbers = Array.from({ length: ROUNDS * seats }, () => pick(CHOICES));
    return showNumber({ numbers, round: 0, mistakes: new Array<number>(seats).fill(0) });
  },
  progress: (state) => ({ score: countMistakes(state), variant: VARIANT, started: true }),
  quit: (state) => end(state, "quit"),

  play(state, { action }) {
    const picked = CHOICES.find((choice) => action === `pick:${choice}`);
    if (picked === undefined) return { refuse: msg("glimpse.unknown") };
    return answer(state, picked === state.numbers[state.round]);
  },

  view({ numbers, round }, { t, move, cue }) {
    const number = numbers[round];
    if (number === undefined) return [text(t("glimpse.over"))];
    return [
      text(cue ? t("glimpse.look", { number }) : t("glimpse.pick", { round: round + 1 })),
      row(...CHOICES.map((choice) => button(move(`pick:${choice}`), { label: String(choice) }))),
    ];
  },

  timer: { expire: (state) => answer(state, false), recover: showNumber },
  animation: { stableIds: true },
  turns: { best: "lowest", seat: findSeat, points: ({ mistakes }) => mistakes, reveal: skipToEnd },
};

export const glimpseCommand = gameCommand({ game: glimpse });
