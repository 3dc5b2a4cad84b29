import LEVELS from "../../../src/features/journey/levels.json" with { type: "json" };
import type { Report } from "../report.ts";
import type { Played } from "./sight.ts";
import { numberIn } from "./sight.ts";
import type { Stored, StoredResult } from "./stored.ts";

const STARS = "((?:⭐|▫️){3})";
const EARNED = new RegExp(`^#+ ${STARS}`, "mu");
/** A board of pairs or of Clear shows the most stars that it can still earn. */
const IN_REACH = new RegExp(STARS, "u");
const SIMON_MARKS = /⭐ (\d+) colours? · ⭐⭐ (\d+) · ⭐⭐⭐ (\d+)/u;
const NOT_KEPT = "no stars are kept";

function countStars(text: string, pattern: RegExp): number | undefined {
  const drawn = pattern.exec(text)?.[1];
  return drawn === undefined ? undefined : drawn.split("⭐").length - 1;
}

export const findLevelNumber = ({ liveText }: Played): number | undefined =>
  numberIn(liveText, /Journey · Level (\d+)/);

/** A level's stars must be those that its ending showed, and those that its board's marks promise. */
export function starsAgree(played: Played, { stars, score, outcome }: StoredResult): boolean {
  const { liveText, endText } = played;
  const earned = stars ?? 0;
  if (earned !== (countStars(endText, EARNED) ?? earned)) return false;
  if (outcome === "quit") return earned === 0;

  const marks = SIMON_MARKS.exec(liveText)?.slice(1);
  if (marks) return earned === marks.filter((mark) => score >= Number(mark)).length;
  const inReach = countStars(liveText, IN_REACH);
  if (outcome !== "won" || inReach === undefined) return true;
  const mostTries = numberIn(liveText, /(\d+) tr(?:y|ies) or fewer/);
  if (mostTries !== undefined) return score <= mostTries ? earned === inReach : earned < inReach;
  return earned > 0 && earned <= inReach;
}

/** Each level keeps a player's best stars, and each server's table has their sum. */
export function auditJourneys(games: readonly Played[], stored: Stored, report: Report): void {
  const { results, journeyStars, journeyTotals } = stored;
  const tries = games.flatMap((played) => {
    const level = LEVELS[(findLevelNumber(played) ?? 0) - 1]?.id;
    if (!level) return [];
    const { id, owner: player, endText } = played;
    const stars = results.find((row) => row.id === id)?.stars ?? 0;
    // If no one saw the ending, the level may not have been open yet.
    const isRefused = endText.includes(NOT_KEPT);
    return { player, level, most: isRefused ? 0 : stars, least: isRefused || !endText ? 0 : stars };
  });
  for (const { player, level } of [...tries, ...journeyStars]) {
    const isSame = (it: { player: string; level: string }): boolean =>
      it.player === player && it.level === level;
    const kept = journeyStars.find(isSame)?.stars ?? 0;
    const own = tries.filter(isSame);
    if (own.some(({ least }) => kept < least) || (kept > 0 && own.every(({ most }) => kept > most)))
      report.fail("score", `${level} keeps ${kept} stars after ${JSON.stringify(own)}`);
  }
  for (const { player, score } of journeyTotals) {
    const own = journeyStars.filter((it) => it.player === player);
    const sum = own.reduce((total, { stars }) => total + stars, 0);
    if (sum === score) report.count("database: journeys matched");
    else report.fail("score", `A journey's table gives ${player} ${score} stars, and not ${sum}`);
  }
}
