import { gameCommand } from "../../src/engine/game-command.ts";
import type { Ending, Game } from "../../src/games/game.ts";
import { dice } from "../../src/games/random.ts";
import { button, row, text } from "../../src/ui/blocks.ts";
import { count } from "../../src/ui/text.ts";

export interface Higher {
  cards: number[];
  right: number;
  over?: boolean;
}

const CARDS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

function end(state: Higher, outcome: "won" | "lost" | "quit"): Ending<Higher> {
  const picture = "🃏".repeat(state.right + 1);
  const result = { outcome, variant: "ten", score: state.right, ranked: true, picture };
  return { state: { ...state, over: true }, result };
}

/** A fifth game, which exists to show that a game needs nothing but this. */
const higher: Game<Higher> = {
  id: "higher",
  title: "Higher",
  summary: "Guess whether the next card is higher or lower",
  help: "Ten cards, 1 to 10. Guess right to see the next.",
  ranking: {
    best: "highest",
    variants: [{ id: "ten", label: "Ten cards", daily: true }],
    unit: "guesses",
    describe: (score) => count(score, "guess", "guesses"),
  },
  deal: ({ random }) => ({ state: { cards: dice(random).shuffled(CARDS), right: 0 } }),
  play(state, { action }) {
    const [shown, next] = state.cards.slice(state.right);
    if (action !== (next > shown ? "higher" : "lower")) return end(state, "lost");
    const after = { ...state, right: state.right + 1 };
    return after.right === CARDS.length - 1 ? end(after, "won") : { state: after };
  },
  quit: (state) => end(state, "quit"),
  view({ cards, right, over }, { move }) {
    if (over) return [text(`You got ${right} right.`)];
    const guesses = ["higher", "lower"].map((label) => button(move(label), { label }));
    return [text(`The card is ${cards[right]}.`), row(...guesses)];
  },
};

export const higherCommand = gameCommand({ game: higher });
