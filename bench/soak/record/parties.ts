import type { Report } from "../report.ts";
import { clear } from "./clear.ts";
import { pairs } from "./pairs.ts";
import type { Played } from "./sight.ts";
import { numberIn, type Shown } from "./sight.ts";
import type { StoredResult } from "./stored.ts";

const JOIN = /^party:join:([^:]+)/;
const LINE = /^(\S+) \*\*(\w+)\*\* · (.*)$/gmu;
const POINTS = /(\w+) \*\*(\d+)\*\*(?: \(\+(\d+)\))?/g;
const MEDALS = ["🥇", "🥈", "🥉"];
const SCORE = /^([\d,]+) /;
const EARNS_NOTHING = ["left", "did not play"];

/** The end of one round, as the party's public message showed it. */
export interface Podium {
  party: string;
  round: number;
  lines: { place: number; hasGold: boolean; name: string; status: string }[];
  points: Map<string, { total: number; gained: number }>;
}

/** For a party's public message, and for the caption of one of its boards. */
export const readRound = (text: string): number | undefined =>
  numberIn(text, /(?:Party ·|🎉) Round (\d+)/u);

export function readPodium({ text, buttons }: Shown): Podium | undefined {
  const party = buttons.map(({ customId }) => JOIN.exec(customId)?.[1]).find(Boolean);
  const round = readRound(text);
  if (!party || !round || !text.includes("The round is over.")) return undefined;
  const lines = [...text.matchAll(LINE)].map(([, rank = "", name = "", status = ""]) => ({
    place: MEDALS.indexOf(rank) + 1 || Number.parseInt(rank, 10),
    hasGold: rank === MEDALS[0],
    name,
    status,
  }));
  const points = [...text.matchAll(POINTS)].map(
    ([, name = "", total, gained = 0]) =>
      [name, { total: Number(total), gained: Number(gained) }] as const,
  );
  return { party, round, lines, points: new Map(points) };
}

/** A board of a party, with the result that is stored for it. */
export interface Seat {
  board: Played;
  row: StoredResult | undefined;
}

/** Holds each podium against the results of its round, and its points against the podium before. */
export function auditPodiums(podiums: readonly Podium[], seats: Seat[], report: Report): void {
  for (const podium of podiums) {
    const { party, round } = podium;
    const own = seats.filter(
      ({ board }) => board.id.startsWith(`${party}.`) && board.round === round,
    );
    const before = podiums.find((it) => it.party === party && it.round === round - 1);
    if (resultsAgree(podium, own) && placesAgree(podium, own) && pointsAgree(podium, before)) {
      if (own.some(({ row }) => row)) report.count("database: podiums matched");
      continue;
    }
    const [seen, rows] = [{ ...podium, points: [...podium.points] }, own.map(({ row }) => row)];
    report.fail("score", `A podium of ${JSON.stringify(seen)} stored ${JSON.stringify(rows)}`);
  }
}

function resultsAgree({ lines }: Podium, seats: Seat[]): boolean {
  const rows = seats.flatMap(({ row }) => row ?? []);
  const isListed = (row: StoredResult): boolean => lines.some(({ name }) => name === row.name);
  return (
    rows.every(isListed) &&
    lines.every(({ name, status, hasGold }) => {
      const [row, second] = rows.filter((it) => it.name === name);
      if (!row) return EARNS_NOTHING.includes(status);
      const isRight = row.score === (numberIn(status, SCORE) ?? row.score);
      const outcome = hasGold ? "won" : "lost";
      return !second && status !== "did not play" && isRight && row.outcome === outcome;
    })
  );
}

/** Of two players whose scores are shown, the better stands higher. */
function placesAgree({ lines }: Podium, seats: Seat[]): boolean {
  const fewestWins = seats.some(({ board }) => board.reader === pairs || board.reader === clear);
  const scored = lines.flatMap(({ place, status }) => {
    const score = numberIn(status, SCORE);
    return score === undefined ? [] : { place, merit: fewestWins ? -score : score };
  });
  return scored.every((one) => scored.every((it) => one.merit <= it.merit || one.place < it.place));
}

/** A player gains a point for themselves, and one for each player who is not ahead of them. */
function pointsAgree({ round, lines, points }: Podium, before: Podium | undefined): boolean {
  return lines.every(({ name, place, status }) => {
    const { total = 0, gained = 0 } = points.get(name) ?? {};
    const due = EARNS_NOTHING.includes(status) ? 0 : lines.length + 1 - place;
    const earlier = round === 1 || before ? (before?.points.get(name)?.total ?? 0) : total - gained;
    return gained === due && total === earlier + gained;
  });
}
