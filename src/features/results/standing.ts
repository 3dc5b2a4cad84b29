import { z } from "zod";
import type { Db, ResultRow } from "../../db/schema.ts";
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

const FIELDS = z.object({
  isPersonalBest: z.boolean(),
  isRecord: z.boolean(),
  /** Only a server has ranks. */
  rank: z.number().optional(),
  /** A solo game gives the player's best score, and a daily gives the streak. */
  best: z.number().optional(),
  streak: z.number().optional(),
  bestStreak: z.number().optional(),
  /** The percentage of a daily's players, in every server, who had done worse. */
  betterThan: z.number().optional(),
  /** The games whose daily the player has finished that day. */
  played: z.array(z.string()).optional(),
});

/** Where a result leaves its player. Release 0.1.0 stored this as finished text. */
export const STANDING = z.union([FIELDS, z.string()]);
export type Standing = z.infer<typeof FIELDS>;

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
  standing: Standing | string | undefined,
  words: StandingWords,
): Block[] {
  if (typeof standing !== "object") return standing ? [text(standing)] : [];
  const { isRecord, isPersonalBest, rank, betterThan } = standing;
  const cheers = [isRecord && t(words.record), isPersonalBest && t("standing.personalBest")];
  const cheer = cheers.filter(Boolean).join(" ");
  const place = rank === undefined ? "" : ` · ${t(words.rank, { rank })}`;
  const comparison = betterThan ? t("standing.betterThan", { percent: betterThan }) : "";
  const mark = art.inText(isRecord ? ICONS.trophy : ICONS.starFull);
  return [
    text(cheer && `${mark} **${cheer}**`, comparison, `-# ${t(words.summary(standing))}${place}`),
  ];
}
