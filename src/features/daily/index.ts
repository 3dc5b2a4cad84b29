import type { Feature } from "../feature.ts";
import { dailyMode } from "./mode.ts";
import { DAILY_ATTEMPTS, DAILY_COUNTS, DAILY_VISITS, SERVER_DAYS } from "./queries.ts";
import { DAILY_SETUPS } from "./setups.ts";
import { SHARES } from "./share.ts";
import { DAILY_HOMES, SKIPPED_DAYS } from "./streaks.ts";

/** One attempt a day at the deal that everyone gets, with streaks and sharing. */
export const dailyFeature: Feature = {
  tables: [
    DAILY_SETUPS,
    DAILY_ATTEMPTS,
    DAILY_VISITS,
    DAILY_COUNTS,
    DAILY_HOMES,
    SKIPPED_DAYS,
    SERVER_DAYS,
    SHARES,
  ],
  modes: [dailyMode],
};
