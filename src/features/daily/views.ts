import { ComponentType } from "discord-api-types/v10";
import * as z from "zod";
import type { BoardContext } from "../../engine/mode.ts";
import type { Session } from "../../engine/session.ts";
import { describeScore, type Game } from "../../games/game.ts";
import { drawStars } from "../../games/level.ts";
import type { Result } from "../../games/rules.ts";
import type { Art } from "../../ui/art.ts";
import {
  type Block,
  type Button,
  type ButtonColour,
  button,
  card,
  GOLD,
  row,
  rows,
  select,
  text,
} from "../../ui/blocks.ts";
import { ICONS } from "../../ui/icons.ts";
import { countdown } from "../../ui/text.ts";
import { msg, type Text, type Translator } from "../../ui/translator.ts";
import { continueId } from "../boards/links.ts";
import { leagueButton, weekLine } from "../league/pages.ts";
import { findMedal } from "../league/rules.ts";
import { tableButton } from "../results/leaderboards.ts";
import type { ResultRow } from "../results/tables.ts";
import { PAST_ID, PICK_DAY_ID, playId, practiseId, shareId, TODAY_ID } from "./buttons.ts";
import { type Daily, describeRule } from "./setups.ts";
import type { LocalDate, Streak } from "./streaks.ts";

/** How one of the day's games stands for a player. */
export interface DailyEntry extends Daily {
  result?: ResultRow;
  /** An attempt with no result is a game under way, or one whose result was deleted. */
  isAttempted: boolean;
  isLive: boolean;
}

export interface Today extends LocalDate {
  entries: readonly DailyEntry[];
  streak: Streak;
  weekStars: number;
}

function shareButton(t: Translator, day: string, colour: ButtonColour = "blue"): Button {
  return button(shareId(day), { label: t("daily.share"), colour });
}

function nextDailyButton(t: Translator, game: Game, style?: string): Button {
  return button(playId(game, style), {
    label: t("daily.gameTitle", { game: game.title }),
    colour: "blue",
  });
}

const pastButton = (t: Translator): Button => button(PAST_ID, { label: t("daily.past.open") });

export function overview(
  t: Translator,
  art: Art,
  today: Today,
  { style, hasLeague }: { style?: string; hasLeague: boolean },
): Block[] {
  const next = nextToPlay(today);
  const buttons = today.entries.map(({ game, result }) =>
    button(playId(game, style), {
      ...art.onButton(result ? ICONS.done : game.icon),
      label: t(game.title),
      colour: game === next ? "blue" : "grey",
    }),
  );
  const hasPlayed = today.entries.some(({ result }) => result);
  const lines = [
    heading(t, art, today.day),
    ...today.entries.flatMap((it) => [entryLine(t, art, it), !it.result && ruleLine(t, it)]),
  ];
  return [
    card(
      GOLD,
      text(...lines),
      text(weekLine(t, art, today.weekStars), streakLine(t, art, today.streak)),
      text(`-# ${next ? `${t("daily.rule")} ` : ""}${nextDeals(t, today)}`),
    ),
    ...rows(buttons, 2),
    row(
      ...(hasPlayed ? [shareButton(t, today.day, next ? "grey" : "blue")] : []),
      ...(hasLeague ? [leagueButton(t)] : []),
      pastButton(t),
    ),
  ];
}

/** A game that is under way comes first. There is none once every attempt is used. */
export function nextToPlay({ entries }: Today): Game | undefined {
  const underWay = entries.find(({ isLive, isAttempted }) => isLive && isAttempted);
  return (underWay ?? entries.find(({ isAttempted }) => !isAttempted))?.game;
}

export const heading = (t: Translator, art: Art, day: string): string =>
  `### ${art.inText(ICONS.daily)} ${t("daily.heading", { day: t.day(day) })}`;

export const gameName = (t: Translator, art: Art, game: Game): string =>
  `${art.inText(game.icon)} **${t(game.title)}**`;

