import { plainDailies } from "../../plain-dailies.ts";

/** A ranked daily result. A lower `sort` is better, and it is the score or its negative. */
export interface Finish {
  scope: string;
  player: string;
  game: string;
  day: string;
  score: number;
  sort: number;
}

const GAMES_A_DAY = 3;

function countStars({ game, score, sort }: Finish): number {
  const { two = 0, three = 0 } = plainDailies({ id: game }).marks ?? {};
  const reaches = (mark: number): boolean => (sort < 0 ? score >= mark : score <= mark);
  return 1 + [two, three].filter(reaches).length;
}

const sum = (numbers: readonly number[]): number => numbers.reduce((total, it) => total + it, 0);

/** The winners of one server's finishes, by the rule on screen. A run is too short for a sixth day. */
export function findChampions(finishes: readonly Finish[]): { players: string[]; stars: number } {
  const weeks = [...new Set(finishes.map(({ player }) => player))].map((player) => {
    const own = finishes.filter((it) => it.player === player);
    const days = [...new Set(own.map(({ day }) => day))].map((day) =>
      own
        .filter((it) => it.day === day)
        .map(countStars)
        .sort((a, b) => b - a),
    );
    const stars = sum(days.flatMap((games) => games.slice(0, GAMES_A_DAY)));
    return { player, stars, total: sum(days.flat()) };
  });
  const [best] = weeks.toSorted((a, b) => b.stars - a.stars || b.total - a.total);
  const winners = weeks.filter(({ stars, total }) => stars === best?.stars && total === best.total);
  return { players: winners.map(({ player }) => player).sort(), stars: best?.stars ?? 0 };
}
