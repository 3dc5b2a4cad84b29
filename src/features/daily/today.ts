import type { Db } from "../../adapters/store/schema.ts";
import { settingsOf } from "../../adapters/store/server-settings.ts";
import { homeZone } from "../../adapters/store/streaks.ts";
import { addDays, dayIn, timeIn } from "../../lib/calendar.ts";

export interface LocalDate {
  day: string;
  /** When the next deals come. */
  endsAt: number;
}

/** The server's date. Outside servers, it is that of the server where the player last played a daily. */
export async function todayFor(
  db: Db,
  { guildId, player }: { guildId: string | null; player: { id: string } },
  now: number,
): Promise<LocalDate> {
  const zone =
    guildId === null ? await homeZone(db, player.id) : (await settingsOf(db, guildId)).zone;
  const day = dayIn(zone, now);
  return { day, endsAt: timeIn(zone, addDays(day, 1)) };
}
