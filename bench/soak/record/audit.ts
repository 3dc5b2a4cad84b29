import type { Report } from "../report.ts";
import type { GemfallSight } from "./gemfall.ts";
import { auditJourneys, starsAgree } from "./levels.ts";
import { pairs } from "./pairs.ts";
import { auditPodiums, type Seat } from "./parties.ts";
import type { PlayRecord } from "./record.ts";
import type { DuelSight, Played } from "./sight.ts";
import type { SimonSight } from "./simon.ts";
import type { Stored, StoredResult } from "./stored.ts";

const SEATS = [0, 1];
/** As docs/gemfall.md promises. */
const UNNAMED_SAVES_KEPT = 25;

/** A board of a race or a party is named after that and its seat, as is that player's result. */
export const isRoundBoard = ({ id }: Played): boolean => id.includes(".");

/** Matches every game that was seen with its result, and every result with a game. */
export function audit(record: PlayRecord, stored: Stored, report: Report): void {
  const unclaimed = new Map(stored.results.map((row) => [row.id, row]));
  const claim = (id: string): StoredResult | undefined => {
    const row = unclaimed.get(id);
    if (unclaimed.delete(id)) report.count("database: results matched");
    return row;
  };
  const games = [...record.games.values()].filter((played) => !isRoundBoard(played));
  const lastOfRun = new Map(games.map((played) => [played.run, played]));
  const byResult = new Map<string, Played[]>();
  for (const played of games) {
    byResult.set(played.resultId, [...(byResult.get(played.resultId) ?? []), played]);
  }

  for (const [id, chain] of byResult) {
    const last = chain.at(-1) as Played;
    const { duel } = last.sight;
    const rows = duel ? SEATS.map((seat) => claim(`${id}.${seat}`)) : [claim(id)];
    const reloaded = lastOfRun.get(last.run) !== last;
    const sound = duel
      ? duelAgrees(record, last, duel, rows)
      : soloAgrees(chain, rows[0], { reloaded, wasSaved: record.wasSaved(last.run) }, stored);
    const [row] = rows;
    if (row && (row.slot === "daily" || row.slot === "journey")) checkStars(last, row, report);
    if (sound) continue;
    const seen = JSON.stringify({ score: last.sight.score, ended: last.sight.ended, duel });
    report.fail("score", `${last.game} ${id} showed ${seen} but stored ${JSON.stringify(rows)}`);
  }

  const seats = [...record.games.values()]
    .filter(({ round }) => round !== undefined)
    .map((board) => ({ board, row: claim(board.id) }));
  for (const seat of seats) checkSeat(seat, report);
  auditPodiums([...record.podiums.values()], seats, report);
  auditJourneys(games, stored, report);
  checkUnseen([...unclaimed.values()], record, report);
  const solo = stored.results.filter(({ slot }) => slot === "solo").length;
  if (solo !== stored.played) {
    report.fail("score", `${solo} solo results are counted as ${stored.played} games played`);
  }
}

function checkStars(played: Played, row: StoredResult, report: Report): void {
  if (played.isDaily) report.count(`database: dailies of ${row.game}`);
  if (!starsAgree(played, row)) {
    const seen = JSON.stringify([played.liveText, played.endText]);
    report.fail("score", `A level showed ${seen} but stored ${JSON.stringify(row)}`);
  } else if (row.stars) report.count(`database: stars matched in a ${row.slot}`, row.stars);
}

/** Whoever scored nothing in a party's round may count as not having played it. */
function checkSeat({ board, row }: Seat, report: Report): void {
  const isOwn = row?.player === board.owner && row.game === board.game;
  if (row ? isOwn && fits(board, row.score) : fits(board, 0)) return;
  const seen = `${board.game} ${board.id} showed ${board.sight.score}`;
  report.fail("score", `In a party, ${seen} but stored ${JSON.stringify(row)}`);
}

