/** A ranked daily result that was finished before its day closed. A lower `sort` is better. */
export interface Finish {
  scope: string;
  player: string;
  game: string;
  day: string;
  sort: number;
}

const FIRST_PLACE = 10;

/** The winners of one server's finishes, by the rule on screen. A run is too short for a sixth day. */
export function championsOf(finishes: readonly Finish[]): { players: string[]; points: number } {
  const totals = new Map<string, number>();
  for (const { player, game, day, sort } of finishes) {
    const ahead = finishes.filter((it) => it.game === game && it.day === day && it.sort < sort);
    totals.set(player, (totals.get(player) ?? 0) + Math.max(1, FIRST_PLACE - ahead.length));
  }
  const points = Math.max(0, ...totals.values());
  return {
    players: [...totals.keys()].filter((player) => totals.get(player) === points).sort(),
    points,
  };
}
