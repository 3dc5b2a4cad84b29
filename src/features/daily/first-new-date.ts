import { ensureMeta, hasSecret } from "../../db/meta.ts";
import type { Db } from "../../db/schema.ts";
import { dayOf } from "../../lib/calendar.ts";
import { DAY, HOUR } from "../../lib/clock.ts";

/** A date begins first in UTC+14. */
const EARLIEST_ZONE = 14 * HOUR;
const BEFORE_ANY_DAILY = dayOf(0);

/**
 * The first date whose dailies follow the rules that came after release 0.1.0. Everyone who plays
 * one date must get one game, so an upgrade changes no date that has begun anywhere. A new database
 * has the new rules from the start. It is told by having no secret yet, so call this before
 * `ensureSecret`. The first answer is kept.
 */
export async function ensureFirstNewDate(db: Db, now: number): Promise<string> {
  const date = (await hasSecret(db)) ? dayOf(now + EARLIEST_ZONE + DAY) : BEFORE_ANY_DAILY;
  return ensureMeta(db, "first-new-date", date);
}
