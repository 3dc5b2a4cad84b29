import type { Migration } from "kysely";
import * as firstRelease from "./migrations/001-first-release.ts";
import * as sessionModes from "./migrations/002-session-modes.ts";
import * as summaries from "./migrations/003-summaries.ts";
import * as preferences from "./migrations/004-preferences.ts";
import * as servers from "./migrations/005-servers.ts";
import * as scoreFiles from "./migrations/006-score-files.ts";
import * as languages from "./migrations/007-languages.ts";
import * as replays from "./migrations/008-replays.ts";
import * as managerLanguage from "./migrations/009-manager-language.ts";
import * as dailySetups from "./migrations/010-daily-setups.ts";
import * as leagueStars from "./migrations/011-league-stars.ts";
import * as wakes from "./migrations/012-wakes.ts";
import * as dottedI from "./migrations/013-dotted-i.ts";
import * as deletions from "./migrations/014-deletions.ts";
import * as journey from "./migrations/015-journey.ts";
import * as relays from "./migrations/016-relays.ts";

/** Every format so far, in order. A released migration never changes: add the next one. */
export const MIGRATIONS: Readonly<Record<string, Migration>> = {
  "001-first-release": firstRelease,
  "002-session-modes": sessionModes,
  "003-summaries": summaries,
  "004-preferences": preferences,
  "005-servers": servers,
  "006-score-files": scoreFiles,
  "007-languages": languages,
  "008-replays": replays,
  "009-manager-language": managerLanguage,
  "010-daily-setups": dailySetups,
  "011-league-stars": leagueStars,
  "012-wakes": wakes,
  "013-dotted-i": dottedI,
  "014-deletions": deletions,
  "015-journey": journey,
  "016-relays": relays,
};

/** The tables that triggers write, in any format. A copy leaves them out, and its own triggers fill them. */
export const DERIVED_TABLES: readonly string[] = ["score_counts", "result_counts", "daily_counts"];
