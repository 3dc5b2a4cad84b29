import type { Db } from "../../db/schema.ts";
import type { Art } from "../../ui/art.ts";
import { type Button, button } from "../../ui/blocks.ts";
import { customId } from "../../ui/custom-id.ts";
import { ICONS } from "../../ui/icons.ts";
import { plain } from "../../ui/text.ts";
import { msg, type Text, type Translator } from "../../ui/translator.ts";
import { LEADERBOARD, LEAGUE, OPEN_TABLE } from "../results/leaderboards.ts";
import { namesOn } from "../results/ranks.ts";
import { findMedal, findNextMedal, MEDAL_STARS, MEDALS } from "./rules.ts";
import type { MedalCounts, Week } from "./standings.ts";

export const NAMES_A_PLACE = 3;

/** Opens the league in a private message, for whoever presses it. By default, that is this week's. */
export const leagueButton = (t: Translator, monday = ""): Button =>
  button(customId(LEADERBOARD, OPEN_TABLE, "", LEAGUE, monday), { label: t("league.title") });

export const describeTotal = (unit: Week["unit"], count: number): Text =>
  msg(`league.${unit}`, { count });

/** A player's week so far, and what their next medal needs. */
export function weekLine(t: Translator, art: Art, stars: number): string {
  const [medal, next] = [findMedal(stars), findNextMedal(stars)];
  const week = `${art.inText(medal ? ICONS[medal] : ICONS.starFull)} ${t("league.ownWeek", { count: stars })}`;
  if (!next) return week;
  return `${week} · ${t("league.nextMedal", { count: MEDAL_STARS[next], medal: art.inText(ICONS[next]) })}`;
}

/** Such as "🥇 2 · 🥉 1". There is no line for a player with no medal. */
export function medalsLine(t: Translator, art: Art, counts: MedalCounts): string | undefined {
  const won = MEDALS.filter((medal) => counts[medal] > 0);
  const medals = won.map((medal) => `${art.inText(ICONS[medal])} ${counts[medal]}`).join(" · ");
  return won.length > 0 ? t("league.medals", { medals }) : undefined;
}

/** Where names are looked up, and in which language they are joined. */
export interface NameSource {
  db: Db;
  t: Translator;
  scope: string;
}

/** The players' names, ready for a message. They are never mentions, so nobody is pinged. */
export async function readNames(
  { db, scope }: NameSource,
  players: readonly string[],
): Promise<string[]> {
  const known = await namesOn(db, { scope, game: "", variant: "" }, players);
  return players.map((player) => plain(known.get(player) ?? ""));
}

/** Such as "Ann, Ben and 3 more". */
export async function joinNames(
  source: NameSource,
  { players, count }: { players: readonly string[]; count: number },
): Promise<string> {
  const names = source.t.list(await readNames(source, players));
  return source.t("league.names", { names, more: count - players.length });
}
