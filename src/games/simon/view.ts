import type { APITextDisplayComponent } from "discord-api-types/v10";
import { UNICODE_ART } from "../../ui/art.ts";
import { type Block, type Button, button, card, text } from "../../ui/blocks.ts";
import { ICONS } from "../../ui/icons.ts";
import { plain } from "../../ui/text.ts";
import { msg, type Text } from "../../ui/translator.ts";
import type { ViewContext } from "../game.ts";
import { drawStars } from "../level.ts";
import type { Cue } from "./frames.ts";
import { listMarks, type SimonLevel, simonLevels } from "./levels.ts";
import { countTuneLines, drawPads, nameColour, PADS, UNLIT_ACCENT, writeTune } from "./pads.ts";
import {
  type Colour,
  coloursRepeated,
  countStars,
  currentRound,
  lastRound,
  listDue,
  roundsCompleted,
  type Simon,
} from "./rules.ts";

// From the start screen to the last press, a board has the same lines and none of them wraps.
// Otherwise the pads would move under the player's finger.

/** The action of the middle button, whether it says Start New Game, Ready or the round. */
export const MIDDLE = "start";

/** Discord drops an empty line, and keeps one that holds this. */
export const BLANK = "\u200b";
/** A longer row of ticks would wrap, so it starts over. */
const MAX_TICKS = 5;
/** The strip of an endless game has room for so many colours before it needs another line. */
const STRIP_ROOM = 12;
/** The advice about ticks goes with the first ones that a player sees. */
const LAST_ADVISED_ROUND = 2;
/** From this length on, one player's lights can use up a channel's edits. */
const THROTTLED_LENGTH = 6;
const BAR_SQUARES = 10;

type Context = ViewContext<Cue>;
type Line = string | false | undefined;

export function view(game: Simon, given: Context): Block[] {
  // The strip is the style for screen readers, so it is always plain.
  const context = game.style === "strip" ? { ...given, art: UNICODE_ART } : given;
  const { t, cue, players } = context;
  const { level } = game;
  const heading = [
    `-# ${t("simon.title")} · ${plain(players[0]?.name ?? "")}`,
    level && `**${t(simonLevels.describeRule(level))}**`,
  ];
  if (game.end) {
    const ending = text(...heading, ...writeEnding(game, context));
    return [card(UNLIT_ACCENT, ending, ...compareWithBest(game, context))];
  }

  const lit = typeof cue === "number" ? game.sequence[cue] : undefined;
  const advice = findAdvice(game, context);
  const pads = {
    middle: drawMiddle(game, context),
    order: game.pads,
    lit,
    isDark: cue !== undefined && game.style === "lights",
    isDisabled: game.awaitsReady,
  };
  return [
    card(
      lit ? PADS[lit].accent : UNLIT_ACCENT,
      text(
        ...heading,
        level && writeMarks(level, context),
        `## ${writeHeadline(game, lit, context)}`,
        ...writeBody(game, context),
        `-# ${advice ? t(advice) : BLANK}`,
      ),
      ...drawPads(pads, context),
    ),
  ];
}

function writeMarks(level: SimonLevel, { t, art }: Context): string {
  const star = art.inText(ICONS.starFull);
  const marks = listMarks(level).map((count, index) => {
    const amount = index === 0 ? t("simon.level.score", { count }) : count;
    return `${star.repeat(index + 1)} ${amount}`;
  });
  return `-# ${marks.join(" · ")}`;
}

function drawMiddle(game: Simon, { t, art, move }: Context): Button {
  const round = currentRound(game);
  const id = move(MIDDLE);
  // It is grey, because a blue one would pass for the blue pad. A level's rule must be read first.
  if (round === 0) {
    const guarded = game.level !== undefined;
    return button(id, { ...art.onButton(ICONS.play), label: t("simon.start"), guarded });
  }
  if (game.awaitsReady) return button(id, { label: t("simon.button.ready"), colour: "blue" });
  const label = game.level
    ? t("simon.button.roundOf", { round, total: lastRound(game) })
    : t("simon.round", { round });
  return button(id, { label, disabled: true });
}

