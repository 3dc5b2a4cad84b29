import { z } from "zod";
import type { Block } from "../../ui/blocks.ts";
import { text } from "../../ui/blocks.ts";
import type { MessageKey, Text, Translator } from "../../ui/translator.ts";

const FIELDS = z.object({
  isPersonalBest: z.boolean(),
  isRecord: z.boolean(),
  /** Only a server has ranks. */
  rank: z.number().optional(),
  /** A solo game gives the player's best score, and a daily gives the streak. */
  best: z.number().optional(),
  streak: z.number().optional(),
  /** The percentage of a daily's players, in every server, who had done worse. */
  betterThan: z.number().optional(),
});

/** Where a result leaves its player. Release 0.1.0 stored this as finished text. */
export const STANDING = z.union([FIELDS, z.string()]);
export type Standing = z.infer<typeof FIELDS>;

export interface StandingWords {
  record: MessageKey;
  rank: MessageKey;
  summary(standing: Standing): Text;
}

/** The lines under a finished board. */
export function standingBlocks(
  t: Translator,
  standing: Standing | string | undefined,
  words: StandingWords,
): Block[] {
  if (typeof standing !== "object") return standing ? [text(standing)] : [];
  const { isRecord, isPersonalBest, rank, betterThan } = standing;
  const cheers = [isRecord && t(words.record), isPersonalBest && t("standing.personalBest")];
  const cheer = cheers.filter(Boolean).join(" ");
  const place = rank === undefined ? "" : ` · ${t(words.rank, { rank })}`;
  const comparison = betterThan ? t("standing.betterThan", { percent: betterThan }) : "";
  return [text(cheer && `**${cheer}**`, comparison, `-# ${t(words.summary(standing))}${place}`)];
}
