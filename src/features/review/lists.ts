import type { APISelectMenuOption } from "discord-api-types/v10";
import type { Db } from "../../db/schema.ts";
import type { Coach } from "../../games/coach.ts";
import type { Game } from "../../games/game.ts";
import { mean } from "../../lib/collections.ts";
import { type Block, select } from "../../ui/blocks.ts";
import { msg, type Text, type Translator } from "../../ui/translator.ts";
import type { App } from "../app.ts";
import type { Whose } from "../results/history.ts";
import { namesOn, type Table, topPlaces } from "../results/ranks.ts";
import { serverDay } from "../settings/server-settings.ts";
import { OPEN_SELECT_ID } from "./links.ts";
import {
  findOutcome,
  findReplay,
  latestReplays,
  type ReplayHeading,
  replayOnTable,
  setSkill,
} from "./replays.ts";
import type { Review } from "./reviews.ts";
import { describeReplay } from "./view.ts";

const TOP_WATCHED = 10;
/** Two code units each keeps a name within the 100 that Discord allows a label. */
const NAME_CODE_POINTS = 45;
/** So many of the latest games are compared with as many before them. */
const GAMES_COMPARED = 5;
/** Stored for a game that gave nothing to judge, so that it is not played through again. */
const NO_SKILL = -1;

export function replaySelect(
  id: string,
  placeholder: string,
  options: APISelectMenuOption[],
): Block[] {
  return options.length > 0 ? [select(id, placeholder, options)] : [];
}

/** A label shows no formatting, so a name needs no escaping there. */
export function playerOption(id: string, name: string, description: string): APISelectMenuOption {
  return { value: id, label: Array.from(name).slice(0, NAME_CODE_POINTS).join(""), description };
}

/** Lets anyone watch the games behind a table's top lines. Those with no replay are left out. */
export async function watchSelect(
  t: Translator,
  db: Db,
  game: Game,
  table: Table,
  describe: (score: number) => Text,
): Promise<Block[]> {
  const top = game.coach ? await topPlaces(db, table, TOP_WATCHED) : [];
  const names = await namesOn(
    db,
    table,
    top.map(({ player }) => player),
  );
  const options: APISelectMenuOption[] = [];
  for (const place of top) {
    const id = await replayOnTable(db, table, place);
    const line = t("review.ranked", {
      rank: place.rank,
      score: describe(place.score),
    });
    if (id) options.push(playerOption(id, names.get(place.player) ?? t("review.someone"), line));
  }
  return replaySelect(OPEN_SELECT_ID, t("review.pick.top"), options);
}

/** For /stats: how a player's skill in a game is changing, and a way back to their recent games. */
export async function readRecentPlay(
  t: Translator,
  app: App,
  game: Game,
  whose: Whose,
): Promise<{ trend: string[]; recent: Block[] }> {
  if (!game.coach) return { trend: [], recent: [] };
  const which = { ...whose, game: game.id };
  const skills: number[] = [];
  const options: APISelectMenuOption[] = [];
  for (const replay of await latestReplays(app.store.db, which, 2 * GAMES_COMPARED)) {
    skills.push(replay.skill ?? (await measure(app, game, replay.id)));
    options.push(await buildRecentOption(t, app, game, replay));
  }
  const judged = skills.filter((skill) => skill !== NO_SKILL);
  return {
    trend: judged.length > 0 ? [t("review.skill"), trendLine(t, game, game.coach, judged)] : [],
    recent: replaySelect(OPEN_SELECT_ID, t("review.pick.recent"), options),
  };
}

async function buildRecentOption(
  t: Translator,
  app: App,
  game: Game,
  replay: ReplayHeading,
): Promise<APISelectMenuOption> {
  const { db } = app.store;
  const outcome =
    (await findOutcome(db, replay)) ?? (await findReview(app, game, replay.id))?.result?.outcome;
  return {
    value: replay.id,
    // A select cannot show Discord's timestamps, so the date is that of the game's server.
    label: `${t(game.title)} · ${t.day(await serverDay(db, replay.scope, replay.at))}`,
    description: describeReplay(t, game, replay, outcome),
  };
}

async function findReview(
  { store, reviews }: App,
  game: Game,
  id: string,
): Promise<Review | undefined> {
  const replay = await findReplay(store.db, id);
  return replay && reviews.find(game, replay);
}

/** Judging waits until someone asks, so that it adds nothing to the cost of playing. */
async function measure(app: App, game: Game, id: string): Promise<number> {
  const skill = (await findReview(app, game, id))?.summary.skill ?? NO_SKILL;
  await app.store.write((db) => setSkill(db, id, skill));
  return skill;
}

/** `skills` has the newest first. */
function trendLine(t: Translator, { title }: Game, coach: Coach, skills: number[]): string {
  const count = Math.ceil(skills.length / 2);
  const [skill, before] = [
    Math.round(mean(skills.slice(0, count))),
    Math.round(mean(skills.slice(count))),
  ];
  const amount = (value: number): Text => msg(coach.skill.amount, { skill: value });
  const values = { game: title, measure: msg(coach.skill.measure), count, skill: amount(skill) };
  if (skills.length === 1) return t("review.trend.first", values);
  const change = skill === before ? "same" : skill > before ? "up" : "down";
  return t("review.trend", { ...values, change, before: amount(before) });
}
