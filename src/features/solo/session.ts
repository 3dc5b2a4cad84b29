import * as z from "zod";
import type { Db } from "../../db/schema.ts";
import type { Request } from "../../discord/request.ts";
import type { Session } from "../../engine/session.ts";
import type { Game } from "../../games/game.ts";
import { isUntouched, type Result } from "../../games/rules.ts";
import { dmScope } from "../../lib/shards.ts";
import { findPlace } from "../results/ranks.ts";
import { findBest, recordResult, resultRow } from "../results/record.ts";
import type { Standing } from "../results/standing.ts";
import { findMilestones, STANDING } from "../results/standing.ts";
import { keepReplay } from "../review/replays.ts";

export const SOLO = "solo";

export const SOLO_DATA = z.object({
  /** It was loaded from an outdated save, so its result is not ranked. */
  practice: z.boolean().optional(),
  /** The id of the save that holds the present state. */
  save: z.string().optional(),
  /** The run's saves have been made practice since this game was last saved or loaded. */
  isPlayedOn: z.boolean().optional(),
  /** Set when the game was loaded from its automatic save, which Save then goes on replacing. */
  autoSaveKey: z.string().optional(),
  standing: STANDING.optional(),
});

export type SoloData = z.infer<typeof SOLO_DATA>;
export type SoloSession = Session<SoloData, unknown, Result>;

/** The player has deleted this save. */
export interface SoloSignal {
  deletedSave: string;
}

/** A player has one solo session of each game in each scope. */
export function soloKey(game: Game, { scope, player }: Request): string {
  return `${SOLO}:${game.id}:${scope}:${player.id}`;
}

/** Records a solo result, and returns where it leaves the player. */
export async function recordSolo(
  db: Db,
  game: Game,
  session: SoloSession,
  result: Result,
  now: number,
): Promise<Standing | undefined> {
  if (isUntouched(result)) return undefined;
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
  const milestones = await findMilestones(
    db,
    game,
    row,
    inServer ? table : undefined,
    before?.sort,
  );
  await recordResult(db, row);
  await keepReplay(db, session, row);
  const place = await findPlace(db, table, player.id);
  return place && { best: place.score, rank: inServer ? place.rank : undefined, ...milestones };
}
