import { chunks } from "../../lib/chunks.ts";
import type { Board, Face } from "./board.ts";
import { FIRST_TILE } from "./board.ts";

/**
 * The board with `face` on a tile that is about to be turned for the first time. The face changes
 * places with that of another unseen tile, so the board stays whole and no seen tile moves.
 */
export function withFaceOn(board: Board, seen: readonly number[], tile: number, face: Face): Board {
  const faces = board.flat();
  const to = tile - FIRST_TILE;
  const from = faces.findIndex((it, index) => it === face && !seen.includes(index + FIRST_TILE));
  return chunks(faces.with(from, faces[to] ?? face).with(to, face), faces.length / board.length);
}

/**
 * The tries that clear a board whose faces come in this order, for a player who forgets nothing.
 * Knowing the order beforehand cannot do better.
 */
export function fewestTries(order: readonly Face[]): number {
  let misses = 0;
  for (let next = 0; next < order.length; next++) {
    const isNew = order.indexOf(order[next] ?? "") === next;
    // A new face can only be tried against the next tile to be turned.
    if (isNew && order[next] !== order[++next]) misses++;
  }
  return order.length / 2 + misses;
}
