import * as z from "zod";
import type { Db } from "../../db/schema.ts";
import type { BoardContext } from "../../engine/mode.ts";
import type { Game } from "../../games/game.ts";
import { findScoring, sortKey } from "../../games/game.ts";
import type { Block } from "../../ui/blocks.ts";
import { text } from "../../ui/blocks.ts";
import { ICONS } from "../../ui/icons.ts";
import type { MessageKey, Text } from "../../ui/translator.ts";
import type { Table } from "./ranks.ts";
import { topPlaces } from "./ranks.ts";
import { beats } from "./record.ts";
import type { ResultRow } from "./tables.ts";

/** Where a solo result leaves its player. */
export const STANDING = z.object({
  isPersonalBest: z.boolean(),
  isRecord: z.boolean(),
  /** Only a server has ranks. */
  rank: z.number().optional(),
  /** The player's best score. */
  best: z.number().optional(),
});
export type Standing = z.infer<typeof STANDING>;

export interface StandingWords {
  record: MessageKey;
  rank: MessageKey;
  summary(standing: Standing): Text;
}

/**
 * Whether a result beats the table's leader and the player's earlier best. Ask before it is stored.
 * A first result has nothing to beat, so it is neither.
 */
export async function findMilestones(
  db: Db,
  game: Game,
  row: ResultRow,
  table: Table | undefined,
  earlierBest: number | null = null,
): Promise<Pick<Standing, "isRecord" | "isPersonalBest">> {
  const { best } = findScoring(game, row.variant);
  const [leader] = table && row.sort !== null ? await topPlaces(db, table, 1) : [];
  return {
    isRecord: leader !== undefined && beats(row, sortKey(best, leader.score)),
    isPersonalBest: earlierBest !== null && beats(row, earlierBest),
  };
}

/** The lines under a finished board. */
export function standingBlocks(
  { t, art }: Pick<BoardContext, "t" | "art">,
  standing: Standing | undefined,
  words: StandingWords,
): Block[] {
  if (!standing) return [];
  const { isRecord, isPersonalBest, rank } = standing;
  const cheers = [isRecord && t(words.record), isPersonalBest && t("standing.personalBest")];
  const cheer = cheers.filter(Boolean).join(" ");
  const place = rank === undefined ? "" : ` · ${t(words.rank, { rank })}`;
  const mark = art.inText(isRecord ? ICONS.trophy : ICONS.starFull);
  return [text(cheer && `${mark} **${cheer}**`, `-# ${t(words.summary(standing))}${place}`)];
}
