import type { Request } from "../../adapters/discord/request.ts";
import { dailyPeriod, dayPeriod, weekPeriod } from "../../adapters/store/periods.ts";
import type { Table } from "../../adapters/store/rankings.ts";
import { serverDay } from "../../adapters/store/server-settings.ts";
import { describeScore } from "../../games/game.ts";
import { addDays } from "../../lib/calendar.ts";
import { type Block, card, GOLD, select, text } from "../../ui/blocks.ts";
import { customId } from "../../ui/custom-id.ts";
import type { Translator } from "../../ui/translator.ts";
import { artOf } from "../preferences/preferences.ts";
import { watchSelect } from "../review/lists.ts";
import { ownBests } from "./own-bests.ts";
import { placeBlocks } from "./places.ts";
import type { RankingsDeps } from "./tables.ts";
import {
  type Choice,
  choiceId,
  choicesOn,
  LEADERBOARD,
  PERIODS,
  type Period,
  tableSelects,
  titleOf,
} from "./tables.ts";

/** The periods of a daily's table. */
const DAYS = ["today", "yesterday"];

/** What /leaderboard shows: a table with selects for the others, or in a DM the caller's bests. */
export async function leaderboard(
  request: Request,
  deps: RankingsDeps,
  choice: Choice,
  period: Period = "all",
): Promise<Block[]> {
  const { t, guildId, player } = request;
  const art = await artOf(request, deps);
  if (guildId === null) return ownBests(t, art, deps, player.id);

  const today = await serverDay(deps.store.db, guildId, deps.clock.now());
  const day = period === "yesterday" ? addDays(today, -1) : today;
  const table = tableOf(guildId, choice, period, day);
  const places = await placeBlocks(request, art, deps.store.db, table, (score) =>
    describeScore(choice.game, score),
  );
  const empty = period === "yesterday" ? t("leaderboard.emptyYesterday") : howToGetOn(t, choice);
  return [
    card(
      GOLD,
      text(
        `## ${art.inText(choice.game.icon)} ${titleOf(t, choice)}`,
        `-# ${choice.daily ? t.day(day) : t(PERIODS[period])}`,
      ),
      ...(places.length > 0 ? places : [text(empty)]),
    ),
    ...switches(t, choicesOn(deps, day), player.id, choice, period),
    ...(await watchSelect(t, deps.store.db, choice.game, table)),
  ];
}

function tableOf(scope: string, choice: Choice, period: Period, day: string): Table {
  const table = { scope, game: choice.game.id, variant: choice.variant.id };
  if (choice.daily) return { ...table, period: dailyPeriod(day).period };
  if (period === "all") return table;
  return {
    ...table,
    period: (period === "week" ? weekPeriod(Date.parse(day)) : dayPeriod(day)).period,
  };
}

function howToGetOn(t: Translator, { game, variant, daily }: Choice): string {
  const choices = game.ranking.variants.filter(
    (it) => !daily || (it.daily && it.dailyDates === variant.dailyDates),
  );
  const option = variant.option && variant.id !== choices[0]?.id ? ` ${variant.option}` : "";
  const command = (daily ? `/daily game:${t(game.title)}` : `/${game.id}`) + option;
  return t("leaderboard.empty", { best: game.ranking.best, command });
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
