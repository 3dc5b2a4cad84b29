import type { Feature } from "../feature.ts";
import { LEAGUE_STARS, LEAGUE_WEEKS } from "./standings.ts";

/** Counts the stars of each server's dailies, week by week. */
export const leagueFeature: Feature = {
  tables: [LEAGUE_STARS, LEAGUE_WEEKS],
};
