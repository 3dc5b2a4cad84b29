export interface StoredResult {
  id: string;
  game: string;
  slot: string;
  player: string;
  name: string;
  outcome: string;
  score: number;
  /** Null for a result that is not ranked. */
  sort: number | null;
  stars: number | null;
}

/** What the database holds once every game is over. */
export interface Stored {
  results: StoredResult[];
  saves: { run: string; player: string; kind: string; at: number; score: number }[];
  /** The sum of the summaries' counts of games played. */
  played: number;
  journeyStars: { player: string; level: string; stars: number }[];
  /** The lines of every server's table of the journey. */
  journeyTotals: { player: string; score: number }[];
}
