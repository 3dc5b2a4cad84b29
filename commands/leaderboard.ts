import type { Command } from "../src/discord/command.ts";
import { choiceOption, gameOption } from "../src/discord/command.ts";
import type { Request } from "../src/discord/request.ts";
import type { App } from "../src/features/app.ts";
import {
  championsPage,
  hasStarsThisWeek,
  LAST_WEEK,
  leaguePage,
} from "../src/features/league/pages.ts";
import { journeyPage } from "../src/features/rankings/journey-page.ts";
import {
  leaderboard,
  likeliestTable,
  yesterdaysTable,
} from "../src/features/rankings/leaderboard.ts";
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
    const isPlain = !game && !period && request.guildId !== null;
    if (
      league ||
      (isPlain && (await hasStarsThisWeek(app.store.db, request.scope, app.clock.now())))
    )
      return publicMessage(
        await (league === CHAMPIONS ? championsPage : leaguePage)(request.inPublic, app, league),
      );
    const choice = await (period === YESTERDAY ? yesterdaysTable : likeliestTable)(request, app);
    return (
      choice &&
      publicMessage(
        await leaderboard(request.inPublic, app, choice, isPeriod(period) ? period : "all"),
      )
    );
  },

  async click(request, app, [part, owner, shownTable, shownPeriod]) {
    // A button picks nothing, and opens the table that it names.
    const [picked = shownTable] = request.values;
    const [table, period] = part === "period" ? [shownTable, picked] : [picked, shownPeriod];
    // Anyone else gets a copy of their own, with their own rank and in their own language.
    const isOwner = owner === request.player.id;
    const reader = isOwner && !request.messageIsPrivate ? request.inPublic : request;
    const blocks = await (part === YESTERDAY
      ? yesterday(reader, app)
      : page(reader, app, table, period));
    return blocks && (isOwner ? update(blocks) : privateMessage(blocks));
  },
};

async function yesterday(request: Request, app: App): Promise<Block[] | undefined> {
  const choice = await yesterdaysTable(request, app);
  return choice && leaderboard(request, app, choice, YESTERDAY);
}

async function page(
  request: Request,
  app: App,
  table?: string,
  period?: string,
): Promise<Block[] | undefined> {
  if (table === LEAGUE) return leaguePage(request, app, period);
  if (table === CHAMPIONS) return championsPage(request, app, period);
  if (table === JOURNEY) return journeyPage(request, app);
  const choice = findChoice(app.games, table);
  return choice && isPeriod(period) ? leaderboard(request, app, choice, period) : undefined;
}
