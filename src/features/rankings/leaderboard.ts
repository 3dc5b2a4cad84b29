import type { Request } from "../../adapters/discord/request.ts";
import { isGuest } from "../../adapters/store/names.ts";
import { dailyPeriod, dayPeriod, weekPeriod } from "../../adapters/store/periods.ts";
import {
  namesOn,
  type Place,
  placeOf,
  type Table,
  topPlaces,
} from "../../adapters/store/rankings.ts";
import { serverDay } from "../../adapters/store/server-settings.ts";
import { describeScore } from "../../games/game.ts";
import { chunks } from "../../lib/chunks.ts";
import { type Block, card, GOLD, select, selects, text } from "../../ui/blocks.ts";
import { customId } from "../../ui/custom-id.ts";
import { ICONS } from "../../ui/icons.ts";
import { plain } from "../../ui/text.ts";
import type { Translator } from "../../ui/translator.ts";
import { artOf } from "../preferences/preferences.ts";
import { ownBests } from "./own-bests.ts";
import type { RankingsDeps } from "./tables.ts";
import {
  type Choice,
  choiceId,
  choicesOn,
  LEADERBOARD,
  PERIODS,
  type Period,
  titleOf,
} from "./tables.ts";

const TABLE_SIZE = 10;
// A name can be 32 emoji, and a text block shows no more than 199.
const LINES_A_BLOCK = 5;
const MEDALS = [ICONS.gold, ICONS.silver, ICONS.bronze];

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
  const table = tableOf(guildId, choice, period, today);
  const top = await topPlaces(deps.store.db, table, TABLE_SIZE);
  const listed = top.length < TABLE_SIZE || top.some((place) => place.player === player.id);
  const own = listed ? undefined : await placeOf(deps.store.db, table, player.id);

  const names = await namesOn(deps.store.db, table, [
    ...top.map((place) => place.player),
    player.id,
  ]);

  const line = ({ rank, score, player: id }: Place): string => {
    const name = names.get(id) ?? "";
    const who = isGuest(id) ? t("name.guest", { name: plain(name) }) : plain(name);
    const medal = art.isDrawn ? MEDALS[rank - 1] : undefined;
    const entry = `${medal ? art.inText(medal) : `${rank}\\.`} ${who} · ${t(describeScore(choice.game, score))}`;
    return id === player.id ? `**${entry}**` : entry;
  };
  return [
    card(
      GOLD,
      text(
        `## ${art.inText(choice.game.icon)} ${titleOf(t, choice)}`,
        `-# ${choice.daily ? today : t(PERIODS[period])}`,
      ),
      ...(top.length === 0 ? [text(howToGetOn(t, choice))] : []),
      ...chunks(top, LINES_A_BLOCK).map((places) => text(...places.map(line))),
      ...(own ? [text(`-# ${t("leaderboard.ownRank")}`, line(own))] : []),
    ),
    ...switches(t, choicesOn(deps, today), player.id, choice, period),
  ];
}

function tableOf(scope: string, choice: Choice, period: Period, day: string): Table {
  const table = { scope, game: choice.game.id, variant: choice.variant.id };
  if (choice.daily) return { ...table, period: dailyPeriod(day).period };
  if (period === "all") return table;
  return {
    ...table,
    period: (period === "today" ? dayPeriod(day) : weekPeriod(Date.parse(day))).period,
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
  const id = (part: string): string => customId(LEADERBOARD, part, owner, choiceId(shown), period);
  const tables = choices.map((choice) => ({
    label: titleOf(t, choice),
    value: choiceId(choice),
    default: choiceId(choice) === choiceId(shown),
  }));
  const periods = Object.entries(PERIODS).map(([value, label]) => ({
    label: t(label),
    value,
    default: value === period,
  }));
  const blocks = selects((index) => id(`table${index}`), t("leaderboard.pickTable"), tables);
  return shown.daily
    ? blocks
    : [...blocks, select(id("period"), t("leaderboard.pickPeriod"), periods)];
}
