import type { Request } from "../../adapters/discord/request.ts";
import { dailyResults } from "../../adapters/store/dailies.ts";
import { dailyPeriod } from "../../adapters/store/periods.ts";
import { playersAhead } from "../../adapters/store/rankings.ts";
import { bestsOf } from "../../adapters/store/results.ts";
import { serverDay } from "../../adapters/store/server-settings.ts";
import { addDays } from "../../lib/calendar.ts";
import type { Choice, RankingsDeps } from "./tables.ts";
import { choicesOf, choicesOn } from "./tables.ts";

/** The table where the caller last played, among those of the game they asked for. */
export async function likeliestTable(
  { options, player, scope }: Request,
  { games, store: { db }, clock }: RankingsDeps,
): Promise<Choice | undefined> {
  const choices = choicesOf(games).filter(({ game }) => game.id === (options.game ?? game.id));
  const solo = await bestsOf(db, player.id, scope);
  // Asking for a period means the solo tables.
  const dailies =
    options.period === undefined
      ? await dailyResults(db, player.id, await serverDay(db, scope, clock.now()))
      : [];
  const played = [
    ...solo.map((row) => ({ ...row, at: row.played_at, daily: undefined })),
    ...dailies.map((row) => ({ ...row, daily: true })),
  ].sort((a, b) => b.at - a.at);
  const tables = played.flatMap(({ game, variant, daily }) =>
    choices.filter((it) => it.game.id === game && it.variant.id === variant && it.daily === daily),
  );
  return tables[0] ?? choices[0];
}

/** Of yesterday's daily tables, the one with the most players. */
export async function yesterdaysTable(
  { options, scope }: Request,
  deps: RankingsDeps,
): Promise<Choice | undefined> {
  const { db } = deps.store;
  const yesterday = addDays(await serverDay(db, scope, deps.clock.now()), -1);
  const { period } = dailyPeriod(yesterday);
  const choices = choicesOn(deps, yesterday).filter(
    ({ game, daily }) => daily && game.id === (options.game ?? game.id),
  );
  const sizes = await Promise.all(
    choices.map(({ game, variant }) =>
      playersAhead(db, { scope, game: game.id, variant: variant.id, period }),
    ),
  );
  return choices[sizes.indexOf(Math.max(...sizes))];
}
