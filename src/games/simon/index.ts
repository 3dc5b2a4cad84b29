import { button } from "../../ui/blocks.ts";
import { count } from "../../ui/text.ts";
import type { Ending, Game, Step } from "../game.ts";
import { BUZZ, type Cue, NOTES, playback } from "./frames.ts";
import {
  addColour,
  fromTheTop,
  isColour,
  newGame,
  press,
  roundsCompleted,
  type Simon,
} from "./rules.ts";
import { START, view } from "./view.ts";

const PRESS_MS = 5000;
/** A race starts at the other player's press, so this one needs time to notice. */
const RACE_LEAD_IN_MS = 5000;
const MAX_PICTURED_ROUNDS = 30;

const HELP = `Press **Start New Game** and watch the pads light up. Then press the same colours in the same order. Each round adds one.
- **Wait for each tick** before the next press: Discord drops taps made while a click is pending. One dropped tap a game is forgiven.
- You have five seconds for each press.
- Join a voice channel to hear the notes, or keep the bot out with \`sound:False\`.
- \`style:strip\` shows the whole sequence on one line, which suits screen readers.`;

export const simon: Game<Simon, Cue> = {
  id: "simon",
  title: "Simon",
  summary: "Watch the colours light up, then repeat them",
  help: HELP,
  ranking: {
    best: "highest",
    variants: [
      { id: "lights", label: "Lights", daily: true },
      { id: "strip", label: "Strip", option: "style:strip", daily: true },
    ],
    unit: "rounds",
    describe: (score) => count(score, "round"),
  },
  steadyButtons: true,
  tones: [...Object.values(NOTES), BUZZ],

  deal({ random, options, slot, skipTitleScreen }) {
    const game = newGame(random, options.style === "strip" ? "strip" : "lights");
    if (!skipTitleScreen) return { state: game };
    return round(addColour(game), slot === "duel" ? RACE_LEAD_IN_MS : undefined);
  },

  play(game, { action, at }) {
    const started = game.sequence.length > 0;
    if (!started && action === START) return round(addColour(game));
    if (!started) return { refuse: "Press **Start New Game** first, then watch the pads." };
    if (!isColour(action)) return { refuse: "The game is on: press the next colour." };

    const next = press(game, action, at);
    if (next.end) return { ...finish(next), tone: next.end === "won" ? NOTES[action] : BUZZ };
    if (next.note === "missed-tap") return { state: next, wait: PRESS_MS };
    const step = next.position === 0 ? round(next) : { state: next, wait: PRESS_MS };
    return { ...step, tone: NOTES[action] };
  },

  expire: (game) => ({ ...finish({ ...game, end: "timeout" }), tone: BUZZ }),
  quit: (game) => finish({ ...game, end: "quit" }),
  recover: (game) => round({ ...fromTheTop(game), note: "restarted" }),
  throttled: (game) => round({ ...game, style: "strip", note: "throttled" }),
  isBlank: (game) => game.sequence.length === 0,

  view,
  endButtons: (links) => [
    button(links.start, { label: "Play again", colour: "blue" }),
    button(links.close, { label: "Quit" }),
  ],
};

function round(game: Simon, watchMs?: number): Step<Simon, Cue> {
  return { state: game, show: playback(game, watchMs), wait: PRESS_MS };
}

function finish(game: Simon): Ending<Simon> {
  const score = roundsCompleted(game);
  const outcome = game.end === "won" || game.end === "quit" ? game.end : "lost";
  const picture =
    "⬜".repeat(Math.min(score, MAX_PICTURED_ROUNDS)) + (game.end === "won" ? "🏆" : "💥");
  return { state: game, result: { outcome, variant: game.style, score, ranked: true, picture } };
}
