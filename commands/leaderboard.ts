import type { Command } from "../src/discord/command.ts";
import { choiceOption, gameOption } from "../src/discord/command.ts";
import type { Request } from "../src/discord/request.ts";
import type { App } from "../src/features/app.ts";
import { journeyTable } from "../src/features/journey/progress.ts";
import {
  chooseRanking,
  journeyPage,
  leaderboard,
  WATCH,
  type Wish,
  watchList,
} from "../src/features/rankings/leaderboard.ts";
import {
  championsPage,
  findLatestWeek,
  hasStarsThisWeek,
  LAST_WEEK,
  leaguePage,
} from "../src/features/rankings/league-pages.ts";
import {
  CHAMPIONS,
  findChoice,
  isPeriod,
  JOURNEY,
  LEADERBOARD,
  LEAGUE,
  PERIODS,
  YESTERDAY,
} from "../src/features/results/leaderboards.ts";
import { playersAhead } from "../src/features/results/ranks.ts";
import type { Block } from "../src/ui/blocks.ts";
import { privateMessage, publicMessage, tell, update } from "../src/ui/reply.ts";

const LEAGUE_CHOICES = {
  week: "leaderboard.period.week",
  [LAST_WEEK]: "league.lastWeek",
  [CHAMPIONS]: "league.champions",
} as const;

export const leaderboardCommand: Command<App> = {
  name: LEADERBOARD,
  description: (t) => t("leaderboard.description"),
  options: (t, games) => [
    gameOption(t, games, "leaderboard.option.game"),
    choiceOption(t, "period", "leaderboard.option.period", PERIODS),
    choiceOption(t, "league", "leaderboard.option.league", LEAGUE_CHOICES),
  ],

  async run(request, app) {
    const { league, game, period } = request.options;
    if (league && request.guildId === null) return tell(request.t("league.onlyInServers"));
    const reader = request.inPublic;
    if (league)
      return publicMessage(
        await (league === CHAMPIONS ? championsPage : leaguePage)(reader, app, league),
      );
    const wish = { game, period: isPeriod(period) ? period : undefined };
    const isPlain = !game && !period && request.guildId !== null;
    const blocks = await (isPlain ? firstPage(reader, app) : tablePage(reader, app, wish));
    return blocks && publicMessage(blocks);
  },

  async click(request, app, [part, owner, shownTable, shownPeriod]) {
    // A button picks nothing, and opens the table that it names.
    const [picked = shownTable] = request.values;
    const [table, period = shownPeriod] =
      part === "period" ? [shownTable, picked] : (picked?.split(":") ?? []);
    // Anyone else gets a copy of their own, with their own rank and in their own language.
    const isOwner = owner === request.player.id;
    const reader = isOwner && !request.messageIsPrivate ? request.inPublic : request;
    const blocks = await (part === YESTERDAY
      ? tablePage(reader, app, { period: YESTERDAY, dailiesOnly: true })
      : namedPage(reader, app, { table, period, isWatching: part === WATCH }));
    return blocks && (isOwner ? update(blocks) : privateMessage(blocks));
  },
};

/** This week's league, or else a game's table, or else whichever other page has anyone on it. */
async function firstPage(request: Request, app: App): Promise<Block[] | undefined> {
  const { db } = app.store;
  if (await hasStarsThisWeek(db, request.scope, app.clock.now())) return leaguePage(request, app);
  const found = await chooseRanking(request, app, {});
  if (found?.isEmpty) {
    const monday = await findLatestWeek(db, request.scope);
    if (monday) return leaguePage(request, app, monday);
    if ((await playersAhead(db, journeyTable(request.scope))) > 0) return journeyPage(request, app);
  }
  return found && leaderboard(request, app, found.choice, found.period);
}

async function tablePage(request: Request, app: App, wish: Wish): Promise<Block[] | undefined> {
  const found = await chooseRanking(request, app, wish);
  return found && leaderboard(request, app, found.choice, found.period);
}

/** `table` names a page, a game or one of a game's tables. */
async function namedPage(
  request: Request,
  app: App,
  { table, period, isWatching }: { table?: string; period?: string; isWatching: boolean },
): Promise<Block[] | undefined> {
  if (table === LEAGUE)
    return leaguePage(request, app, period ?? (await findLatestWeek(app.store.db, request.scope)));
  if (table === CHAMPIONS) return championsPage(request, app, period);
  if (table === JOURNEY) return journeyPage(request, app);
  if (app.games.some(({ id }) => id === table)) return tablePage(request, app, { game: table });
  const choice = findChoice(app.games, table);
  if (!choice || !isPeriod(period)) return undefined;
  return isWatching
    ? watchList(request, app, { choice, period })
    : leaderboard(request, app, choice, period);
}
