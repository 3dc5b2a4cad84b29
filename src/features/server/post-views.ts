import type { Game } from "../../games/game.ts";
import { describeScore } from "../../games/game.ts";
import { addDays } from "../../lib/calendar.ts";
import type { Block } from "../../ui/blocks.ts";
import { button, card, GOLD, row, rows, text } from "../../ui/blocks.ts";
import { ICONS } from "../../ui/icons.ts";
import { playId } from "../daily/keys.ts";
import { serverStreak } from "../daily/streaks.ts";
import { yesterdayButton } from "../results/leaderboards.ts";
import { playersAhead, readPodium } from "../results/ranks.ts";
import { dailyPeriod } from "../results/record.ts";
import { readSettings } from "../settings/server-settings.ts";
import type { Naming } from "./league-pages.ts";
import { leagueButton, namesOf, podiumLines } from "./league-pages.ts";
import { leagueDay, leagueWeek } from "./league-points.ts";
import type { PostKey } from "./post-queries.ts";
import type { TaskDeps } from "./task.ts";

/** A post as it should stand now. It reads no clock, so it changes only when the tables do. */
export async function viewPost(
  { scope, kind, day }: PostKey,
  { games, store, languages, access, art }: TaskDeps,
): Promise<Block[]> {
  const { language, manager_language } = await readSettings(store.db, scope);
  const t = languages.of(language ?? access.localeOf(scope) ?? manager_language ?? undefined);
  const naming = { db: store.db, t, art: art.artFor(), scope };
  return kind === "day" ? dayPost(naming, games, day) : weekPost(naming, day);
}

async function dayPost(naming: Naming, games: readonly Game[], day: string): Promise<Block[]> {
  const { db, t, art, scope } = naming;
  const streak = await serverStreak(db, scope, day);
  const podium = await podiumLines(naming, leagueDay(scope, addDays(day, -1)));
  const today = await Promise.all(games.map((game) => gameLine(naming, game, day)));
  const play = games.map((game) =>
    button(playId(game), { label: t("post.play", { game: game.title }), colour: "blue" }),
  );
  return [
    card(
      GOLD,
      text(
        `### ${art.inText(ICONS.daily)} ${t("daily.heading", { day: t.day(day) })}`,
        `${streak.days > 0 ? `${art.inText(ICONS.streak)} ` : ""}${t("post.streak", { ...streak })}`,
      ),
      ...podium.map((line, index) => text(index === 0 && `-# ${t("post.yesterday")}`, line)),
      ...today.map((line, index) => text(index === 0 && `-# ${t("post.today")}`, line)),
    ),
    ...rows(play, 2),
    row(yesterdayButton(t), leagueButton(t)),
  ];
}

/** Who leads one of the day's games, over all of its variants. */
async function gameLine(naming: Naming, game: Game, day: string): Promise<string> {
  const { db, t, art, scope } = naming;
  const { period } = dailyPeriod(day);
  const tables = game.ranking.variants
    .filter(({ daily }) => daily)
    .map(({ id }) => ({ scope, game: game.id, variant: id, period }));
  const podiums = await Promise.all(tables.map((table) => readPodium(db, table, 1, 1)));
  const firsts = podiums.flat();
  const played = tables.find((_, index) => podiums[index]?.length);
  const [first] = firsts.toSorted((a, b) => a.sort - b.sort);
  const title = `${art.inText(game.icon)} **${t(game.title)}**`;
  if (!first || !played) return `${title} · ${t("post.unplayed")}`;
  const count = sum(firsts.filter(({ sort }) => sort === first.sort).map((place) => place.count));
  const players = sum(await Promise.all(tables.map((table) => playersAhead(db, table))));
  const names = await namesOf(naming, { players: first.players, count });
  return `${title} · ${t("post.players", { players })}\n${t("post.leader", { names, count, score: describeScore(game, played.variant, first.score) })}`;
}

async function weekPost(naming: Naming, monday: string): Promise<Block[]> {
  const { t, art, scope } = naming;
  const podium = await podiumLines(naming, leagueWeek(scope, monday));
  return [
    card(
      GOLD,
      text(
        `### ${art.inText(ICONS.trophy)} ${t("post.week")}`,
        `-# ${t("league.weekOf", { monday: t.day(monday) })}`,
      ),
      ...(podium.length > 0 ? podium : [t("league.nobody")]).map((line) => text(line)),
      text(`-# ${t("league.rule")}`),
    ),
    row(leagueButton(t, monday)),
  ];
}

const sum = (numbers: readonly number[]): number => numbers.reduce((total, it) => total + it, 0);
