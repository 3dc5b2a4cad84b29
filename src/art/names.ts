import { createHash } from "node:crypto";
import type { Game } from "../games/game.ts";
import type { Piece } from "../ui/art.ts";
import { ICONS } from "../ui/icons.ts";
import { readLayer } from "./files.ts";

const PREFIX = "t";
const DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
/** Short names keep a 10×10 board within the 4,000 characters of a message. */
const HASH_LENGTH = 4;

/** Pieces that are shown together or not at all, each with the name of its emoji. */
export interface NamedSet {
  /** "icons", or a game's id. */
  id: string;
  names: ReadonlyMap<Piece, string>;
}

/** The shared icons, then each game's own pieces: the order in which they are uploaded. */
export function nameSets(games: readonly Game[]): NamedSet[] {
  const sets = [
    { id: "icons", pieces: Object.values(ICONS) },
    ...games.flatMap(({ id, art }) => (art ? [{ id, pieces: art }] : [])),
  ];
  const svgs = new Map<string, string>();
  for (const layer of new Set(sets.flatMap(({ pieces }) => pieces.flatMap((it) => it.layers))))
    svgs.set(layer, readLayer(layer));
  return sets.map(({ id, pieces }) => ({
    id,
    names: new Map(pieces.map((piece) => [piece, emojiName(piece, svgs)])),
  }));
}

/**
 * A changed drawing gets a new name, so the names alone tell what Discord lacks. The Unicode counts
 * as content, so that each emoji has exactly one replacement when Discord refuses it.
 */
function emojiName(piece: Piece, svgs: ReadonlyMap<string, string>): string {
  const content = [piece.layers.map((layer) => svgs.get(layer)), piece.unicode, piece.standIn];
  const hash = createHash("sha256").update(JSON.stringify(content)).digest();
  const digit = (_: unknown, at: number): string =>
    DIGITS.charAt(hash.readUInt32BE(at * Uint32Array.BYTES_PER_ELEMENT) % DIGITS.length);
  return PREFIX + Array.from({ length: HASH_LENGTH }, digit).join("");
}

/** The pieces that have no emoji among `ids`, by the name that each will get. */
export function missingFrom(
  { names }: NamedSet,
  ids: ReadonlyMap<string, string>,
): Map<string, Piece> {
  return new Map([...names].flatMap(([piece, name]) => (ids.has(name) ? [] : [[name, piece]])));
}
