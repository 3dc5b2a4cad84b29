import type { APITextDisplayComponent } from "discord.js";
import type { Db } from "../../db/schema.ts";
import type { Request } from "../../discord/request.ts";
import { findScoring, type Game, type Variant } from "../../games/game.ts";
import { chunks } from "../../lib/chunks.ts";
import type { Art } from "../../ui/art.ts";
import { type Button, button, type Row, selects, text } from "../../ui/blocks.ts";
import { customId } from "../../ui/custom-id.ts";
import { ICONS } from "../../ui/icons.ts";
import { plain } from "../../ui/text.ts";
import type { Text, Translator } from "../../ui/translator.ts";
import type { App } from "../app.ts";
import { findPlace, namesOn, type Place, type Table, topPlaces } from "./ranks.ts";
import { isGuest } from "./typed-names.ts";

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

export function listChoices(games: readonly Game[]): Choice[] {
  const solo = games.flatMap((game) => game.ranking.variants.map((variant) => ({ game, variant })));
  const daily = solo.filter(({ variant }) => variant.daily);
  return [...solo, ...daily.map((choice) => ({ ...choice, daily: true }))];
}

/** The tables that a player can get on that day. */
export function choicesOn({ games, firstNewDate }: App, day: string): Choice[] {
  const dates = day < firstNewDate ? "old" : "new";
  return listChoices(games).filter(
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
    ...choices.map((choice) => ({ label: choiceTitle(t, choice), value: choiceId(choice) })),
  ];
  return selects(
    (index) => customId(LEADERBOARD, `table${index}`, owner, shown, period),
    t("leaderboard.pickTable"),
    options.map((option) => ({ ...option, default: option.value === shown })),
  );
}

export function choiceTitle(t: Translator, { game, variant, daily }: Choice): string {
  const title = daily ? t("daily.gameTitle", { game: game.title }) : t(game.title);
  return game.ranking.variants.length > 1 ? `${title} · ${t(variant.label)}` : title;
}

export function pickBest({ game, variant }: Choice, scores: readonly number[]): number {
  return findScoring(game, variant.id).best === "lowest"
    ? Math.min(...scores)
    : Math.max(...scores);
}

export const MEDALS = [ICONS.gold, ICONS.silver, ICONS.bronze];

const TABLE_SIZE = 10;
// A name can be 32 emoji, and a text block shows no more than 199.
const LINES_A_BLOCK = 5;

/** The top of a table, and the caller's own line if it is further down. An empty table has no blocks. */
export async function placeBlocks(
  { t, player }: Request,
  art: Art,
  db: Db,
  table: Table,
  describe: (score: number) => Text,
): Promise<APITextDisplayComponent[]> {
  const top = await topPlaces(db, table, TABLE_SIZE);
  const listed = top.length < TABLE_SIZE || top.some((place) => place.player === player.id);
  const own = listed ? undefined : await findPlace(db, table, player.id);
  const names = await namesOn(db, table, [...top.map((place) => place.player), player.id]);

  const line = ({ rank, score, player: id }: Place): string => {
    const name = names.get(id) ?? "";
    const who = isGuest(id) ? t("name.guest", { name: plain(name) }) : plain(name);
    const medal = art.isDrawn ? MEDALS[rank - 1] : undefined;
    const entry = `${medal ? art.inText(medal) : `${rank}\\.`} ${who} · ${t(describe(score))}`;
    return id === player.id ? `**${entry}**` : entry;
  };
  return [
    ...chunks(top, LINES_A_BLOCK).map((places) => text(...places.map(line))),
    ...(own ? [text(`-# ${t("leaderboard.ownRank")}`, line(own))] : []),
  ];
}
