import type { Db } from "../../db/schema.ts";
import type { Request } from "../../discord/request.ts";
import { addDays, DAYS_A_WEEK, mondayOf } from "../../lib/calendar.ts";
import { chunks } from "../../lib/chunks.ts";
import type { Art } from "../../ui/art.ts";
import { type Block, type Button, button, card, GOLD, row, select, text } from "../../ui/blocks.ts";
import { customId } from "../../ui/custom-id.ts";
import { ICONS } from "../../ui/icons.ts";
import { plain } from "../../ui/text.ts";
import { msg, type Translator } from "../../ui/translator.ts";
import type { App } from "../app.ts";
import { endedWeeks } from "../daily/server-days.ts";
import {
  CHAMPIONS,
  choicesOn,
  LEADERBOARD,
  LEAGUE,
  MEDALS,
  OPEN_TABLE,
  placeBlocks,
  tableSelects,
} from "../results/leaderboards.ts";
import { namesOn, readPodium, type SharedPlace, type Table } from "../results/ranks.ts";
import { chooseArt } from "../settings/look.ts";
import { serverDay } from "../settings/server-settings.ts";
import { leagueWeek } from "./league-points.ts";

export const LAST_WEEK = "last";

const WEEKS_OFFERED = 25;
const WEEKS_A_PAGE = 8;
/** A line may hold three names of 32 emoji each, and a text block shows no more than 199. */
const WEEKS_A_BLOCK = 2;
const TWENTY_YEARS = 1040;

/** Opens the league in a private message, for whoever presses it. By default, that is this week's. */
export const leagueButton = (t: Translator, monday = ""): Button =>
  button(customId(LEADERBOARD, OPEN_TABLE, "", LEAGUE, monday), { label: t("league.title") });

/** One week's table. `asked` is its Monday or `LAST_WEEK`, and anything else means this week. */
export async function leaguePage(request: Request, app: App, asked = ""): Promise<Block[]> {
  const { t, scope, player } = request;
  const { db } = app.store;
  const art = await chooseArt(request, app);
  const today = await serverDay(db, scope, app.clock.now());
  const thisWeek = mondayOf(today);
  const lastWeek = addDays(thisWeek, -DAYS_A_WEEK);
  const ended = await endedWeeks(db, scope, TWENTY_YEARS);
  const weeks = [...new Set([thisWeek, lastWeek, ...ended])];
  const monday = asked === LAST_WEEK ? lastWeek : (weeks.find((it) => it === asked) ?? thisWeek);

  const places = await placeBlocks(request, art, db, leagueWeek(scope, monday), (count) =>
    msg("league.points", { count }),
  );
  const labelOf = (week: string): string =>
    week === thisWeek ? t("leaderboard.period.week") : t("league.weekOf", { monday: t.day(week) });
  // The list is centred on the week shown, so every week can be reached.
  const first = Math.max(0, weeks.indexOf(monday) - Math.floor(WEEKS_OFFERED / 2));
  const options = weeks
    .slice(first, first + WEEKS_OFFERED)
    .map((value) => ({ label: labelOf(value), value, default: value === monday }));
  return [
    card(
      GOLD,
      text(`## ${art.inText(ICONS.trophy)} ${t("league.title")}`, `-# ${labelOf(monday)}`),
      ...(places.length > 0
        ? places
        : [text(t(monday === thisWeek ? "league.empty" : "league.nobody"))]),
      text(`-# ${t("league.rule")}`),
    ),
    ...tableSelects(t, choicesOn(app, today), player.id, LEAGUE, "all"),
    select(customId(LEADERBOARD, "period", player.id, LEAGUE, ""), t("league.pickWeek"), options),
  ];
}

/** Each week's winners, the latest first. `asked` is the number of the page, from 0. */
export async function championsPage(request: Request, app: App, asked = ""): Promise<Block[]> {
  const { t, scope, player } = request;
  const { db } = app.store;
  const art = await chooseArt(request, app);
  const today = await serverDay(db, scope, app.clock.now());
  const page = /^\d{1,3}$/.test(asked) ? Number(asked) : 0;
  const weeks = await endedWeeks(db, scope, WEEKS_A_PAGE + 1, page * WEEKS_A_PAGE);
  const lines: string[] = [];
  for (const monday of weeks.slice(0, WEEKS_A_PAGE)) {
    const [first] = await readPodium(db, leagueWeek(scope, monday), 1, NAMES_A_PLACE);
    if (!first) continue;
    const names = await namesOf({ db, t, scope }, first);
    // A Korean date at the start of a line would be drawn as a numbered list.
    lines.push(`**${names}** · ${t("league.points", { count: first.score })} · ${t.day(monday)}`);
  }
  const turnTo = (other: number, label: string): Button =>
    button(customId(LEADERBOARD, "page", player.id, CHAMPIONS, other), { label });
  const turns = [
    ...(page > 0 ? [turnTo(page - 1, t("league.later"))] : []),
    ...(weeks.length > WEEKS_A_PAGE ? [turnTo(page + 1, t("league.earlier"))] : []),
  ];
  return [
    card(
      GOLD,
      text(
        `## ${art.inText(ICONS.trophy)} ${t("league.champions")}`,
        `-# ${t(lines.length > 0 ? "league.byWeek" : "league.noChampions")}`,
      ),
      ...chunks(lines, WEEKS_A_BLOCK).map((some) => text(...some)),
    ),
    ...(turns.length > 0 ? [row(...turns)] : []),
    ...tableSelects(t, choicesOn(app, today), player.id, CHAMPIONS, "all"),
  ];
}

export const NAMES_A_PLACE = 3;

/** Where names are looked up, and how they are worded. */
export interface Naming {
  db: Db;
  t: Translator;
  art: Art;
  scope: string;
}

/** A line for each medal of a league table. Give each its own text block, as names may be all emoji. */
export async function podiumLines(naming: Naming, table: Table): Promise<string[]> {
  const { db, t, art } = naming;
  const places = await readPodium(db, table, MEDALS.length, NAMES_A_PLACE);
  const lineOf = async (place: SharedPlace): Promise<string> => {
    const medal = art.inText(MEDALS[place.rank - 1] ?? ICONS.bronze);
    return `${medal} **${await namesOf(naming, place)}** · ${t("league.points", { count: place.score })}`;
  };
  return Promise.all(places.map(lineOf));
}

/** Such as "Ann, Ben and 3 more". They are never mentions, so nobody is pinged. */
export async function namesOf(
  { db, t, scope }: Omit<Naming, "art">,
  { players, count }: Pick<SharedPlace, "players" | "count">,
): Promise<string> {
  const known = await namesOn(db, { scope, game: "", variant: "" }, players);
  const names = t.list(players.map((player) => plain(known.get(player) ?? "")));
  return t("league.names", { names, more: count - players.length });
}
