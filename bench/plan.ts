/** How long and how large each measure is. Times are in seconds. */
export const FULL = {
  latency: { games: 20, warmUp: 5, seconds: 30 },
  cpu: { games: 200, warmUp: 15, seconds: 15 },
  capacity: { searches: 1, seconds: 5, ceiling: 12_800 },
  overload: { seconds: 30, calmSeconds: 8 },
  stall: { games: 100, before: 8, after: 15 },
  dailyStart: { players: 1500, seconds: 2, warmUp: { players: 500, seconds: 10 } },
  slowDisk: { games: 100, bursts: 20 },
  memory: { idleBots: 5, restSeconds: 30, idleSeconds: 3, games: 1000, warmUp: 10, seconds: 8 },
  lights: { games: 200, rounds: 4 },
  notes: { games: 5, rounds: 5 },
  party: { parties: 40, players: 25, warmUp: 5, seconds: 15 },
  match3: { games: 200, warmUpMoves: 3, moves: 7 },
  posts: { servers: 2500, games: 50, lead: 60 },
  history: { few: 100_000, many: 1_000_000 },
  leaderboard: { warmUpCalls: 30, calls: 30 },
  wait: { idleGames: 10_000, idleSeconds: 25, resetSeconds: 10 },
  smallHost: [
    { players: 25_000, members: 80 },
    // This table fills all the files that one Save scores can send.
    { players: 250_000, members: 3 },
  ],
  storage: { results: 100_000 },
};

export type Plan = typeof FULL;

/** Shows that every measure runs. Its figures mean little. */
export const QUICK: Plan = {
  latency: { games: 20, warmUp: 1, seconds: 3 },
  cpu: { games: 50, warmUp: 2, seconds: 3 },
  capacity: { searches: 1, seconds: 2, ceiling: 100 },
  overload: { seconds: 2, calmSeconds: 1 },
  stall: { games: 20, before: 5, after: 4 },
  dailyStart: { players: 100, seconds: 2, warmUp: { players: 10, seconds: 1 } },
  slowDisk: { games: 20, bursts: 2 },
  memory: { idleBots: 1, restSeconds: 0, idleSeconds: 1, games: 100, warmUp: 1, seconds: 2 },
  lights: { games: 20, rounds: 2 },
  notes: { games: 2, rounds: 2 },
  party: { parties: 4, players: 25, warmUp: 2, seconds: 4 },
  match3: { games: 20, warmUpMoves: 1, moves: 1 },
  posts: { servers: 100, games: 10, lead: 15 },
  history: { few: 2000, many: 20_000 },
  leaderboard: { warmUpCalls: 5, calls: 5 },
  wait: { idleGames: 200, idleSeconds: 10, resetSeconds: 1 },
  smallHost: [{ players: 1000, members: 5 }],
  storage: { results: 5000 },
};
