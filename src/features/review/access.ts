import type { Db, ReplayRow } from "../../db/schema.ts";
import type { Request } from "../../discord/request.ts";
import { eventsOf } from "../../engine/recording.ts";
import { parseRecording } from "../../engine/stored-json.ts";
import { latestEndOf } from "../../lib/calendar.ts";
import { countdown } from "../../ui/text.ts";
import { msg, type Text } from "../../ui/translator.ts";
import { findResults } from "../results/record.ts";
import { rankedSaveRecordings } from "./replays.ts";

/** When a daily's deal stops being a secret, if that is still to come. */
export function secretUntil({ day }: ReplayRow, now: number): number | undefined {
  const end = day === null ? now : latestEndOf(day);
  return end > now ? end : undefined;
}

/** Why this person may not watch a replay. Its own player always may. */
export async function refusalOf(
  { player, guildId }: Request,
  db: Db,
  replay: ReplayRow,
  now: number,
): Promise<Text | undefined> {
  if (replay.player === player.id) return undefined;
  // A daily shows on the table of every server where its player ran /daily.
  if (replay.scope !== guildId && (replay.slot !== "daily" || guildId === null))
    return msg("review.refusal.elsewhere");
  const until = secretUntil(replay, now);
  if (until) return msg("review.refusal.daily", { countdown: countdown(until) });
  if (replay.slot === "solo" || replay.slot === "daily") return undefined;
  // A match writes its results as it ends, under the ids of its players' boards.
  const [result] = await findResults(db, [replay.id]);
  return result ? undefined : msg("review.refusal.match");
}

/** How many events may be shown. Any more would give away what follows a save that still counts. */
export async function eventsInSight(db: Db, { run }: ReplayRow): Promise<number> {
  const saves = await rankedSaveRecordings(db, run);
  return Math.min(...saves.map((json) => (json ? eventsOf(parseRecording(json)).length : 0)));
}
