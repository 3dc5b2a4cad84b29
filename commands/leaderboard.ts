import type { Command } from "../src/discord/command.ts";
import { choiceOption, gameOption } from "../src/discord/command.ts";
import type { Request } from "../src/discord/request.ts";
import {
  leaderboard,
  likeliestTable,
  yesterdaysTable,
} from "../src/features/rankings/leaderboard.ts";
import type { RankingsDeps } from "../src/features/results/leaderboards.ts";
import {
  CHAMPIONS,
  choiceId,
  choicesOf,
  isPeriod,
  LEADERBOARD,
  LEAGUE,
  PERIODS,
  YESTERDAY,
} from "../src/features/results/leaderboards.ts";
import { championsPage, LAST_WEEK, leaguePage } from "../src/features/server/league-pages.ts";
import type { Block } from "../src/ui/blocks.ts";
import { privateMessage, publicMessage, tell, update } from "../src/ui/reply.ts";

const LEAGUE_CHOICES = {
  week: "leaderboard.period.week",
  [LAST_WEEK]: "league.lastWeek",
  [CHAMPIONS]: "league.champions",
} as const;

export const leaderboardCommand: Command<RankingsDeps> = {
  name: LEADERBOARD,
  description: (t) => t("leaderboard.description"),
  options: (t, games) => [
    gameOption(t, games, "leaderboard.option.game"),
    choiceOption(t, "period", "leaderboard.option.period", PERIODS),
    choiceOption(t, "league", "leaderboard.option.league", LEAGUE_CHOICES),
  ],

  async run(request, deps) {
    const { league, period } = request.options;
    if (league && request.guildId === null) return tell(request.t("league.onlyInServers"));
    if (league)
      return publicMessage(
        await (league === CHAMPIONS ? championsPage : leaguePage)(request.inPublic, deps, league),
      );
    const choice = await (period === YESTERDAY ? yesterdaysTable : likeliestTable)(request, deps);
    return (
      choice &&
      publicMessage(
        await leaderboard(request.inPublic, deps, choice, isPeriod(period) ? period : "all"),
      )
    );
  },

  async click(request, deps, [part, owner, shownTable, shownPeriod]) {
    // A button picks nothing, and opens the table that it names.
    const [picked = shownTable] = request.values;
    const [table, period] = part === "period" ? [shownTable, picked] : [picked, shownPeriod];
    // Anyone else gets a copy of their own, with their own rank and in their own language.
    const isOwner = owner === request.player.id;
    const reader = isOwner && !request.messageIsPrivate ? request.inPublic : request;
    const blocks = await (part === YESTERDAY
      ? yesterday(reader, deps)
      : page(reader, deps, table, period));
    return blocks && (isOwner ? update(blocks) : privateMessage(blocks));
  },
};

async function yesterday(request: Request, deps: RankingsDeps): Promise<Block[] | undefined> {
  const choice = await yesterdaysTable(request, deps);
  return choice && leaderboard(request, deps, choice, YESTERDAY);
}

async function page(
  request: Request,
  deps: RankingsDeps,
  table?: string,
  period?: string,
): Promise<Block[] | undefined> {
  if (table === LEAGUE) return leaguePage(request, deps, period);
  if (table === CHAMPIONS) return championsPage(request, deps, period);
  const choice = choicesOf(deps.games).find((it) => choiceId(it) === table);
  return choice && isPeriod(period) ? leaderboard(request, deps, choice, period) : undefined;
}
