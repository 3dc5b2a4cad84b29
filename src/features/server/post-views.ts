import { ComponentType } from "discord-api-types/v10";
import { MAX_STARS } from "../../games/level.ts";
import { addDays, DAYS_A_WEEK } from "../../lib/calendar.ts";
import type { Art } from "../../ui/art.ts";
import { type Block, button, card, GOLD, row, rows, text } from "../../ui/blocks.ts";
import { ICONS } from "../../ui/icons.ts";
import type { App } from "../app.ts";
import { playId, TODAY_ID } from "../daily/buttons.ts";
import { dailyTable } from "../daily/queries.ts";
import { type Daily, describeDailyScore, ensureDailies } from "../daily/setups.ts";
import { countStreakUpTo, serverStreak } from "../daily/streaks.ts";
import { gameName, heading, ruleLine } from "../daily/views.ts";
import {
  describeTotal,
  joinNames,
  leagueButton,
  NAMES_A_PLACE,
  type NameSource,
  readNames,
} from "../league/pages.ts";
import { MEDAL_STARS, MEDALS, toWeekSort } from "../league/rules.ts";
import { findFirstTimer, findWeek, leagueDay, leagueWeek } from "../league/standings.ts";
import type { WeekCard } from "../league/week-card.ts";
import { yesterdayButton } from "../results/leaderboards.ts";
import { findFirstPlace, listPlayers, playersAhead, topPlaces } from "../results/ranks.ts";
import { readSettings } from "../settings/server-settings.ts";

/** A message that the bot means to post, or has posted. It is written before the request is made. */
export interface PostRow {
  scope: string;
  kind: "day" | "week";
  /** The date, or the Monday of the week. */
  day: string;
  channel: string;
  /** A post that is "sending" may or may not have arrived. With "skipped", that stays unknown. */
  state: "wanted" | "sending" | "posted" | "skipped" | "deleted";
  message: string | null;
  /** When it was first sent, and once it is posted, when it was last changed. */
  at: number;
  /** A hash of what it shows, so that an edit which changes nothing is not sent. */
  digest: string | null;
}

export const PICTURE_FILE = "week.png";

/** A message holds 4,000 characters. These are what the rest of each post leaves for its lists of names. */
const ROOM_FOR_PLAYERS = 1900;
const ROOM_FOR_A_MEDAL = 1000;
/** A text block shows no more than 199 emoji and marks of formatting, and a name may be all emoji. */
const MAX_MARKS = 160;
const MARKS = /\p{Extended_Pictographic}|\p{Regional_Indicator}|\u20e3|\\/gu;
/** More names than ever fit. */
const NAMES_READ = 400;
/** Yesterday's best players, among whom a long streak is looked for. */
const STREAKS_READ = 5;

/** A post as it should stand now. It reads no clock, so it changes only when the tables do. */
export interface PostView {
  blocks: Block[];
  /** The same post with a picture, which is drawn from `card`. */
  pictured?: { blocks: Block[]; card: WeekCard };
}

interface PostContext extends NameSource {
  art: Art;
}

export async function viewPost({ scope, kind, day }: PostRow, app: App): Promise<PostView> {
  const { store, languages, access, art } = app;
  const { language, manager_language, role, role_fault } = await readSettings(store.db, scope);
  const t = languages.of(language ?? access.findLocale(scope) ?? manager_language ?? undefined);
  const context = { db: store.db, t, art: art.artFor(), scope };
  if (kind === "week") return weekPost(context, day, role_fault ? null : role);
  return { blocks: await dayPost(context, day, await ensureDailies(app, day)) };
}

/** The games and their buttons come last, so they stay in view however many have played. */
async function dayPost(
  context: PostContext,
  day: string,
  dailies: readonly Daily[],
): Promise<Block[]> {
  const { db, t, art, scope } = context;
  const streak = await serverStreak(db, scope, day);
  const top = [
    heading(t, art, day),
    streak.days > 1 && `${art.inText(ICONS.streak)} ${t("post.streak", { days: streak.days })}`,
    ...(await yesterdayLines(context, addDays(day, -1))),
  ];
  const games = await Promise.all(dailies.map((daily) => gameLines(context, daily)));
  const play = dailies.map(({ game }) =>
    button(playId(game), { label: t("post.play", { game: game.title }), colour: "blue" }),
  );
  return [
    card(GOLD, text(...top), text(await playersLine(context, day)), text(...games.flat())),
    ...rows(play, 2),
    row(yesterdayButton(t), leagueButton(t)),
  ];
}

/** Who earned the most stars and how closely, and then one thing that was worth remarking. */
async function yesterdayLines(context: PostContext, day: string): Promise<(string | undefined)[]> {
  const { db, t, scope } = context;
  const table = leagueDay(scope, day);
  const first = await findFirstPlace(db, table, NAMES_A_PLACE);
  if (!first || first.score === 0) return [];
  const top = await topPlaces(db, table, STREAKS_READ);
  const words = { names: await joinNames(context, first), count: first.score };
  const second = top[1];
  const isClose = second !== undefined && second.score > 0 && second.score === first.score - 1;
  const [rival = ""] = isClose ? await readNames(context, [second.player]) : [];
  const finish = first.count > 1 ? "tied" : isClose ? "close" : "won";
  const feat = await describeFeat(
    context,
    day,
    top.map(({ player }) => player),
  );
  return [t(`post.yesterday.${finish}`, { ...words, rival }), feat];
}

