import { type Face, FIRST_TILE, faceOf } from "./board.ts";
import type { Goal, Pairs } from "./rules.ts";

/** The faces in the order in which the player first turned them, and then the rest. */
export function orderMet({ board, seen, order }: Pairs): readonly Face[] {
  const unseen = board.flat().filter((_, index) => !seen.includes(index + FIRST_TILE));
  return order ?? [...seen.map((tile) => faceOf(board, tile)), ...unseen];
}

/**
 * The tries in which a player who forgets nothing wins, when new tiles show their faces in this
 * order. It is undefined if even that player runs out of tiles.
 */
export function perfectTries(
  order: readonly Face[],
  { pairs, maxTiles }: Goal,
): number | undefined {
  const faces = order.slice(0, maxTiles);
  const known = new Set<Face>();
  let [found, tries] = [0, 0];
  for (let next = 0; found < pairs; tries++) {
    const first = faces[next++];
    if (first === undefined) return undefined;
    if (known.has(first)) {
      found++;
      continue;
    }
    const second = faces[next++];
    if (second === undefined) return undefined;
    // A miss that shows the twin of a known tile is followed by the try that takes that pair.
    if (known.has(second)) tries++;
    if (second === first || known.has(second)) found++;
    known.add(first).add(second);
  }
  return tries;
}
