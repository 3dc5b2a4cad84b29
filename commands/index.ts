import { concentrationCommand } from "./concentration.ts";
import { dailyCommand } from "./daily.ts";
import { helpCommand } from "./help.ts";
import { leaderboardCommand } from "./leaderboard.ts";
import { match3Command } from "./match3.ts";
import { memoryCommand } from "./memory.ts";
import { partyCommand } from "./party.ts";
import { playCommand } from "./play.ts";
import { privacyCommand } from "./privacy.ts";
import { scoresCommand } from "./scores.ts";
import { setupCommand } from "./setup.ts";
import { simonCommand } from "./simon.ts";
import { statsCommand } from "./stats.ts";

/** A game listed here also appears in /help, /leaderboard, /daily and /stats. */
export const GAME_COMMANDS = [simonCommand, memoryCommand, concentrationCommand, match3Command];

export const OTHER_COMMANDS = [
  playCommand,
  dailyCommand,
  partyCommand,
  leaderboardCommand,
  statsCommand,
  setupCommand,
  scoresCommand,
  privacyCommand,
  helpCommand,
];
