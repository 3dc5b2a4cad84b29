import type { ResultRow } from "../../db/schema.ts";
import type { BoardContext } from "../../engine/mode.ts";
import type { Session } from "../../engine/session.ts";
import { describeScore, type Game } from "../../games/game.ts";
import type { Result } from "../../games/rules.ts";
import type { Art, Piece } from "../../ui/art.ts";
import {
  type Block,
  type Button,
  type ButtonColour,
  button,
  card,
  GOLD,
  row,
  rows,
  text,
} from "../../ui/blocks.ts";
import { ICONS } from "../../ui/icons.ts";
import { countdown } from "../../ui/text.ts";
import { type MessageKey, msg, type Text, type Translator } from "../../ui/translator.ts";
import { continueId } from "../boards/links.ts";
import { tableButton } from "../results/leaderboards.ts";
import { type Standing, standingBlocks } from "../results/standing.ts";
import { playId, shareId } from "./keys.ts";
import type { LocalDate, Streak } from "./streaks.ts";

/** How one of the day's games stands for a player. */
export interface DailyEntry {
  game: Game;
  result?: ResultRow;
  /** An attempt with no result is a game under way, or one whose result was deleted. */
  isAttempted: boolean;
  isLive: boolean;
}

export interface Today extends LocalDate {
  entries: readonly DailyEntry[];
  streak: Streak;
}

export function shareButton(t: Translator, day: string, colour: ButtonColour = "blue"): Button {
  return button(shareId(day), { label: t("daily.share"), colour });
}

export function nextDailyButton(t: Translator, game: Game, style?: string): Button {
  return button(playId(game, style), {
    label: t("daily.gameTitle", { game: game.title }),
    colour: "blue",
  });
}

export function overview(t: Translator, art: Art, today: Today, style?: string): Block[] {
  const next = nextToPlay(today);
  const buttons = today.entries.map(({ game }) =>
    button(playId(game, style), {
      ...art.onButton(game.icon),
      label: t(game.title),
      colour: game === next ? "blue" : "grey",
    }),
  );
  const small = [`-# ${t("daily.rule")}`, nextDeals(t, today)];
  return [
    card(GOLD, text(...todayLines(t, art, today), ...small)),
    ...rows(buttons, 2),
    ...shareRow(t, today),
  ];
}

/** A game that is under way comes first. There is none once every attempt is used. */
export function nextToPlay({ entries }: Today): Game | undefined {
  const underWay = entries.find(({ isLive, isAttempted }) => isLive && isAttempted);
  return (underWay ?? entries.find(({ isAttempted }) => !isAttempted))?.game;
}

export function todayLines(t: Translator, art: Art, { day, entries, streak }: Today): string[] {
  return [
    `### ${art.inText(ICONS.daily)} ${t("daily.heading", { day: t.day(day) })}`,
    ...entries.map((entry) => entryLine(t, art, entry)),
    streakLine(t, art, streak),
  ];
}

function shareRow(t: Translator, today: Today): Block[] {
  const played = today.entries.some(({ result }) => result);
  return played ? [row(shareButton(t, today.day, nextToPlay(today) ? "grey" : "blue"))] : [];
}

/** A player who deleted their data has an attempt but no result. */
export function alreadyPlayed(
  t: Translator,
  game: Game,
  today: LocalDate,
  result?: ResultRow,
): Block[] {
  if (!result) return [text(t("daily.playedNoResult", { game: game.title }), nextDeals(t, today))];
  const line = t("daily.played", { game: game.title, score: describeResult(game, result) });
  return [text(line, nextDeals(t, today)), row(shareButton(t, today.day))];
}

export function notSpent(t: Translator, game: Game, style?: string): Block[] {
  const play = button(playId(game, style), { label: t("daily.playToday"), colour: "blue" });
  return [text(t("daily.notSpent", { game: game.title })), row(play)];
}

export function yesterdaysOffer(
  t: Translator,
  game: Game,
  earlier: Session,
  style?: string,
): Block[] {
  return [
    text(t("daily.yesterday", { game: game.title })),
    row(
      button(continueId(earlier), { label: t("common.continue"), colour: "blue" }),
      button(playId(game, style), { label: t("daily.playToday"), guarded: true }),
    ),
  ];
}

function entryLine(
  t: Translator,
  art: Art,
  { game, result, isAttempted, isLive }: DailyEntry,
): string {
  const line = (icon: Piece, status: MessageKey | Text): string =>
    `${art.inText(icon)} **${t(game.title)}** · ${t(status)}`;
  if (result) return line(gaveUp(result) ? ICONS.miss : ICONS.done, describeResult(game, result));
  if (!isAttempted) return line(ICONS.toPlay, "daily.toPlay");
  return isLive ? line(ICONS.play, "daily.begun") : line(ICONS.done, "daily.used");
}

const nextDeals = (t: Translator, { endsAt }: LocalDate): string =>
  `-# ${t("daily.nextDeals", { countdown: countdown(endsAt) })}`;

export const streakLine = (t: Translator, art: Art, streak: Streak): string =>
  `${streak.days > 0 ? `${art.inText(ICONS.streak)} ` : ""}${t("daily.streak", { ...streak })}`;

export const gaveUp = ({ outcome, sort }: ResultRow): boolean =>
  outcome === "quit" && sort === null;

export function describeResult(game: Game, result: ResultRow): Text {
  return gaveUp(result) ? msg("daily.gaveUp") : describeScore(game, result.variant, result.score);
}

/** What follows a finished daily: how it stands, and the way on to the next one. */
export function dailyFooter(
  game: Game,
  result: Result,
  { day, standing }: { day: string; standing?: Standing | string },
  board: BoardContext,
  review: readonly Button[],
): Block[] {
  const { t, games } = board;
  const played = typeof standing === "object" ? standing.played : undefined;
  const next = played && games.find(({ id }) => !played.includes(id));
  return [
    ...standingBlocks(board, standing, {
      record: "standing.dailyRecord",
      rank: "standing.rankHere",
      summary: ({ streak = 0, bestStreak = 0 }) =>
        msg("standing.daily", { day: t.day(day), streak, best: bestStreak }),
    }),
    // Four buttons with these labels would wrap on a phone.
    row(...(next ? [nextDailyButton(t, next)] : []), shareButton(t, day, next ? "grey" : "blue")),
    row(...review, tableButton(t, game, result.variant, true)),
  ];
}
