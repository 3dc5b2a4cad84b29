import type { Db } from "../../db/schema.ts";
import type { Request } from "../../discord/request.ts";
import { addDays, DAYS_A_WEEK, findMonday } from "../../lib/calendar.ts";
import { chunks } from "../../lib/collections.ts";
import type { Art } from "../../ui/art.ts";
import { type Block, type Button, button, card, GOLD, row, select, text } from "../../ui/blocks.ts";
import { customId } from "../../ui/custom-id.ts";
import { ICONS } from "../../ui/icons.ts";
import type { Translator } from "../../ui/translator.ts";
import type { App } from "../app.ts";
import { TODAY_ID } from "../daily/buttons.ts";
import { describeTotal, joinNames, NAMES_A_PLACE } from "../league/pages.ts";
import { findMedal, MEDAL_STARS, MEDALS, toWeekTotal } from "../league/rules.ts";
import { leagueWeek, listWeeks } from "../league/standings.ts";
import {
  CHAMPIONS,
  gameSelect,
  LEADERBOARD,
  LEAGUE,
  placeBlocks,
  tableHeading,
} from "../results/leaderboards.ts";
import { findFirstPlace, type Place, playersAhead } from "../results/ranks.ts";
import { chooseArt } from "../settings/preferences.ts";
import { serverDay } from "../settings/server-settings.ts";

export const LAST_WEEK = "last";

const WEEKS_OFFERED = 25;
const WEEKS_A_PAGE = 6;
/** A line may hold three names of 32 emoji each, and a text block shows no more than 199. */
const WEEKS_A_BLOCK = 2;
const TWENTY_YEARS = 1040;

const playButton = (t: Translator): Button =>
  button(TODAY_ID, { label: t("common.play"), colour: "blue" });

/** The Monday of the latest week that has anyone on its table. */
export async function findLatestWeek(db: Db, scope: string): Promise<string | undefined> {
  for (const { monday } of await listWeeks(db, { scope }, WEEKS_A_PAGE))
    if ((await playersAhead(db, leagueWeek(scope, monday))) > 0) return monday;
  return undefined;
}

export async function hasStarsThisWeek(db: Db, scope: string, now: number): Promise<boolean> {
  return (await playersAhead(db, leagueWeek(scope, await serverDay(db, scope, now)))) > 0;
}

/** One week's table. `asked` is its Monday or `LAST_WEEK`, and anything else means this week. */
export async function leaguePage(request: Request, app: App, asked = ""): Promise<Block[]> {
  const { t, scope, player } = request;
  const { db } = app.store;
  const art = await chooseArt(request, app);
  const thisWeek = findMonday(await serverDay(db, scope, app.clock.now()));
  const lastWeek = addDays(thisWeek, -DAYS_A_WEEK);
  const played = await listWeeks(db, { scope }, TWENTY_YEARS);
  const weeks = [...new Set([thisWeek, lastWeek, ...played.map((it) => it.monday)])];
  const monday = asked === LAST_WEEK ? lastWeek : (weeks.find((it) => it === asked) ?? thisWeek);
  const unit = played.find((it) => it.monday === monday)?.unit ?? "stars";

  const places = await placeBlocks(request, db, leagueWeek(scope, monday), (place, top) =>
    unit === "stars" ? describePlace(t, art, place, top) : t(describeTotal(unit, place.score)),
  );
  const label = (week: string): string =>
    week === thisWeek ? t("leaderboard.period.week") : t("league.weekOf", { monday: t.day(week) });
  // The rule would push a long table off a phone's screen, so the list of weeks has it too.
  const hasRoom = places.length <= 1;
  // The list is centred on the week shown, so every week can be reached.
  const first = Math.max(0, weeks.indexOf(monday) - Math.floor(WEEKS_OFFERED / 2));
  const options = weeks.slice(first, first + WEEKS_OFFERED).map((value) => ({
    label: label(value),
    description: value === thisWeek ? t("league.rule") : undefined,
    value,
    default: value === monday,
  }));
  return [
    card(
      GOLD,
      tableHeading(`${art.inText(ICONS.daily)} ${t("league.title")}`, label(monday), playButton(t)),
      ...(places.length > 0
        ? places
        : [text(t(monday === thisWeek ? "league.empty" : "league.nobody"))]),
      ...(unit === "stars" && hasRoom
        ? [text(`-# ${t("league.rule")}`, `-# ${marksLine(t, art)}`)]
        : []),
    ),
    gameSelect(t, art, app.games, player.id, LEAGUE),
    select(customId(LEADERBOARD, "period", player.id, LEAGUE, ""), t("league.pickWeek"), options),
  ];
}

/** It gives the stars of all the week's dailies only where they have split a tie. */
function describePlace(t: Translator, art: Art, place: Place, top: readonly Place[]): string {
  const { score, sort } = place;
  const medal = findMedal(score);
  const isSplit = top.some((other) => other.score === score && other.sort !== sort);
  const stars = isSplit
    ? t("league.starsOfTotal", { count: score, total: toWeekTotal(sort) })
    : t("league.stars", { count: score });
  return medal ? `${stars} ${art.inText(ICONS[medal])}` : stars;
}

function marksLine(t: Translator, art: Art): string {
  return MEDALS.toReversed()
    .map((it) => `${art.inText(ICONS[it])} ${t("league.stars", { count: MEDAL_STARS[it] })}`)
    .join(" · ");
}

/** Each week's winners, the latest first. `asked` is the number of the page, from 0. */
export async function championsPage(request: Request, app: App, asked = ""): Promise<Block[]> {
  const { t, scope, player } = request;
  const { db } = app.store;
  const art = await chooseArt(request, app);
  const page = /^\d{1,3}$/.test(asked) ? Number(asked) : 0;
  const weeks = await listWeeks(db, { scope, is_closed: 1 }, WEEKS_A_PAGE + 1, page * WEEKS_A_PAGE);
  const lines: string[] = [];
  for (const { monday, unit } of weeks.slice(0, WEEKS_A_PAGE)) {
    const first = await findFirstPlace(db, leagueWeek(scope, monday), NAMES_A_PLACE);
    if (!first) continue;
    const names = await joinNames({ db, t, scope }, first);
    // A Korean date at the start of a line would be drawn as a numbered list.
    lines.push(`**${names}** · ${t(describeTotal(unit, first.score))} · ${t.day(monday)}`);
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
      tableHeading(
        `${art.inText(ICONS.trophy)} ${t("league.champions")}`,
        t(lines.length > 0 ? "league.byWeek" : "league.noChampions"),
      ),
      ...chunks(lines, WEEKS_A_BLOCK).map((some) => text(...some)),
    ),
    ...(turns.length > 0 ? [row(...turns)] : []),
    gameSelect(t, art, app.games, player.id, CHAMPIONS),
  ];
}
