import { z } from "zod";
import type { Request } from "../../discord/request.ts";
import type { Session } from "../../engine/session.ts";
import type { Game } from "../../games/game.ts";
import type { Result } from "../../games/rules.ts";
import { STANDING } from "../results/standing.ts";

export const SOLO = "solo";

export const SOLO_DATA = z.object({
  /** It was loaded from an outdated save, so its result is not ranked. */
  practice: z.boolean().optional(),
  /** The id of the save that holds the present state. */
  save: z.string().optional(),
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