function fits({ reader, sight, open }: Played, score: number): boolean {
  return sight.ended ? score === sight.score : reader.couldScore(sight, open, score);
}

/** `chain` is the games that share one result: more than one where a save was loaded. */
function soloAgrees(
  chain: Played[],
  row: StoredResult | undefined,
  { reloaded, wasSaved }: { reloaded: boolean; wasSaved: boolean },
  { saves }: Stored,
): boolean {
  const last = chain.at(-1) as Played;
  if (row && (row.player !== last.owner || row.game !== last.game)) return false;
  if (row && fits(last, row.score)) return true;
  // A solo game that is given up before it has a score leaves no result, but its save must stay.
  const mayVanish = !wasSaved || last.sight.ended || saves.some(({ run }) => run === last.run);
  if (!row && !last.isDaily && mayVanish && fits(last, 0)) return true;
  // A run that ends again keeps its better ending.
  const earlier = chain.slice(0, -1).some((played) => row && fits(played, row.score));
  if (last.sight.ended) return earlier && (row?.score ?? 0) >= (last.sight.score ?? 0);
  if (row && !chain.some((played) => fits(played, row.score))) return false;
  const shelved = saves.some(({ run, score }) => run === last.run && fits(last, score));
  // Leaving a daily before its first move spends nothing, and records nothing.
  const unspent = !row && last.isDaily && last.stamps.size === 1;
  const isTitle = (last.sight as Partial<SimonSight>).phase === "title";
  return reloaded || shelved || unspent || isTitle || wasDroppedUnscored(last, saves);
}

/** A save that newer ones push out leaves a result only if it has a score to rank. */
function wasDroppedUnscored(played: Played, saves: Stored["saves"]): boolean {
  const { practice } = played.sight as Partial<GemfallSight>;
  const newer = saves.filter(
    ({ player, kind, at }) => player === played.owner && kind !== "named" && at >= played.shownAt,
  );
  const isUnscored = practice === true || (practice === false && fits(played, 0));
  return isUnscored && newer.length >= UNNAMED_SAVES_KEPT;
}

function duelAgrees(
  record: PlayRecord,
  duel: Played,
  { sides, verdict }: DuelSight,
  rows: (StoredResult | undefined)[],
): boolean {
  const [first, second] = rows;
  if (!first || !second) return !first && !second && sides.length === 0;
  const outcomes = [first.outcome, second.outcome].sort().join();
  if (outcomes !== "lost,won" && outcomes !== "drawn,drawn") return false;
  if (duel.sight.ended && !verdict) return false;

  return [first, second].every(({ id, score, outcome }, seat) => {
    const side = sides[seat];
    if (!verdict) {
      const unseen = score - (side?.score ?? 0);
      return duel.reader !== pairs || unseen === 0 || (unseen === 1 && duel.open.length > 0);
    }
    const won = verdict.winner === side?.name ? "won" : "lost";
    // The public message trails the private boards, and a forfeit does not wait for it.
    const board = verdict.forfeit ? undefined : record.games.get(id);
    return (
      score === side?.score &&
      outcome === (verdict.winner ? won : "drawn") &&
      (!board || fits(board, score))
    );
  });
}

/**
 * A game whose first frame was lost can only have been given up with no move made: a new one, or
 * practice from a save.
 */
function checkUnseen(rows: StoredResult[], record: PlayRecord, report: Report): void {
  const unanswered = new Map(record.unanswered);
  for (const row of rows) {
    const chances = unanswered.get(row.player) ?? 0;
    unanswered.set(row.player, chances - 1);
    const practice = row.game === "match3" && row.sort === null;
    const untouched = row.score === 0 || (practice && record.savedAt(row.player, row.score));
    if (untouched && row.outcome === "quit" && chances > 0) {
      report.count("database: games never shown");
    } else report.fail("score", `No game that anyone saw accounts for ${JSON.stringify(row)}`);
  }
}
