import { GAME_COMMANDS } from "../../../commands/index.ts";
import { type ReplayRow, toPlayedGame } from "../../../src/features/review/replays.ts";
import { replay } from "../../../src/features/review/reviews.ts";
import type { Report } from "../report.ts";
import type { StoredResult } from "./stored.ts";

/** Plays every finished game again from its recording. Each must give the score that is stored. */
export function auditReplays(replays: ReplayRow[], results: StoredResult[], report: Report): void {
  // A result is filed under its session's id or its run's, and a run can end more than once.
  const replayed = new Set<string>();
  for (const row of replays) {
    const score = scoreOf(row);
    report.count("database: games replayed");
    replayed.add(`${row.id} ${score}`).add(`${row.run} ${score}`);
    if (score !== row.score)
      report.fail("replay", `${row.game} ${row.id} replays to ${score}, but stored ${row.score}`);
  }
  for (const { id, game, slot, score } of results) {
    // A match can end before one of its boards has had a move.
    if (replayed.has(`${id} ${score}`) || (slot !== "solo" && slot !== "daily" && score === 0))
      continue;
    report.fail("replay", `No replay of ${game} ${id} gives its result of ${score}`);
  }
}

function scoreOf(row: ReplayRow): number | undefined {
  const game = GAME_COMMANDS.find((command) => command.game.id === row.game)?.game;
  const turns = game && replay(toPlayedGame(game, row), JSON.parse(row.recording), row.seat);
  let next = turns?.next();
  while (next && !next.done) next = turns?.next();
  return next?.value;
}
