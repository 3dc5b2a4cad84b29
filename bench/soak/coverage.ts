import { GAMES } from "./players/solo.ts";
import type { Report } from "./report.ts";

/** Players manage about five times this when nothing holds them up. */
const MOVES_A_PLAYER_SECOND = 0.1;

const MOVES = [...GAMES, "duel", "relay"].map((game) => `moves: ${game}`);

const AT_LEAST_ONCE = [
  ...MOVES,
  ...[...GAMES, "daily", "journey", "party", "turns", "race", "relay"].map(
    (game) => `endings: ${game}`,
  ),
  ...GAMES.map((game) => `database: dailies of ${game}`),
  "played: typed moves",
  "played: double clicks",
  "played: saves made",
  "played: saves loaded",
  "played: Continue",
  "played: New game",
  "played: looks at a private board",
  "played: commands in a DM",
  "played: frames of sound",
  "passed by: voice visitors",
  "passed by: servers",
  "passed by: DMs",
  "faults: 5xx before the effect",
  "faults: 5xx after the effect",
  "faults: 429s",
  "faults: events repeated",
  "faults: events reordered",
  "faults: drops with a resume",
  "faults: drops without a resume",
  "faults: boards deleted",
  "faults: channels deleted",
  "faults: permissions taken",
  "faults: kills",
  "faults: kills in mid-post",
  "posts: daily",
  "posts: edits",
  "posts: weekly",
  "database: results matched",
  "database: relay results matched",
  "database: podiums matched",
  "database: journeys matched",
  "database: stars matched in a daily",
  "database: games replayed",
  "database: sessions left to the 24-hour rule",
];

/** A run in which little happened proves little, and so would one whose frames went unread. */
export function checkCoverage(report: Report, playerSeconds: number): void {
  const missing = AT_LEAST_ONCE.filter((name) => report.countOf(name) === 0);
  if (missing.length > 0) report.fail("too-little", `The run had none of: ${missing.join("; ")}`);
  const moves = MOVES.reduce((sum, name) => sum + report.countOf(name), 0);
  const needed = Math.ceil(playerSeconds * MOVES_A_PLAYER_SECOND);
  if (moves < needed) report.fail("too-little", `${moves} moves were checked, of ${needed} needed`);
}
