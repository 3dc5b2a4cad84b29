import type { Text } from "../../ui/translator.ts";
import type { Goal } from "./rules.ts";

/** One way to play pairs, with a table of its own. */
export interface PairsVariant extends Goal {
  id: string;
  label: Text;
  piece: "tile" | "card";
  /** The tries that a win takes on average, for a player who forgets nothing. */
  perfectTries: number;
}
