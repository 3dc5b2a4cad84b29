import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { openToRead } from "../src/db/store.ts";
import { readSettings } from "../src/features/settings/server-settings.ts";
import { addDays, dayIn, timeIn } from "../src/lib/calendar.ts";
import type { Cancel, Clock } from "../src/lib/clock.ts";
import { SECOND, systemClock } from "../src/lib/clock.ts";

const OFFSET_FILE = "clock-offset";
const NOON = 12;
/** The bot reads the time from a header with whole seconds, and must not find it too early. */
const MARGIN = 5 * SECOND;

/** The playground's time, which can run days ahead. The gap is kept, so that scores never lie in the future. */
export class PlaygroundClock implements Clock {
  #offset: number;
  readonly #folder: string;

  private constructor(folder: string, offset: number) {
    this.#folder = folder;
    this.#offset = offset;
  }

  /** `folder` holds the playground's database. */
  static async load(folder: string): Promise<PlaygroundClock> {
    const kept = await readFile(join(folder, OFFSET_FILE), "utf8").catch(() => "");
    return new PlaygroundClock(folder, Number(kept) || 0);
  }

  get offset(): number {
    return this.#offset;
  }

  now(): number {
    return systemClock.now() + this.#offset;
  }

  after(ms: number, task: () => void): Cancel {
    return systemClock.after(ms, task);
  }

  /** Moves to the hour of a server's next daily post, or to noon tomorrow if it has none. */
  async toNextDay(guildId: string): Promise<void> {
    const connection = await openToRead({ dataDir: this.#folder });
    const { zone, channel, hour } = await readSettings(connection.db, guildId).finally(() =>
      connection.close(),
    );
    const time = timeIn(zone, addDays(dayIn(zone, this.now()), 1), channel ? hour : NOON);
    this.#offset = time + MARGIN - systemClock.now();
    await writeFile(join(this.#folder, OFFSET_FILE), String(this.#offset));
  }
}
