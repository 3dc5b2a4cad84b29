import { sum } from "../../../src/lib/collections.ts";

/** What one daily earned. The audit has held these stars against the game's board. */
export interface Finish {
  scope: string;
  player: string;
  day: string;
  stars: number;
}

const GAMES_A_DAY = 3;

/** The winners of one server's finishes, by the rule on screen. A run is too short for a sixth day. */
export function findChampions(finishes: readonly Finish[]): { players: string[]; stars: number } {
  const weeks = [...new Set(finishes.map(({ player }) => player))].map((player) => {
    const own = finishes.filter((it) => it.player === player);
    const days = [...new Set(own.map(({ day }) => day))].map((day) =>
      own
        .filter((it) => it.day === day)
        .map(({ stars }) => stars)
        .sort((a, b) => b - a),
    );
    const stars = sum(days.flatMap((games) => games.slice(0, GAMES_A_DAY)));
    return { player, stars, total: sum(days.flat()) };
  });
  const [best] = weeks.toSorted((a, b) => b.stars - a.stars || b.total - a.total);
  const winners = weeks.filter(({ stars, total }) => stars === best?.stars && total === best.total);
  return { players: winners.map(({ player }) => player).sort(), stars: best?.stars ?? 0 };
}