function writeHeadline(game: Simon, lit: Colour | undefined, context: Context): string {
  const { t, art, cue } = context;
  const { sequence, note } = game;
  if (lit) {
    const place = t("simon.position", { position: Number(cue) + 1, total: sequence.length });
    return `${art.isDrawn ? t(`simon.colour.${lit}`) : nameColour(lit, context)} · ${place}`;
  }
  if (cue === "dark") return "…";
  if (cue !== undefined) return t("simon.watch");
  if (game.awaitsReady) return t("simon.round", { round: currentRound(game) });
  if (note === "missed-tap") return t("simon.missedTap");
  return t(sequence.length === 0 ? "simon.ready" : "simon.yourTurn");
}

/** The written tune while it is on show, and otherwise a status with blank lines in its place. */
function writeBody(game: Simon, context: Context): string[] {
  const { sequence, style, level } = game;
  const lines =
    context.cue === "strip" || game.awaitsReady
      ? writeTune(sequence.slice(game.unshown), context)
      : [writeStatus(game, context)];
  if (style === "lights" && !game.isThrottled) return lines;
  const room = level?.stars.three ?? (style === "strip" ? STRIP_ROOM : 0);
  const length = countTuneLines(Math.max(room, sequence.length), context);
  return Array.from({ length }, (_, index) => lines[index] ?? BLANK);
}

function writeStatus(game: Simon, { t, art, cue }: Context): string {
  const { sequence, position, note } = game;
  const round = currentRound(game);
  // Our own tick is a green circle, which would read as the green pad.
  const tick = art.isDrawn ? "✓" : art.inText(ICONS.done);
  if (round === 0) return t("simon.howTo");
  if (cue !== undefined)
    return round > 1 && !note ? `${tick} ${t("simon.right", { round })}` : t("simon.howTo");
  if (note === "missed-tap") return t("simon.goBack");
  const ticks = tick.repeat(position === 0 ? 0 : ((position - 1) % MAX_TICKS) + 1);
  return `${ticks} ${t("simon.position", { position, total: sequence.length })}`.trim();
}

/** There is one line for advice, so the most urgent has it. */
function findAdvice(game: Simon, { cue, soundNote }: Context): Text | undefined {
  const { sequence, position, note } = game;
  const isShowing = cue !== undefined || game.awaitsReady;
  if (sequence.length === 0) return msg("simon.timeLimit");
  if (note === "restarted" && isShowing) return msg("simon.note.restarted");
  if (note === "throttled") return msg("simon.note.throttled");
  if (game.awaitsReady) return msg("simon.pressReady");
  if (note === "missed-tap" || (position > 0 && currentRound(game) <= LAST_ADVISED_ROUND))
    return msg("simon.tip");
  // A throttled board cannot be edited to say so, so this has to be there beforehand.
  if (isShowing && sequence.length >= THROTTLED_LENGTH) return msg("simon.stuck");
  return soundNote;
}

function writeEnding(game: Simon, context: Context): Line[] {
  const { t, art } = context;
  const { end, level } = game;
  const isLost = end === "wrong" || end === "timeout";
  const due = isLost && listDue(game)[game.position];
  const dueLine = due && t("simon.due", { colour: nameColour(due, context) });
  const stars = countStars(game);
  const title = `## ${t(findTitle(game, stars))}`;
  if (!level) {
    const round = roundsCompleted(game);
    return [title, t(isLost ? "simon.wrong" : "simon.reached", { round }), dueLine];
  }
  const count = listMarks(level)[stars];
  return [
    title,
    `# ${drawStars(art, stars)}`,
    t("simon.level.repeated", { count: coloursRepeated(game) }),
    dueLine,
    end === "quit"
      ? t("simon.level.quit")
      : count !== undefined && t("simon.level.next", { count }),
  ];
}

function findTitle({ end }: Simon, stars: number): Text {
  if (end === "won") return msg("simon.won");
  if (end === "timeout") return msg("simon.timeRanOut");
  return msg(stars > 0 ? "simon.level.passed" : "simon.gameOver");
}

/** Two bars on one scale. A screen reader would name each square, so a plain board has none. */
function compareWithBest(game: Simon, { t, art, best }: Context): APITextDisplayComponent[] {
  if (!best || !art.isDrawn) return [];
  const score = coloursRepeated(game);
  const scale = Math.min(1, BAR_SQUARES / Math.max(best, score));
  const drawBar = (colour: Colour, count: number): string =>
    `${PADS[colour].square.repeat(Math.ceil(count * scale))} **${count}**`.trim();
  return [
    text(
      `-# ${t("simon.thisGame")}`,
      drawBar("green", score),
      `-# ${t("simon.yourBest")}`,
      drawBar("blue", best),
    ),
  ];
}
