import type { Db } from "../../db/schema.ts";
import type { Request } from "../../discord/request.ts";
import { describeScore, findScoring } from "../../games/game.ts";
import { addDays } from "../../lib/calendar.ts";
import type { Art } from "../../ui/art.ts";
import { type Block, button, card, GOLD, type Row, row, select, text } from "../../ui/blocks.ts";
import { customId } from "../../ui/custom-id.ts";
import { ICONS } from "../../ui/icons.ts";
import type { Text, Translator } from "../../ui/translator.ts";
import type { App } from "../app.ts";
import { playId, TODAY_ID } from "../daily/buttons.ts";
import { dailyTable, toStars } from "../daily/queries.ts";
import { describeDailyScore, ensureDaily } from "../daily/setups.ts";
import { journeyTable } from "../journey/progress.ts";
import { journeyId } from "../journey/views.ts";
import { dailyResults } from "../results/history.ts";
import {
  type Choice,
  choiceId,
  choiceTitle,
  gameSelect,
  isPeriod,
  JOURNEY,
  LEADERBOARD,
  listChoices,
  PERIODS,
  type Period,
  pickBest,
  placeBlocks,
  tableHeading,
} from "../results/leaderboards.ts";
import { type Place, playersAhead, type Table } from "../results/ranks.ts";
import { dayPeriod, listBests, weekPeriod } from "../results/record.ts";
import { watchSelect } from "../review/lists.ts";
import { chooseArt } from "../settings/preferences.ts";
import { serverDay } from "../settings/server-settings.ts";

/** One table: a way of playing a game, over a period. */
export interface Ranking {
  choice: Choice;
  period: Period;
}

export const WATCH = "watch";

const DAILY_PERIODS: readonly Period[] = ["today", "yesterday"];
const SOLO_PERIODS = Object.keys(PERIODS).filter(isPeriod);

/** What /leaderboard shows: a table with lists that lead to the others, or in a DM the caller's bests. */
export async function leaderboard(
  request: Request,
  app: App,
  choice: Choice,
  period: Period = "all",
): Promise<Block[]> {
  const { t, guildId, player } = request;
  const art = await chooseArt(request, app);
  if (guildId === null) return ownBests(t, art, app, player.id);

  const { game } = choice;
  const shown = { choice, period: choice.daily && period !== "yesterday" ? "today" : period };
  const { table, day, describe } = await readTable(app, guildId, shown);
  // Three drawn stars would wrap the line of a long name on a phone.
  const describePlace = ({ score, sort }: Place): string =>
    `${t(describe(score))}${choice.daily ? ` ${art.inText(ICONS.starFull)}${toStars(sort)}` : ""}`;
  const places = await placeBlocks(request, app.store.db, table, describePlace, art);
  const empty = period === "yesterday" ? t("leaderboard.emptyYesterday") : howToGetOn(t, choice);
  const when = choice.daily ? t.day(day) : t(PERIODS[period]);
  const hasReplays = (await watchSelect(t, app.store.db, game, table, describe)).length > 0;
  const watch = button(customId(LEADERBOARD, WATCH, "", choiceId(choice), shown.period), {
    label: t("leaderboard.watch"),
  });
  const play = button(playId(game), { label: t("common.play"), colour: "blue" });
  const isOpenDaily = choice.daily && shown.period === "today";
  return [
    card(
      GOLD,
      tableHeading(
        `${art.inText(game.icon)} ${choiceTitle(t, choice)}`,
        `${when} · ${t("leaderboard.open")}`,
        // Today's dailies cannot be watched yet.
        isOpenDaily ? play : hasReplays ? watch : undefined,
      ),
      ...(places.length > 0 ? places : [text(empty)]),
    ),
    gameSelect(t, art, app.games, player.id, game.id),
    tableSelect(t, player.id, shown),
  ];
}

/** The list of the games behind a table's lines, or the table itself if they have all gone. */
export async function watchList(request: Request, app: App, shown: Ranking): Promise<Block[]> {
  const { t, scope } = request;
  const { choice, period } = shown;
  const { table, describe } = await readTable(app, scope, shown);
  const list = await watchSelect(t, app.store.db, choice.game, table, describe);
  if (list.length === 0) return leaderboard(request, app, choice, period);
  return [text(`**${choiceTitle(t, choice)}** · ${t(PERIODS[period])}`), ...list];
}

async function readTable(
  app: App,
  scope: string,
  shown: Ranking,
): Promise<{ table: Table; day: string; describe(score: number): Text }> {
  const { game, variant } = shown.choice;
  const today = await serverDay(app.store.db, scope, app.clock.now());
  const day = toDay(shown.period, today);
  const daily = shown.choice.daily ? await ensureDaily(app, game, day) : undefined;
  return {
    table: toTable(scope, shown, today),
    day,
    describe: (score) =>
      daily ? describeDailyScore(daily, score) : describeScore(game, variant.id, score),
  };
}

const toDay = (period: Period, today: string): string =>
  period === "yesterday" ? addDays(today, -1) : today;

function toTable(scope: string, { choice, period }: Ranking, today: string): Table {
  const day = toDay(period, today);
  const table = { scope, game: choice.game.id, variant: choice.variant.id };
  if (choice.daily) return dailyTable(scope, choice.game.id, day);
  if (period === "all") return table;
  return {
    ...table,
    period: (period === "week" ? weekPeriod(Date.parse(day)) : dayPeriod(day)).period,
  };
}

function howToGetOn(t: Translator, { game, variant, daily }: Choice): string {
  const option = variant.option && variant !== game.ranking.variants[0] ? ` ${variant.option}` : "";
  const command = (daily ? `/daily game:${t(game.title)}` : `/${game.id}`) + option;
  return t("leaderboard.empty", { best: findScoring(game, variant.id).best, command });
}