/** A streak is told once a week, so that the post does not praise one player every day. */
async function describeFeat(
  context: PostContext,
  day: string,
  best: readonly string[],
): Promise<string | undefined> {
  const { db, t, scope } = context;
  const name = (player: string): Promise<string> =>
    joinNames(context, { players: [player], count: 1 });
  for (const player of best) {
    const days = await countStreakUpTo(db, player, day);
    if (days > 0 && days % DAYS_A_WEEK === 0)
      return t("post.yesterday.streak", { name: await name(player), days });
  }
  const firstTimer = await findFirstTimer(db, { scope, day, stars: MAX_STARS });
  return firstTimer && t("post.yesterday.firstThreeStars", { name: await name(firstTimer) });
}

/** Everyone who has played, in groups by their stars. */
async function playersLine(context: PostContext, day: string): Promise<string> {
  const { db, t, scope } = context;
  const table = leagueDay(scope, day);
  const places = await listPlayers(db, table, NAMES_READ);
  if (places.length === 0) return t("post.unplayed");
  const names = fitNames(
    await readNames(
      context,
      places.map(({ player }) => player),
    ),
    ROOM_FOR_PLAYERS,
  );
  const groups = [...new Set(places.slice(0, names.length).map(({ score }) => score))].map(
    (stars) => {
      const group = names.filter((_, index) => places[index]?.score === stars);
      return `**${stars}**\u00a0${t.list(group)}`;
    },
  );
  const more = (await playersAhead(db, table)) - names.length;
  return t("post.players", { names: t("league.names", { names: groups.join(" · "), more }) });
}

async function gameLines(context: PostContext, daily: Daily): Promise<(string | undefined)[]> {
  const { db, t, art, scope } = context;
  const first = await findFirstPlace(db, dailyTable(scope, daily.game.id, daily.day), 1);
  const leader =
    first &&
    t("post.leader", {
      names: await joinNames(context, first),
      score: describeDailyScore(daily, first.score),
    });
  return [[gameName(t, art, daily.game), leader].filter(Boolean).join(" · "), ruleLine(t, daily)];
}

/** It has a button for today's dailies, because it stands below that day's own post. */
async function weekPost(
  context: PostContext,
  monday: string,
  role: string | null,
): Promise<PostView> {
  const { db, t, art, scope } = context;
  const title = text(
    `### ${art.inText(ICONS.trophy)} ${t("post.week")}`,
    `-# ${t("league.weekOf", { monday: t.day(monday) })}`,
  );
  const buttons = row(
    button(TODAY_ID, { label: t("daily.playToday"), colour: "blue" }),
    leagueButton(t, monday),
  );
  const first = await findFirstPlace(db, leagueWeek(scope, monday), NAMES_A_PLACE);
  if (!first) return { blocks: [card(GOLD, title, text(t("league.nobody"))), buttons] };

  const unit = (await findWeek(db, scope, monday))?.unit ?? "stars";
  const total = t(describeTotal(unit, first.score));
  const champion = text(
    `## ${await joinNames(context, first)}`,
    role ? t("post.wonRole", { total, role: `<@&${role}>`, count: first.count }) : total,
  );
  if (unit !== "stars") return { blocks: [card(GOLD, title, champion), buttons] };

  const { lines, medals } = await listMedallists(context, monday);
  const description = t("post.weekAlt", { count: first.score, ...medals });
  const items = [{ media: { url: `attachment://${PICTURE_FILE}` }, description }];
  const picture = { type: ComponentType.MediaGallery as const, items };
  // A line has a block of its own, since each may use up a block's emoji.
  const rest = [champion, ...lines.map((line) => text(line))];
  return {
    blocks: [card(GOLD, title, ...rest), buttons],
    pictured: {
      blocks: [card(GOLD, title, picture, ...rest), buttons],
      card: { stars: first.score, medals },
    },
  };
}

async function listMedallists(
  context: PostContext,
  monday: string,
): Promise<{ lines: string[]; medals: WeekCard["medals"] }> {
  const { db, t, art, scope } = context;
  const table = leagueWeek(scope, monday);
  const lines: string[] = [];
  const medals = { gold: 0, silver: 0, bronze: 0 };
  let above: { sort: number; players: number } | undefined;
  for (const medal of MEDALS) {
    // No sort is exactly this, since a week's total is never less than its stars.
    const sort = toWeekSort({ stars: MEDAL_STARS[medal], total: 0 });
    const players = await playersAhead(db, table, sort);
    const count = players - (above?.players ?? 0);
    const winners = await listPlayers(db, table, Math.min(count, NAMES_READ), above?.sort);
    const names = fitNames(
      await readNames(
        context,
        winners.map(({ player }) => player),
      ),
      ROOM_FOR_A_MEDAL,
    );
    const list = t("league.names", { names: t.list(names), more: count - names.length });
    if (count > 0) lines.push(`${art.inText(ICONS[medal])} ${list}`);
    medals[medal] = count;
    above = { sort, players };
  }
  return { lines, medals };
}

/** As many of the first names as one text block can show in that many characters. */
function fitNames(names: readonly string[], room: number): string[] {
  let [length, marks] = [0, 0];
  return names.filter((name) => {
    length += name.length + ", ".length;
    marks += name.match(MARKS)?.length ?? 0;
    return length <= room && marks <= MAX_MARKS;
  });
}
