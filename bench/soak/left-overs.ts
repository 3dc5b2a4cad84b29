import { DAY, MINUTE, SECOND } from "../../src/lib/clock.ts";
import type { BotChild } from "./bot/child.ts";
import type { Vitals } from "./bot/protocol.ts";
import { isRoundBoard } from "./record/audit.ts";
import type { PlayRecord } from "./record/record.ts";
import type { Report } from "./report.ts";

/** Longer than any clock of a game: Gemfall's is three minutes. */
const LONGEST_CLOCK = 4 * MINUTE;
/** A clock that runs out can start another, as when a show ends and the turn begins. */
const MAX_ROUNDS = 20;
/** A frame that the bot sent as it was killed reaches Discord within this time. */
const ON_ITS_WAY = 1 * SECOND;

export interface Closing {
  bot: BotChild;
  record: PlayRecord;
  report: Report;
  /** How many timers the bot has with no game in it. */
  idleTimers: number;
  lastKillAt: number;
}

/** Once the players have gone: lets every clock run out, then lets two days pass. */
export async function checkLeftOvers(closing: Closing): Promise<void> {
  const { bot, record, report, idleTimers, lastKillAt } = closing;
  const isQuiet = ({ timers, activeSessions }: Vitals): boolean =>
    timers <= idleTimers && activeSessions === 0;
  const runDown = async (when: string, done: (vitals: Vitals) => boolean): Promise<string[]> => {
    let vitals = await bot.ask({ do: "skip", ms: LONGEST_CLOCK });
    for (let round = 1; round < MAX_ROUNDS && !done(vitals); round++) {
      vitals = await bot.ask({ do: "skip", ms: LONGEST_CLOCK });
    }
    if (!isQuiet(vitals)) {
      const timers = vitals.timers - idleTimers;
      report.fail(
        "left-over",
        `${when}: ${timers} timers, ${vitals.activeSessions} games on stage`,
      );
    }
    return vitals.sessionIds;
  };

  const unfinished = await runDown("After the last click", isQuiet);
  report.count("database: sessions left to the 24-hour rule", unfinished.length);
  for (const played of unfinished.flatMap((id) => record.games.get(id) ?? [])) {
    // A kill can fall between an ending's frame and its deletion. A round's board awaits its end.
    if (played.sight.ended && played.shownAt > lastKillAt + ON_ITS_WAY && !isRoundBoard(played)) {
      report.fail(
        "left-over",
        `${played.game} ${played.id} showed its ending, but is still stored`,
      );
    }
  }

  await bot.ask({ do: "skip", ms: DAY });
  await runDown("A day later", isQuiet);
  // A race can end with its idle boards. If its message is gone, that ending is kept for a day too.
  await bot.ask({ do: "skip", ms: DAY });
  const left = await runDown(
    "Two days later",
    (now) => isQuiet(now) && now.sessionIds.length === 0,
  );
  if (left.length > 0)
    report.fail("left-over", `Two days later: ${left.length} sessions, as ${left[0]}`);
}
