import type { Interaction } from "../../adapters/discord/request.ts";
import { GUEST_PREFIX } from "../../adapters/store/names.ts";
import { type Place, placeOf, type Table, topPlaces } from "../../adapters/store/rankings.ts";
import type { App } from "../../app.ts";
import type { Game } from "../../games/game.ts";
import { dayOf, startOfDay, startOfWeek } from "../../lib/calendar.ts";
import { chunks } from "../../lib/chunks.ts";
import { type Block, card, select, selects, text } from "../../ui/blocks.ts";
import { customId } from "../../ui/custom-id.ts";
import { plain } from "../../ui/text.ts";
import { ownBests } from "./own-bests.ts";
import { type Choice, choiceId, choicesOf, GOLD, PERIODS, type Period, titleOf } from "./tables.ts";

export const LEADERBOARD = "leaderboard";

const TABLE_SIZE = 10;
// A name can be 32 emoji, and a text block shows no more than 199.
const LINES_A_BLOCK = 5;

/** What /leaderboard shows: a table with selects for the others, or in a DM the caller's bests. */
export async function leaderboard(
  interaction: Interaction,
  app: App,
  choice: Choice,
  period: Period = "all",
): Promise<Block[]> {
  const { guildId, player } = interaction;
  if (guildId === null) return ownBests(app, player.id);

  const table = tableOf(guildId, choice, period, app.clock.now());
  const top = await topPlaces(app.store.db, table, TABLE_SIZE);
  const listed = top.length < TABLE_SIZE || top.some((place) => place.player === player.id);
  const own = listed ? undefined : await placeOf(app.store.db, table, player.id);

  const line = ({ rank, name, score, player: id }: Place): string => {
    const guest = id.startsWith(GUEST_PREFIX) ? " (guest)" : "";
    const entry = `${rank}\\. ${plain(name)}${guest} · ${choice.game.ranking.describe(score)}`;
    return id === player.id ? `**${entry}**` : entry;
  };
  return [
    card(
      GOLD,
      text(`## ${titleOf(choice)}`, `-# ${table.day ?? PERIODS[period]}`),
      ...(top.length === 0 ? [text(howToGetOn(choice))] : []),
      ...chunks(top, LINES_A_BLOCK).map((places) => text(...places.map(line))),
      ...(own ? [text("-# Your rank", line(own))] : []),
    ),
    ...switches(app.games, player.id, choice, period),
  ];
}

function tableOf(scope: string, choice: Choice, period: Period, now: number): Table {
  const table = { scope, game: choice.game.id, variant: choice.variant.id };
  if (choice.daily) return { ...table, day: dayOf(now) };
  if (period === "all") return table;
  return { ...table, since: period === "today" ? startOfDay(now) : startOfWeek(now) };
}

function howToGetOn({ game, variant, daily }: Choice): string {
  const choices = game.ranking.variants.filter((it) => !daily || it.daily);
  const option = variant.option && variant.id !== choices[0]?.id ? ` ${variant.option}` : "";
  const command = (daily ? `/daily game:${game.title}` : `/${game.id}`) + option;
  const feat = game.ranking.best === "lowest" ? "Win" : "Finish";
  return `No one is here yet. ${feat} a game of ${command} to take first place.`;
}

function switches(games: readonly Game[], owner: string, shown: Choice, period: Period): Block[] {
  const id = (part: string): string => customId(LEADERBOARD, part, owner, choiceId(shown), period);
  const tables = choicesOf(games).map((choice) => ({
    label: titleOf(choice),
    value: choiceId(choice),
    default: choiceId(choice) === choiceId(shown),
  }));
  const periods = Object.entries(PERIODS).map(([value, label]) => ({
    label,
    value,
    default: value === period,
  }));
  const blocks = selects((index) => id(`table${index}`), "Another table", tables);
  return shown.daily ? blocks : [...blocks, select(id("period"), "Period", periods)];
}
