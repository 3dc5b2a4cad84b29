import { gameCommand } from "../src/features/solo/game-command.ts";
import type { Game } from "../src/games/game.ts";
import { dice } from "../src/games/random.ts";
import type { Ending, Result } from "../src/games/rules.ts";
import { button, row, text } from "../src/ui/blocks.ts";
import { ICONS } from "../src/ui/icons.ts";
import { msg } from "../src/ui/translator.ts";

// The smallest whole game, with its command. Copy it to start your own: see docs/adding-a-game.md.

export interface Higher {
  cards: number[];
  right: number;
  over?: boolean;
}

const CARDS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
const GUESSES = ["higher", "lower"] as const;
const VARIANT = "ten";

function end(state: Higher, outcome: Result["outcome"]): Ending<Higher> {
  const picture = "🃏".repeat(state.right + 1);
  const result = { outcome, variant: VARIANT, score: state.right, ranked: true, picture };
  return { state: { ...state, over: true }, result };
}

export const higher: Game<Higher> = {
  id: "higher",
  title: msg("higher.title"),
  icon: ICONS.up,
  summary: msg("higher.summary"),
  help: msg("higher.help"),
  ranking: {
    best: "highest",
    variants: [{ id: VARIANT, label: msg("higher.variant") }],
    unit: "higher.unit",
    score: "higher.score",
  },

  deal: ({ random }) => ({ state: { cards: dice(random).shuffled(CARDS), right: 0 } }),
  progress: ({ right }) => ({ score: right, variant: VARIANT, started: true }),
  quit: (state) => end(state, "quit"),

  play(state, { action }) {
    if (!GUESSES.some((guess) => guess === action)) return { refuse: msg("higher.unknown") };
    const [shown = 0, next = 0] = state.cards.slice(state.right);
    if (action !== (next > shown ? "higher" : "lower")) return end(state, "lost");
    const after = { ...state, right: state.right + 1 };
    return after.right === CARDS.length - 1 ? end(after, "won") : { state: after };
  },

  view({ cards, right, over }, { t, move }) {
    if (over) return [text(t("higher.over", { count: right }))];
    const buttons = GUESSES.map((guess) => button(move(guess), { label: t(`higher.${guess}`) }));
    return [text(t("higher.card", { card: cards[right] ?? 0 })), row(...buttons)];
  },
};

export const higherCommand = gameCommand({ game: higher });
