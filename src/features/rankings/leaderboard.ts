import type { Request } from "../../discord/request.ts";
import { describeScore, findScoring } from "../../games/game.ts";
import { drawStars } from "../../games/level.ts";
import { addDays } from "../../lib/calendar.ts";
import type { Art } from "../../ui/art.ts";
import { type Block, card, GOLD, select, text } from "../../ui/blocks.ts";
import { customId } from "../../ui/custom-id.ts";
import type { Text, Translator } from "../../ui/translator.ts";
import type { App } from "../app.ts";
import { dailyTable, toStars } from "../daily/queries.ts";
import { describeDailyScore, ensureDaily } from "../daily/setups.ts";
import { dailyResults } from "../results/history.ts";
import {
  type Choice,
  choiceId,
  choiceTitle,
  LEADERBOARD,
  listChoices,
  PERIODS,
  type Period,
  pickBest,
  placeBlocks,
  tableSelects,
} from "../results/leaderboards.ts";
import { type Place, playersAhead, type Table } from "../results/ranks.ts";
import { dayPeriod, listBests, weekPeriod } from "../results/record.ts";
import { watchSelect } from "../review/lists.ts";
import { chooseArt } from "../settings/look.ts";
import { serverDay } from "../settings/server-settings.ts";

/** The periods of a daily's table. */
const DAYS = ["today", "yesterday"];

/** What /leaderboard shows: a table with selects for the others, or in a DM the caller's bests. */
export async function leaderboard(
  request: Request,
  app: App,
  choice: Choice,
  period: Period = "all",
): Promise<Block[]> {
  const { t, guildId, player } = request;
  const art = await chooseArt(request, app);
  if (guildId === null) return ownBests(t, art, app, player.id);

  const today = await serverDay(app.store.db, guildId, app.clock.now());
  const day = period === "yesterday" ? addDays(today, -1) : today;
  const table = toTable(guildId, choice, period, day);
  const daily = choice.daily ? await ensureDaily(app, choice.game, day) : undefined;
  const describe = (score: number): Text =>
    daily ? describeDailyScore(daily, score) : describeScore(choice.game, choice.variant.id, score);
  const describePlace = ({ score, sort }: Place): string =>
    `${t(describe(score))}${daily ? ` ${drawStars(art, toStars(sort))}` : ""}`;
  const places = await placeBlocks(request, app.store.db, table, describePlace, art);
  const empty = period === "yesterday" ? t("leaderboard.emptyYesterday") : howToGetOn(t, choice);
  return [
    card(
      GOLD,
      text(
        `## ${art.inText(choice.game.icon)} ${choiceTitle(t, choice)}`,
        `-# ${choice.daily ? t.day(day) : t(PERIODS[period])}`,
      ),
      ...(places.length > 0 ? places : [text(empty)]),
    ),
    ...switches(t, listChoices(app.games), player.id, choice, period),
    ...(await watchSelect(t, app.store.db, choice.game, table, describe)),
  ];
}

function toTable(scope: string, choice: Choice, period: Period, day: string): Table {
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

function switches(
  t: Translator,
  choices: readonly Choice[],
  owner: string,
  shown: Choice,
  period: Period,
): Block[] {
  const offered = Object.entries(PERIODS).filter(([value]) => !shown.daily || DAYS.includes(value));
  const current = offered.some(([value]) => value === period) ? period : "today";
  const periods = offered.map(([value, label]) => ({
    label: t(label),
    value,
    default: value === current,
  }));
  const id = customId(LEADERBOARD, "period", owner, choiceId(shown), period);
  return [
    ...tableSelects(t, choices, owner, choiceId(shown), period),
    select(id, t("leaderboard.pickPeriod"), periods),
  ];
}

/** The table where the caller last played, among those of the game they asked for. */
export async function likeliestTable(
  { options, player, scope }: Request,
  { games, store: { db }, clock }: App,
): Promise<Choice | undefined> {
  const choices = listChoices(games).filter(({ game }) => game.id === (options.game ?? game.id));
  const solo = await listBests(db, player.id, scope);
  // Asking for a period means the solo tables.
  const dailies =
    options.period === undefined
      ? await dailyResults(db, player.id, await serverDay(db, scope, clock.now()))
      : [];
  const played = [
    ...solo.map((row) => ({ ...row, at: row.played_at, daily: undefined })),
    ...dailies.map((row) => ({ ...row, daily: true })),
  ].sort((a, b) => b.at - a.at);
  const tables = played.flatMap(({ game, variant, daily }) =>
    choices.filter(
      (it) => it.game.id === game && it.daily === daily && (daily || it.variant.id === variant),
    ),
  );
  return tables[0] ?? choices[0];
}

/** Of yesterday's daily tables, the one with the most players. */
export async function yesterdaysTable(
  { options, scope }: Request,
  app: App,
): Promise<Choice | undefined> {
  const { db } = app.store;
  const yesterday = addDays(await serverDay(db, scope, app.clock.now()), -1);
  const choices = listChoices(app.games).filter(
    ({ game, daily }) => daily && game.id === (options.game ?? game.id),
  );
  const sizes = await Promise.all(
    choices.map(({ game }) => playersAhead(db, dailyTable(scope, game.id, yesterday))),
  );
  return choices[sizes.indexOf(Math.max(...sizes))];
}

/** A player's best in each table, wherever it was set. */
export async function ownBests(
  t: Translator,
  art: Art,
  { games, store }: App,
  playerId: string,
): Promise<Block[]> {
  const rows = await listBests(store.db, playerId);
  const lines = listChoices(games).flatMap((choice) => {
    const { game, variant, daily } = choice;
    const scores = rows
      .filter((row) => row.game === game.id && row.variant === variant.id)
      .flatMap((row) => row.best ?? []);
    if (daily || scores.length === 0) return [];
    return [
      `${art.inText(game.icon)} ${t("leaderboard.ownBest", { table: choiceTitle(t, choice), score: describeScore(game, variant.id, pickBest(choice, scores)) })}`,
    ];
  });
  const none = t("leaderboard.noBests", { game: games[0]?.id ?? "" });
  return [
    card(GOLD, text(`## ${t("leaderboard.ownBests")}`, ...(lines.length > 0 ? lines : [none]))),
  ];
}
