import { button } from "../../ui/blocks.ts";
import { ICONS } from "../../ui/icons.ts";
import { msg } from "../../ui/translator.ts";
import type { Game } from "../game.ts";
import type { Ending, Step } from "../rules.ts";
import { SIMON_ART } from "./art.ts";
import { simonCoach } from "./coach.ts";
import { BUZZ, type Cue, NOTES, playback } from "./frames.ts";
import {
  addColour,
  isColour,
  newGame,
  press,
  restartTurn,
  roundsCompleted,
  type Simon,
} from "./rules.ts";
import { START, view } from "./view.ts";

const PRESS_MS = 5000;
/** A race starts at the other player's press, so this player needs time to notice. */
const RACE_LEAD_IN_MS = 5000;
const MAX_PICTURED_ROUNDS = 30;

export const simon: Game<Simon, Cue> = {
  id: "simon",
  title: msg("simon.title"),
  icon: ICONS.simon,
  summary: msg("simon.summary"),
  help: msg("simon.help"),
  ranking: {
    best: "highest",
    variants: [
      { id: "lights", label: msg("simon.variant.lights"), daily: true },
      { id: "strip", label: msg("simon.variant.strip"), option: "style:strip", daily: true },
    ],
    unit: "simon.unit",
    score: "simon.score",
  },

  deal({ random, options, slot, skipTitleScreen }) {
    const game = newGame(random, options.style === "strip" ? "strip" : "lights");
    if (!skipTitleScreen) return { state: game };
    return round(addColour(game), slot === "duel" ? RACE_LEAD_IN_MS : undefined);
  },

  play(game, { action, at }) {
    const started = game.sequence.length > 0;
    if (!started && action === START) return round(addColour(game));
    if (!started) return { refuse: msg("simon.startFirst") };
    if (!isColour(action)) return { refuse: msg("simon.alreadyOn") };

    const next = press(game, action, at);
    if (next.end) return { ...finish(next), tone: next.end === "won" ? NOTES[action] : BUZZ };
    if (next.note === "missed-tap") return { state: next, timeoutMs: PRESS_MS };
    const step = next.position === 0 ? round(next) : { state: next, timeoutMs: PRESS_MS };
    return { ...step, tone: NOTES[action] };
  },

  quit: (game) => finish({ ...game, end: "quit" }),
  progress: (game) => ({
    score: roundsCompleted(game),
    variant: game.style,
    started: game.sequence.length > 0,
  }),
  view,
  art: SIMON_ART,
  partyMinutes: 5,
  coach: simonCoach,
  endButtons: (links, t) => [
    button(links.start, { label: t("common.playAgain"), colour: "blue" }),
    button(links.close, { label: t("common.quit") }),
  ],

  timer: {
    expire: (game) => ({ ...finish({ ...game, end: "timeout" }), tone: BUZZ }),
    recover: (game) => round({ ...restartTurn(game), note: "restarted" }),
  },
  animation: {
    stableIds: true,
    onThrottled: (game) => round({ ...game, style: "strip", note: "throttled" }),
  },
  sound: { tones: [...Object.values(NOTES), BUZZ] },
};

function round(game: Simon, watchMs?: number): Step<Simon, Cue> {
  return { state: game, frames: playback(game, watchMs), timeoutMs: PRESS_MS };
}

function finish(game: Simon): Ending<Simon> {
  const score = roundsCompleted(game);
  const outcome = game.end === "won" || game.end === "quit" ? game.end : "lost";
  const picture =
    "⬜".repeat(Math.min(score, MAX_PICTURED_ROUNDS)) + (game.end === "won" ? "🏆" : "💥");
  return { state: game, result: { outcome, variant: game.style, score, ranked: true, picture } };
}