function entryLine(t: Translator, art: Art, entry: DailyEntry): string {
  const { game, result, isAttempted, isLive } = entry;
  if (result) return resultLine(t, art, game, result);
  const status = isAttempted ? (isLive ? "daily.begun" : "daily.used") : "daily.toPlay";
  return `${gameName(t, art, game)} · ${t(status)}`;
}

export function resultLine(t: Translator, art: Art, game: Game, result: ResultRow): string {
  const stars = result.stars === null || gaveUp(result) ? "·" : drawStars(art, result.stars);
  return `${gameName(t, art, game)} ${stars} ${t(describeResult(game, result))}`;
}

export function ruleLine(t: Translator, daily: Daily): string | undefined {
  const rule = describeRule(daily);
  return rule && `-# ${t(rule)}`;
}

const nextDeals = (t: Translator, { endsAt }: LocalDate): string =>
  t("daily.nextDeals", { countdown: countdown(endsAt) });

/** It gives the longest streak only if that was longer. A player who has never played has no line. */
export function streakLine(t: Translator, art: Art, streak: Streak): string | undefined {
  const { days, best, freezes } = streak;
  if (best === 0) return undefined;
  const parts = [
    days > 0 && `${art.inText(ICONS.streak)} ${t("daily.streak", { days })}`,
    best > days && t("daily.longestStreak", { days: best }),
    freezes > 0 && t("daily.freezes", { count: freezes }),
  ];
  return parts.filter(Boolean).join(" · ");
}

const gaveUp = ({ outcome, sort }: ResultRow): boolean => outcome === "quit" && sort === null;

function describeResult(game: Game, result: ResultRow): Text {
  return gaveUp(result) ? msg("daily.gaveUp") : describeScore(game, result.variant, result.score);
}

/** A player who deleted their data has an attempt but no result. */
export function alreadyPlayed(
  t: Translator,
  game: Game,
  today: LocalDate,
  result?: ResultRow,
): Block[] {
  const line = result
    ? t("daily.played", { game: game.title, score: describeResult(game, result) })
    : t("daily.playedNoResult", { game: game.title });
  return [
    text(line, `-# ${nextDeals(t, today)}`),
    row(...(result ? [shareButton(t, today.day)] : []), todayButton(t), pastButton(t)),
  ];
}

const todayButton = (t: Translator): Button =>
  button(TODAY_ID, { label: t("leaderboard.period.today") });

export function notSpent(t: Translator, game: Game, style?: string): Block[] {
  const play = button(playId(game, style), { label: t("daily.playToday"), colour: "blue" });
  return [text(t("daily.notSpent", { game: game.title })), row(play)];
}

export function yesterdaysOffer(
  t: Translator,
  game: Game,
  earlier: Session,
  { counts, style }: { counts: boolean; style?: string },
): Block[] {
  return [
    text(t(counts ? "daily.yesterday" : "daily.yesterdayLate", { game: game.title })),
    row(
      button(continueId(earlier), {
        label: t("common.continue"),
        colour: counts ? "blue" : "grey",
      }),
      button(playId(game, style), {
        label: t("daily.playToday"),
        colour: counts ? "grey" : "blue",
        guarded: true,
      }),
    ),
  ];
}

export interface PastDay {
  day: string;
  /** Every date that can be picked. */
  days: readonly string[];
  /** A result is the one that the player got on that date. */
  entries: readonly (Daily & { result?: ResultRow })[];
}

export function pastOverview(t: Translator, art: Art, { day, days, entries }: PastDay): Block[] {
  const lines = entries.flatMap(({ result, ...daily }) => [
    result ? resultLine(t, art, daily.game, result) : gameName(t, art, daily.game),
    ruleLine(t, daily),
  ]);
  const dates = days.map((value) => ({ label: t.day(value), value, default: value === day }));
  const play = entries.map(({ game }) =>
    button(practiseId(game, day), { ...art.onButton(game.icon), label: t(game.title) }),
  );
  return [
    card(GOLD, text(heading(t, art, day), ...lines), text(`-# ${t("daily.past.rule")}`)),
    select(PICK_DAY_ID, t("daily.past.open"), dates),
    ...rows([...play, todayButton(t)], 2),
  ];
}

