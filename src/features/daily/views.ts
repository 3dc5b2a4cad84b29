import type { ResultRow } from "../../adapters/store/schema.ts";
import type { Session } from "../../engine/session.ts";
import type { Game, Player } from "../../games/game.ts";
import { describeScore } from "../../games/game.ts";
import { DAY } from "../../lib/clock.ts";
import type { Block, Button } from "../../ui/blocks.ts";
import { button, card, GOLD, row, rows, text } from "../../ui/blocks.ts";
import { countdown, plain } from "../../ui/text.ts";
import type { MessageKey, Text, Translator } from "../../ui/translator.ts";
import { msg } from "../../ui/translator.ts";
import { continueId } from "../boards/links.ts";
import { playId, shareId } from "./keys.ts";

/** How one of the day's games stands for a player. */
export interface DailyEntry {
  game: Game;
  result?: ResultRow;
  /** An attempt with no result is a game under way, or one whose result was deleted. */
  isAttempted: boolean;
  isLive: boolean;
}

export function shareButton(t: Translator, game: Game, day: string): Button {
  return button(shareId(game, day), { label: t("daily.share"), colour: "blue" });
}

export function overview(
  t: Translator,
  day: string,
  entries: readonly DailyEntry[],
  streak: number,
  style?: string,
): Block[] {
  const lines = entries.map((entry) => entryLine(t, entry));
  const buttons = entries.map(({ game, isAttempted, isLive }) =>
    button(playId(game, style), {
      label: t(game.title),
      colour: isAttempted && !isLive ? "grey" : "blue",
    }),
  );
  const heading = `### ${t("daily.heading", { day })}`;
  return [
    card(
      GOLD,
      text(heading, ...lines, streakLine(t, streak), `-# ${t("daily.rule")}`, nextDeals(t, day)),
    ),
    ...rows(buttons, 2),
  ];
}

/** A player who deleted their data has an attempt but no result. */
export function alreadyPlayed(t: Translator, game: Game, day: string, result?: ResultRow): Block[] {
  if (!result) return [text(t("daily.playedNoResult", { game: game.title }), nextDeals(t, day))];
  const line = t("daily.played", { game: game.title, score: scoreOf(game, result) });
  return [text(line, nextDeals(t, day)), row(shareButton(t, game, day))];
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
      button(playId(game, style), { label: t("daily.playToday") }),
    ),
  ];
}

export function sharedResult(
  t: Translator,
  game: Game,
  player: Player,
  result: ResultRow,
  streak: number,
): Block[] {
  const summary = text(
    `### ${t("daily.gameTitle", { game: game.title })} · ${result.day}`,
    `**${plain(player.name)}** · ${t(scoreOf(game, result))}`,
    result.picture,
    streakLine(t, streak),
    `-# ${t("daily.invite")}`,
  );
  return [card(GOLD, summary)];
}

function entryLine(t: Translator, { game, result, isAttempted, isLive }: DailyEntry): string {
  const line = (icon: string, status: MessageKey | Text): string =>
    `${icon} **${t(game.title)}** · ${t(status)}`;
  if (result) return line(gaveUp(result) ? "🏳️" : "✅", scoreOf(game, result));
  if (!isAttempted) return line("⬜", "daily.toPlay");
  return isLive ? line("▶️", "daily.begun") : line("☑️", "daily.used");
}

const nextDeals = (t: Translator, day: string): string =>
  `-# ${t("daily.nextDeals", { countdown: countdown(Date.parse(day) + DAY) })}`;

const streakLine = (t: Translator, days: number): string =>
  `${days > 0 ? "🔥 " : ""}${t("daily.streak", { days })}`;

const gaveUp = ({ outcome, sort }: ResultRow): boolean => outcome === "quit" && sort === null;

function scoreOf(game: Game, result: ResultRow): Text {
  return gaveUp(result) ? msg("daily.gaveUp") : describeScore(game, result.score);
}
