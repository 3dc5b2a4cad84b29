import type { Game, Variant } from "../../games/game.ts";
import type { Clock } from "../../lib/clock.ts";
import type { Button, Row } from "../../ui/blocks.ts";
import { button, selects } from "../../ui/blocks.ts";
import { customId } from "../../ui/custom-id.ts";
import type { Translator } from "../../ui/translator.ts";
import type { ArtDeps } from "../preferences/preferences.ts";

export const PERIODS = {
  all: "leaderboard.period.all",
  week: "leaderboard.period.week",
  today: "leaderboard.period.today",
  yesterday: "leaderboard.period.yesterday",
} as const;
export type Period = keyof typeof PERIODS;

export const isPeriod = (value = ""): value is Period => Object.hasOwn(PERIODS, value);

/** One table that a player can pick. */
export interface Choice {
  game: Game;
  variant: Variant;
  daily?: boolean;
}

export function choicesOf(games: readonly Game[]): Choice[] {
  const solo = games.flatMap((game) => game.ranking.variants.map((variant) => ({ game, variant })));
  const daily = solo.filter(({ variant }) => variant.daily);
  return [...solo, ...daily.map((choice) => ({ ...choice, daily: true }))];
}

/** The tables that a player can get on that day. */
export function choicesOn({ games, firstNewDate }: RankingsDeps, day: string): Choice[] {
  const dates = day < firstNewDate ? "old" : "new";
  return choicesOf(games).filter(
    ({ daily, variant }) => !daily || (variant.dailyDates ?? dates) === dates,
  );
}

export const choiceId = ({
  game,
  variant,
  daily,
}: Omit<Choice, "variant"> & { variant: { id: string } }): string =>
  `${game.id}/${variant.id}${daily ? "/daily" : ""}`;

export const LEADERBOARD = "leaderboard";
export const OPEN_TABLE = "open";

/** Opens a table in a private message, for whoever presses it. */
export function tableButton(t: Translator, game: Game, variant = "", daily = false): Button {
  const table = choiceId({ game, variant: { id: variant }, daily });
  return button(customId(LEADERBOARD, OPEN_TABLE, "", table, "all"), {
    label: t("leaderboard.open"),
  });
}

/** The pages that stand beside the games' tables, and the button that finds one of yesterday's. */
export const LEAGUE = "league";
export const CHAMPIONS = "champions";
export const YESTERDAY = "yesterday";

export const yesterdayButton = (t: Translator): Button =>
  button(customId(LEADERBOARD, YESTERDAY), { label: t("leaderboard.yesterday") });

/** Leads from the table or page that is `shown` to every other. */
export function tableSelects(
  t: Translator,
  choices: readonly Choice[],
  owner: string,
  shown: string,
  period: Period,
): Row[] {
  const options = [
    { label: t("league.title"), value: LEAGUE },
    { label: t("league.champions"), value: CHAMPIONS },
    ...choices.map((choice) => ({ label: titleOf(t, choice), value: choiceId(choice) })),
  ];
  return selects(
    (index) => customId(LEADERBOARD, `table${index}`, owner, shown, period),
    t("leaderboard.pickTable"),
    options.map((option) => ({ ...option, default: option.value === shown })),
  );
}

export function titleOf(t: Translator, { game, variant, daily }: Choice): string {
  const title = daily ? t("daily.gameTitle", { game: game.title }) : t(game.title);
  return game.ranking.variants.length > 1 ? `${title} · ${t(variant.label)}` : title;
}

export function bestOf(game: Game, scores: readonly number[]): number {
  return game.ranking.best === "lowest" ? Math.min(...scores) : Math.max(...scores);
}

export interface RankingsDeps extends ArtDeps {
  games: readonly Game[];
  clock: Clock;
  firstNewDate: string;
}