/** The line joins the board's first text, because a large board has no component to spare. */
export function addTopLine([first, ...rest]: readonly Block[], line: string): Block[] {
  if (first?.type === ComponentType.TextDisplay) return [text(line, first.content), ...rest];
  if (first?.type !== ComponentType.Container)
    return [text(line), ...(first ? [first] : []), ...rest];
  const components = addTopLine(first.components, line) as typeof first.components;
  return [{ ...first, components }, ...rest];
}

/** Where a finished daily leaves its player. It is stored with the ending. */
export const STANDING = z
  .object({
    stars: z.number(),
    /** Its date had ended everywhere, or its week's champion had been named. */
    isLate: z.boolean(),
    weekStars: z.number(),
    /** Some of its stars are outside the player's best games or best days. */
    isCapped: z.boolean(),
    isNewMedal: z.boolean(),
    isFirstFullMarks: z.boolean(),
    isPersonalBest: z.boolean(),
    /** Only a server has ranks. */
    rank: z.number(),
    players: z.number(),
    /** The percentage of the daily's players, in every server, who had done worse. */
    betterThan: z.number(),
    streak: z.number(),
    /** The games whose daily the player has finished that day. */
    played: z.array(z.string()),
  })
  .partial();
export type Standing = z.infer<typeof STANDING>;

/** What follows a finished daily: how it stands, and the way on to the next one. */
export function dailyFooter(
  game: Game,
  result: Result,
  { day, standing = {}, style }: { day: string; standing?: Standing; style?: string },
  { t, art, games }: BoardContext,
  review: readonly Button[],
): Block[] {
  const { stars, weekStars, isLate, rank, players = 0, betterThan, streak, played } = standing;
  const next = played && games.find(({ id }) => !played.includes(id));
  const small = [
    t("standing.daily", { day: t.day(day) }),
    streak && streak > 1 && t("daily.streak", { days: streak }),
    rank && players > 1 && t("standing.rankOf", { rank, players }),
  ];
  return [
    text(
      // A game that awards stars shows them on its own ending.
      stars !== undefined && result.stars === undefined && drawStars(art, stars),
      cheerLine(t, art, standing),
      isLate ? t("standing.late") : weekStars !== undefined && weekLine(t, art, weekStars),
      betterThan ? t("standing.betterThan", { percent: betterThan }) : undefined,
      standing.isCapped && `-# ${t("league.rule")}`,
      `-# ${small.filter(Boolean).join(" · ")}`,
    ),
    // Four buttons with these labels would wrap on a phone.
    row(
      ...(next ? [nextDailyButton(t, next, style)] : []),
      shareButton(t, day, next ? "grey" : "blue"),
    ),
    row(...review, tableButton(t, game, result.variant, true)),
  ];
}

/** An ending praises one thing at most, and nothing that depends on who else has played yet. */
function cheerLine(t: Translator, art: Art, standing: Standing): string | undefined {
  const { isNewMedal, isFirstFullMarks, isPersonalBest, weekStars = 0 } = standing;
  const medal = isNewMedal ? findMedal(weekStars) : undefined;
  const cheer =
    (medal && t("standing.medal", { medal })) ||
    (isFirstFullMarks && t("standing.firstThreeStars")) ||
    (isPersonalBest && t("standing.personalBest"));
  return cheer ? `${art.inText(ICONS.trophy)} **${cheer}**` : undefined;
}

export function practiceFooter(
  game: Game,
  _result: Result,
  { day }: { day: string },
  { t }: BoardContext,
  review: readonly Button[],
): Block[] {
  const again = button(practiseId(game, day), { label: t("common.tryAgain"), colour: "blue" });
  return [
    text(`-# ${t("daily.past.board", { day: t.day(day) })}`),
    row(again, ...review, pastButton(t)),
  ];
}
