import { placeOf } from "../../adapters/store/rankings.ts";
import { findBest, recordResult } from "../../adapters/store/results.ts";
import type { Db } from "../../adapters/store/schema.ts";
import type { Game } from "../../games/game.ts";
import type { Result } from "../../games/rules.ts";
import { dmScope } from "../../lib/scope.ts";
import { resultRow } from "../results/result.ts";
import type { Standing } from "../results/standing.ts";
import { milestonesOf } from "../results/standing.ts";
import { keepReplay } from "../review/keep.ts";
import type { SoloSession } from "./session.ts";

/** Records a solo result, and returns where it leaves the player. */
export async function recordSolo(
  db: Db,
  game: Game,
  session: SoloSession,
  result: Result,
  now: number,
): Promise<Standing | undefined> {
  const { id, run, home, players, data } = session;
  const [player] = players;
  // Practice gets a row of its own, so that it cannot replace the score that its run holds.
  const filing = {
    id: data.practice ? id : run,
    scope: home,
    slot: "solo",
    player,
    at: now,
  } as const;
  const row = resultRow(game, { ...result, ranked: result.ranked && !data.practice }, filing);
  const table = { scope: home, game: game.id, variant: row.variant };
  const before = await findBest(db, table, player.id);
  const inServer = home !== dmScope(player.id);
  const milestones = await milestonesOf(db, game, row, inServer ? table : undefined, before?.sort);
  await recordResult(db, row);
  await keepReplay(db, session, row);
  const place = await placeOf(db, table, player.id);
  return place && { best: place.score, rank: inServer ? place.rank : undefined, ...milestones };
}
