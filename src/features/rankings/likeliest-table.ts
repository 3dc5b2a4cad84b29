import type { Request } from "../../adapters/discord/request.ts";
import { dailyResults } from "../../adapters/store/dailies.ts";
import { bestsOf } from "../../adapters/store/results.ts";
import { serverDay } from "../../adapters/store/server-settings.ts";
import type { Choice, RankingsDeps } from "./tables.ts";
import { choicesOf } from "./tables.ts";

/** The table where the caller last played, among those of the game they asked for. */
export async function likeliestTable(
  { options, player, scope }: Request,
  { games, store: { db }, clock }: RankingsDeps,
): Promise<Choice | undefined> {
  const choices = choicesOf(games).filter(({ game }) => game.id === (options.game ?? game.id));
  const solo = await bestsOf(db, player.id, scope);
  // Only solo tables have periods, so asking for one rules the dailies out.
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
