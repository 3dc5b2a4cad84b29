import type { Game, Variant } from "../../games/game.ts";
import { sum } from "../../lib/collections.ts";
import type { App } from "../app.ts";
import type { Streak } from "../daily/streaks.ts";
import { dailyStreak } from "../daily/streaks.ts";
import { readJourneyStars } from "../journey/progress.ts";
import { countMedals, type MedalCounts } from "../league/standings.ts";
import { bestDaily, type Tally, tallies, type Whose } from "../results/history.ts";
import { pickBest } from "../results/leaderboards.ts";
import { findPlace } from "../results/ranks.ts";
import { listBests } from "../results/record.ts";
import type { BestRow } from "../results/tables.ts";

export interface Summary {
  /** Only those that the player has played. */
  games: GameSummary[];
  streak: Streak;
  medals: MedalCounts;
  /** The journey is the player's own, so these are from every server. */
  journeyStars: number;
  /** Each round of a party counts as one. */
  parties: Record<"played" | "won", number>;
  duels: Record<"won" | "lost" | "drawn", number>;
}

export interface GameSummary {
  game: Game;
  played: number;
  bests: Best[];
}

export interface Best {
  variant: Variant;
  /** It is the best of the daily challenges, and not of the solo games. */
  daily?: boolean;
  score: number;
  /** Only a server has ranks. */
  rank?: number;
}

export async function readSummary(app: App, whose: Whose): Promise<Summary> {
  const { db } = app.store;
  const solo = await listBests(db, whose.player, "scope" in whose ? whose.scope : undefined);
  const others = await tallies(db, whose);

  const summarise = async (game: Game): Promise<GameSummary> => {
    const rows = solo.filter((row) => row.game === game.id);
    const soloGames = sum(rows.map(({ played }) => played));
    const played = soloGames + total(others.filter((tally) => tally.game === game.id));
    return { game, played, bests: await listGameBests(app, whose, game, rows) };
  };
  const duels = (outcome: Tally["outcome"]): number =>
    total(others.filter((tally) => tally.slot === "duel" && tally.outcome === outcome));
  const rounds = others.filter((tally) => tally.slot === "party");
  return {
    parties: { played: total(rounds), won: total(rounds.filter((it) => it.outcome === "won")) },
    games: (await Promise.all(app.games.map(summarise))).filter(({ played }) => played > 0),
    streak: await dailyStreak(db, whose.player, app.clock.now()),
    journeyStars: await readJourneyStars(db, whose.player),
    medals: await countMedals(db, whose),
    duels: { won: duels("won"), lost: duels("lost"), drawn: duels("drawn") },
  };
}

const total = (some: Tally[]): number => sum(some.map(({ games }) => games));

async function listGameBests(app: App, whose: Whose, game: Game, rows: BestRow[]): Promise<Best[]> {
  const bests: Best[] = [];
  for (const variant of game.ranking.variants) {
    const scores = rows
      .filter((row) => row.variant === variant.id)
      .flatMap((row) => row.best ?? []);
    if (scores.length === 0) continue;
    const table = "scope" in whose && { scope: whose.scope, game: game.id, variant: variant.id };
    const place = table ? await findPlace(app.store.db, table, whose.player) : undefined;
    bests.push({ variant, score: pickBest({ game, variant }, scores), rank: place?.rank });
  }
  for (const variant of game.ranking.variants) {
    const best = await bestDaily(app.store.db, { ...whose, game: game.id, variant: variant.id });
    if (best) bests.push({ variant, daily: true, score: best.score });
  }
  return bests;
}
