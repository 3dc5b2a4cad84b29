import { dailyDays, dailyResults } from "../../adapters/store/dailies.ts";
import type { ResultRow } from "../../adapters/store/schema.ts";
import type { App } from "../../app.ts";
import { CONTINUE_ROUTE, DAILY_ROUTE, shareId } from "../../engine/links.ts";
import type { Session } from "../../engine/session.ts";
import type { Game, Player } from "../../games/game.ts";
import { streakOf } from "../../lib/calendar.ts";
import { DAY } from "../../lib/clock.ts";
import { type Block, button, card, row, rows, text } from "../../ui/blocks.ts";
import { customId } from "../../ui/custom-id.ts";
import { count, countdown, plain } from "../../ui/text.ts";
import { GOLD } from "../rankings/tables.ts";
import { dailyKey } from "./keys.ts";

export const PLAY = "play";

const playId = (game: Game, style = ""): string => customId(DAILY_ROUTE, PLAY, game.id, style);
const nextDeals = (day: string): string =>
  `-# New deals at midnight UTC, ${countdown(Date.parse(day) + DAY)}.`;

async function streakLine({ store }: App, playerId: string, day: string): Promise<string> {
  const days = streakOf(await dailyDays(store.db, playerId, day), day);
  return `${days > 0 ? "🔥 " : ""}Streak: ${count(days, "day")}`;
}

function scoreOf(game: Game, { sort, score }: ResultRow): string {
  return sort === null ? "gave up" : game.ranking.describe(score);
}

async function resultOf(
  { store }: App,
  game: Game,
  playerId: string,
  day: string,
): Promise<ResultRow | undefined> {
  return (await dailyResults(store.db, playerId, day)).find((result) => result.game === game.id);
}

export async function overview(
  app: App,
  playerId: string,
  day: string,
  style?: string,
): Promise<Block[]> {
  const results = await dailyResults(app.store.db, playerId, day);
  const entries = await Promise.all(
    app.games.map(async (game) => {
      const result = results.find((it) => it.game === game.id);
      if (result)
        return {
          game,
          done: true,
          line: `${result.sort === null ? "🏳️" : "✅"} **${game.title}** · ${scoreOf(game, result)}`,
        };
      const begun = await app.sessions.find("key", dailyKey(game, playerId, day));
      return {
        game,
        line: begun ? `▶️ **${game.title}** · begun` : `⬜ **${game.title}** · to play`,
      };
    }),
  );
  const buttons = entries.map(({ game, done }) =>
    button(playId(game, style), { label: game.title, colour: done ? "grey" : "blue" }),
  );
  const streak = await streakLine(app, playerId, day);
  const lines = entries.map(({ line }) => line);
  const rule = "-# Everyone gets the same deal, and one attempt at each game.";
  return [
    card(GOLD, text(`### Daily · ${day}`, ...lines, streak, rule, nextDeals(day))),
    ...rows(buttons, 2),
  ];
}

/** A player who deleted their data has an attempt but no result. */
export async function alreadyPlayed(
  app: App,
  game: Game,
  playerId: string,
  day: string,
): Promise<Block[]> {
  const result = await resultOf(app, game, playerId, day);
  const score = result ? `: ${scoreOf(game, result)}` : "";
  const line = `You have had today's one attempt at ${game.title}${score}.`;
  const share = button(shareId(game.id, day), { label: "Share", colour: "blue" });
  return [text(line, nextDeals(day)), ...(result ? [row(share)] : [])];
}

export function yesterdaysOffer(game: Game, { id, players }: Session, style?: string): Block[] {
  const resume = customId(CONTINUE_ROUTE, game.id, players[0].id, id);
  return [
    text(`Yesterday's daily ${game.title} is unfinished. It still counts for yesterday.`),
    row(
      button(resume, { label: "Continue", colour: "blue" }),
      button(playId(game, style), { label: "Play today's" }),
    ),
  ];
}

/** Nothing, if the player has no result for that day. */
export async function sharedResult(
  app: App,
  game: Game,
  player: Player,
  day: string,
): Promise<Block[] | undefined> {
  const result = await resultOf(app, game, player.id, day);
  if (!result) return undefined;
  const summary = text(
    `### Daily ${game.title} · ${day}`,
    `**${plain(player.name)}** · ${scoreOf(game, result)}`,
    result.picture,
    await streakLine(app, player.id, day),
    "-# Type /daily to play it.",
  );
  return [card(GOLD, summary)];
}
