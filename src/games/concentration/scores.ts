/** One player's line of Concentration's table. A player with only practice games has no best. */
export interface Entry {
  name: string;
  best: number | null;
  latest: number | null;
  played: number;
}

/** In a score file's Key column, it marks a line that belongs to no account. */
export const GUEST_KEY = "guest";

/** A line of a score file. One without a key is matched by name. */
export interface FileEntry extends Entry {
  key?: string;
}

export interface Line extends Entry {
  player: string;
  isGuest: boolean;
  /** Missing for a player with no best. */
  rank?: number;
}

export interface ScoreTable {
  top: Line[];
  /** The viewer's line, when it is not among the top. */
  own?: Line;
}

/**
 * Two records of one player. They may count the same games, so the one with more games speaks for
 * both and nothing is added up: importing a file twice changes nothing.
 */
export function mergeEntries(listed: Entry, imported: Entry): Entry {
  const [newer, older] = imported.played >= listed.played ? [imported, listed] : [listed, imported];
  const bests = [listed.best, imported.best].filter((best) => best !== null);
  return {
    name: listed.name,
    best: bests.length > 0 ? Math.min(...bests) : null,
    latest: newer.latest ?? older.latest,
    played: newer.played,
  };
}
