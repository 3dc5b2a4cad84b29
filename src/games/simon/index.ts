import { button } from "../../ui/blocks.ts";
import { ICONS } from "../../ui/icons.ts";
import { msg } from "../../ui/translator.ts";
import type { Game } from "../game.ts";
import { LEVEL_VARIANT } from "../level.ts";
import type { Ending, Result, Step } from "../rules.ts";
import { simonCoach } from "./coach.ts";
import { BUZZ, type Cue, LIGHT_MS, listNotes, NOTES, PRESS_MS, playback } from "./frames.ts";
import { parseLevel, simonLevels } from "./levels.ts";
import { PADS, SIMON_ART } from "./pads.ts";
import { simonRelay } from "./relay.ts";
import {
  coloursRepeated,
  countStars,
  isColour,
  lastRound,
  newGame,
  nextRound,
  press,
  restartTurn,
  roundsCompleted,
  type Simon,
} from "./rules.ts";
import { MIDDLE, view } from "./view.ts";

/** A race starts at the other player's press, so this player needs time to notice. */
const RACE_LEAD_IN_MS = 5000;
/** So many squares fit on one line of a phone. */
const MAX_SQUARES = 10;

const { green, red, yellow } = PADS;

export const simon: Game<Simon, Cue> = {
  id: "simon",
  title: msg("simon.title"),
  icon: ICONS.simon,
  summary: msg("simon.summary"),
  help: msg("simon.help"),
  lesson: {
    tagline: msg("simon.tagline"),
    examples: [
      { pieces: [green.resting, red.resting], caption: msg("simon.lesson.watch") },
      { pieces: [green.resting, red.resting, ICONS.done], caption: msg("simon.lesson.repeat") },
      { pieces: [green.resting, red.resting, yellow.resting], caption: msg("simon.lesson.grow") },
    ],
  },
  ranking: {
    best: "highest",
    variants: [
      { id: "lights", label: msg("simon.variant.lights") },
      { id: "strip", label: msg("simon.variant.strip"), option: "style:strip" },
    ],
    unit: "simon.unit",
    score: "simon.score",
    levelScoring: { best: "highest", unit: "coach.simon.skill", score: "simon.level.score" },
  },

  deal({ random, options, slot, skipTitleScreen, level }) {
    const style = options.style === "strip" ? "strip" : "lights";
    const game = newGame(random, style, level && parseLevel(level));
    if (!skipTitleScreen) return { state: game };
    return round(nextRound(game), slot === "duel" ? RACE_LEAD_IN_MS : undefined);
  },

  play(game, { action, at }) {
    const started = game.sequence.length > 0;
    if (!started && action === MIDDLE) return round(nextRound(game));
    if (!started) return { refuse: msg("simon.startFirst") };
    // A pad hides a written tune as Ready does, so a recording with no Ready in it replays too.
    const turn = game.awaitsReady ? restartTurn(game) : game;
    if (game.awaitsReady && action === MIDDLE) return { state: turn, timeoutMs: PRESS_MS };
    if (!isColour(action)) return { refuse: msg("simon.alreadyOn") };

    const next = press(turn, action, at);
    if (next.end) return { ...finish(next), tone: next.end === "won" ? NOTES[action] : BUZZ };
    if (next.note === "missed-tap") return { state: next, timeoutMs: PRESS_MS };
    const step = next.position === 0 ? round(next) : { state: next, timeoutMs: PRESS_MS };
    return { ...step, tone: NOTES[action] };
  },

  quit: (game) => finish({ ...game, end: "quit" }),
  progress: (game) => ({
    score: coloursRepeated(game),
    variant: findVariant(game),
    started: game.sequence.length > 0,
    completed: game.level && { done: roundsCompleted(game), of: lastRound(game) },
  }),
  view,
  art: SIMON_ART,
  partyMinutes: 5,
  levels: simonLevels,
  coach: simonCoach,
  relay: simonRelay,
  endButtons: (links, t) => [
    button(links.start, { label: t("common.playAgain"), colour: "blue" }),
    button(links.games, { label: t("simon.button.moreGames") }),
    button(links.close, { label: t("common.quit") }),
  ],

  timer: {
    expire: (game) => ({ ...finish({ ...game, end: "timeout" }), tone: BUZZ }),
    // The player may have been away for hours, so every level shows the whole sequence here.
    recover: (game) => round({ ...restartTurn(game), unshown: undefined, note: "restarted" }),
  },
  animation: {
    stableIds: true,
    onThrottled: (game) => round({ ...game, isThrottled: true, note: "throttled" }),
  },
  sound: { tones: [...Object.values(NOTES), BUZZ] },
};

function round(game: Simon, watchMs?: number): Step<Simon, Cue> {
  if (!game.isThrottled)
    return { state: game, frames: playback(game, watchMs), timeoutMs: PRESS_MS };
  // This step has no frames, so the answer to a press shows it and no edit is needed.
  const tune = listNotes(game);
  return {
    state: { ...game, awaitsReady: true },
    tune,
    timeoutMs: tune.length * LIGHT_MS + PRESS_MS,
  };
}

function findVariant({ level, style, isThrottled }: Simon): string {
  if (level) return LEVEL_VARIANT;
  return isThrottled ? "strip" : style;
}

function finish(game: Simon): Ending<Simon> {
  const result: Result = {
    outcome: game.end === "won" || game.end === "quit" ? game.end : "lost",
    variant: findVariant(game),
    score: coloursRepeated(game),
    ranked: true,
    stars: game.level && countStars(game),
    picture: drawPicture(game),
  };
  return { state: game, result };
}

/** One square for each round. In a long game, a number counts each run of green ones. */
function drawPicture(game: Simon): string {
  const squares: string[] = Array.from({ length: roundsCompleted(game) }, (_, index) =>
    index + 1 === game.forgivenInRound ? "🟨" : "🟩",
  );
  if (game.end === "wrong" || game.end === "timeout") squares.push("🟥");
  const picture = squares.join("");
  if (squares.length <= MAX_SQUARES) return picture;
  return picture.replace(/🟩{3,}/gu, (run) => `🟩×${[...run].length} `).trim();
}
