import type {
  APIComponentInContainer,
  APISelectMenuOption,
  APITextDisplayComponent,
} from "discord-api-types/v10";
import type { Db } from "../../db/schema.ts";
import type { Request } from "../../discord/request.ts";
import { findScoring, type Game, type Variant } from "../../games/game.ts";
import { chunks } from "../../lib/collections.ts";
import type { Art, Piece } from "../../ui/art.ts";
import { type Button, button, type Row, section, select, text } from "../../ui/blocks.ts";
import { customId } from "../../ui/custom-id.ts";
import { ICONS } from "../../ui/icons.ts";
import { plain } from "../../ui/text.ts";
import type { Translator } from "../../ui/translator.ts";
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
  // A daily has one table for all of its variants.
  const daily = solo.filter(({ game, variant }) => variant === game.ranking.variants[0]);
  return [...solo, ...daily.map((choice) => ({ ...choice, daily: true }))];
}

/** The table that `choiceId` named. */
export function findChoice(games: readonly Game[], id = ""): Choice | undefined {
  const [game, variant, daily] = id.split("/");
  return listChoices(games).find(
    (it) => it.game.id === game && (daily ? it.daily : !it.daily && it.variant.id === variant),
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
export const JOURNEY = "journey";
export const YESTERDAY = "yesterday";

export const yesterdayButton = (t: Translator): Button =>
  button(customId(LEADERBOARD, YESTERDAY), { label: t("leaderboard.yesterday") });

/** The first list. It leads from the page or game that is `shown` to every other. */
export function gameSelect(
  t: Translator,
  art: Art,
  games: readonly Game[],
  owner: string,
  shown: string,
): Row {
  const pages = [
    { value: LEAGUE, title: "league.title", icon: ICONS.daily },
    { value: CHAMPIONS, title: "league.champions", icon: ICONS.trophy },
    { value: JOURNEY, title: "journey.title", icon: ICONS.starFull },
  ] as const;
  const entries = [...pages, ...games.map(({ id, title, icon }) => ({ value: id, title, icon }))];
  return select(
    customId(LEADERBOARD, "game", owner),
    t("leaderboard.pickTable"),
    entries.map(({ value, title, icon }) => ({
      ...iconOption(art, icon, t(title), value),
      default: value === shown,
    })),
  );
}

export function iconOption(
  art: Art,
  icon: Piece,
  label: string,
  value: string,
): APISelectMenuOption {
  const { emoji } = art.onButton(icon);
  return { label, value, emoji: typeof emoji === "string" ? { name: emoji } : emoji };
}

/** A table's title, with its one button beside it, since a full table leaves no room for a row. */
export function tableHeading(
  title: string,
  subtitle: string,
  accessory?: Button,
): APIComponentInContainer {
  const heading = text(`### ${title}`, `-# ${subtitle}`);
  return accessory ? section(heading, accessory) : heading;
}

export function choiceTitle(t: Translator, { game, variant, daily }: Choice): string {
  if (daily) return t("daily.gameTitle", { game: game.title });
  return game.ranking.variants.length > 1
    ? `${t(game.title)} · ${t(variant.label)}`
    : t(game.title);
}

export function pickBest({ game, variant }: Choice, scores: readonly number[]): number {
  return findScoring(game, variant.id).best === "lowest"
    ? Math.min(...scores)
    : Math.max(...scores);
}

const MEDALS = [ICONS.gold, ICONS.silver, ICONS.bronze];

const TABLE_SIZE = 10;
// A name can be 32 emoji, and a text block shows no more than 199.
const LINES_A_BLOCK = 5;

/**
 * The top of a table, and the caller's own line if it is further down. An empty table has no blocks.
 * With `art`, medals take the place of the first three ranks.
 */
export async function placeBlocks(
  { t, player }: Request,
  db: Db,
  table: Table,
  describe: (place: Place, top: readonly Place[]) => string,
  art?: Art,
): Promise<APITextDisplayComponent[]> {
  const top = await topPlaces(db, table, TABLE_SIZE);
  const listed = top.length < TABLE_SIZE || top.some((place) => place.player === player.id);
  const own = listed ? undefined : await findPlace(db, table, player.id);
  const names = await namesOn(db, table, [...top.map((place) => place.player), player.id]);

  const line = (place: Place): string => {
    const { rank, player: id } = place;
    const name = names.get(id) ?? "";
    const who = isGuest(id) ? t("name.guest", { name: plain(name) }) : plain(name);
    const medal = art?.isDrawn ? MEDALS[rank - 1] : undefined;
    const entry = `${art && medal ? art.inText(medal) : `${rank}\\.`} ${who} · ${describe(place, top)}`;
    return id === player.id ? `**${entry}**` : entry;
  };
  return chunks(own ? [...top, own] : top, LINES_A_BLOCK).map((some) => text(...some.map(line)));
}