/** The second list: a game's dailies, the periods of the mode in view, and then its other modes. */
function tableSelect(t: Translator, owner: string, shown: Ranking): Row {
  const { game, variant, daily } = shown.choice;
  const modes = [variant, ...game.ranking.variants.filter(({ id }) => id !== variant.id)];
  const rankings: Ranking[] = [
    ...DAILY_PERIODS.map((period) => ({ choice: { game, variant, daily: true }, period })),
    ...modes.flatMap((mode) =>
      (mode === variant ? SOLO_PERIODS : ["all" as const]).map((period) => ({
        choice: { game, variant: mode },
        period,
      })),
    ),
  ];
  const options = rankings.map(({ choice, period }) => ({
    label: `${t(choice.daily ? "pairs.daily" : choice.variant.label)} · ${t(PERIODS[period])}`,
    value: `${choiceId(choice)}:${period}`,
    default: choice.daily === daily && choice.variant === variant && period === shown.period,
  }));
  return select(customId(LEADERBOARD, "table", owner), t("leaderboard.pickTable"), options);
}

/** Narrows the search for a table to open. */
export interface Wish {
  game?: string;
  period?: Period;
  dailiesOnly?: boolean;
}

/**
 * The table to open, which is empty only if every one that fits the wish is. It is the one where
 * the caller last played, or else the fullest. A period means the solo tables before the dailies.
 */
export async function chooseRanking(
  request: Request,
  app: App,
  { game, period, dailiesOnly }: Wish,
): Promise<(Ranking & { isEmpty: boolean }) | undefined> {
  const { db } = app.store;
  const today = await serverDay(db, request.scope, app.clock.now());
  const choices = listChoices(app.games).filter((it) => it.game.id === (game ?? it.game.id));
  const list = (daily: true | undefined, periods: readonly Period[]): Ranking[] =>
    periods.flatMap((it) =>
      choices.filter((choice) => choice.daily === daily).map((choice) => ({ choice, period: it })),
    );
  const solo = dailiesOnly ? [] : list(undefined, [period ?? "all"]);
  const days = DAILY_PERIODS.filter((it) => it === (period ?? it));
  const dailies = list(true, days);
  const own = await listPlayed(request, db, period ? solo : [...solo, ...dailies], today);

  for (const group of [...own.map((it) => [it]), solo, dailies]) {
    const sizes = await Promise.all(
      group.map((it) => playersAhead(db, toTable(request.scope, it, today))),
    );
    const fullest = group[sizes.indexOf(Math.max(1, ...sizes))];
    if (fullest) return { ...fullest, isEmpty: false };
  }
  const first = own[0] ?? solo[0] ?? dailies[0];
  return first && { ...first, isEmpty: true };
}

/** Those of the tables on which the caller has played, the latest first. */
async function listPlayed(
  { player, scope }: Request,
  db: Db,
  rankings: readonly Ranking[],
  today: string,
): Promise<Ranking[]> {
  const solo = await listBests(db, player.id, scope);
  const played = [
    ...solo.map((row) => ({ ...row, at: row.played_at, daily: undefined })),
    ...(await dailyResults(db, player.id, today)).map((row) => ({ ...row, daily: true })),
  ].sort((one, other) => other.at - one.at);
  return played.flatMap(({ game, variant, daily }) =>
    rankings.filter(
      ({ choice, period }) =>
        choice.game.id === game &&
        choice.daily === daily &&
        (daily ? period === "today" : choice.variant.id === variant),
    ),
  );
}

/** The members who have finished a level in this server, by all the stars that they have. */
export async function journeyPage(request: Request, app: App): Promise<Block[]> {
  const { t, scope, player } = request;
  const art = await chooseArt(request, app);
  const describe = ({ score }: Place): string => t("league.stars", { count: score });
  const places = await placeBlocks(request, app.store.db, journeyTable(scope), describe, art);
  const play = button(journeyId("map", { owner: player.id, options: {} }), {
    label: t("common.play"),
    colour: "blue",
  });
  const title = `${art.inText(ICONS.starFull)} ${t("journey.title")}`;
  return [
    card(
      GOLD,
      tableHeading(title, `${t(PERIODS.all)} · ${t("leaderboard.open")}`, play),
      ...places,
      text(`-# ${t("journey.table.rule")}`),
    ),
    gameSelect(t, art, app.games, player.id, JOURNEY),
  ];
}

/** A player's best in each table, wherever it was set. */
async function ownBests(
  t: Translator,
  art: Art,
  { games, store }: App,
  playerId: string,
): Promise<Block[]> {
  const rows = await listBests(store.db, playerId);
  const lines = games.flatMap((game) => {
    const bests = game.ranking.variants.flatMap((variant) => {
      const scores = rows
        .filter((row) => row.game === game.id && row.variant === variant.id)
        .flatMap((row) => row.best ?? []);
      if (scores.length === 0) return [];
      const score = describeScore(game, variant.id, pickBest({ game, variant }, scores));
      return [`-# ${t("leaderboard.ownBest", { table: variant.label, score })}`];
    });
    return bests.length > 0 ? [`${art.inText(game.icon)} **${t(game.title)}**`, ...bests] : [];
  });
  const none = t("leaderboard.noBests", { game: games[0]?.id ?? "" });
  return [
    card(
      GOLD,
      text(
        `### ${art.inText(ICONS.trophy)} ${t("leaderboard.ownBests")}`,
        ...(lines.length > 0 ? lines : [none]),
      ),
    ),
    row(button(TODAY_ID, { label: t("common.play"), colour: "blue" })),
  ];
}
