import type { Goal } from "./rules.ts";

/** One way to play pairs, with a table of its own. */
export interface Mode extends Goal {
  /** The variant that results are filed under. */
  id: string;
  label: string;
  piece: "tile" | "card";
  /** The tries that a win takes on average, for a player who forgets nothing. */
  perfectTries: number;
}
