import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import type { Game } from "../games/game.ts";
import { packageUrl } from "../lib/package.ts";
import { spanText } from "../lib/units.ts";
import type { Piece } from "../ui/art.ts";
import { ICONS } from "../ui/icons.ts";

const ART_FOLDER = packageUrl("art/");
const ICON_SET = "icons";
const PREFIX = "t";
const DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
/** Short names keep a 10×10 board within the 4,000 characters of a message. */
const HASH_LENGTH = 4;

/** Pieces that are shown together or not at all, each with the name of its emoji. */
export interface NamedSet {
  /** "icons", a game's id, or that id and "extras" for the game's rare pieces. */
  id: string;
  isRare: boolean;
  names: ReadonlyMap<Piece, string>;
}

/** The shared icons, then each game's own pieces. */
export function nameSets(games: readonly Game[]): NamedSet[] {
  const sets = [
    { id: ICON_SET, isRare: false, pieces: Object.values(ICONS) },
    ...games.flatMap(({ id, art = [] }) => [
      { id, isRare: false, pieces: art.filter((it) => !it.isRare) },
      { id: `${id} extras`, isRare: true, pieces: art.filter((it) => it.isRare) },
    ]),
  ].filter(({ pieces }) => pieces.length > 0);
  const svgs = new Map<string, string>();
  for (const layer of new Set(sets.flatMap(({ pieces }) => pieces.flatMap((it) => it.layers))))
    svgs.set(layer, readLayer(layer));
  return sets.map(({ id, isRare, pieces }) => ({
    id,
    isRare,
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
export function listMissing(
  { names }: NamedSet,
  ids: ReadonlyMap<string, string>,
): Map<string, Piece> {
  return new Map([...names].flatMap(([piece, name]) => (ids.has(name) ? [] : [[name, piece]])));
}

/** The SVG of one layer, such as "gems/ruby". It is the same whatever line endings the file has. */
export function readLayer(layer: string): string {
  const svg = readFileSync(new URL(`${layer}.svg`, ART_FOLDER), "utf8");
  return svg.replaceAll("\r\n", "\n");
}

/**
 * The sets that Discord lacks pieces of. Every board needs the icons, so they go first. The set that
 * lacks least goes next, since that gives the most games their art soonest if uploads are slow.
 * Rare pieces go last.
 */
export function orderForUpload(
  sets: readonly NamedSet[],
  ids: ReadonlyMap<string, string>,
): NamedSet[] {
  const rank = (set: NamedSet): number => (set.id === ICON_SET ? 0 : listMissing(set, ids).size);
  return sets
    .filter((set) => listMissing(set, ids).size > 0)
    .sort((a, b) => Number(a.isRare) - Number(b.isRare) || rank(a) - rank(b));
}

export interface ArtProgress {
  uploaded: number;
  total: number;
  /** The ids of the sets that are still shown in Unicode, in the order of their upload. */
  incomplete: string[];
  /** How long it is until Discord takes more emoji. */
  waitMs?: number;
}

export function measureProgress(
  sets: readonly NamedSet[],
  ids: ReadonlyMap<string, string>,
): ArtProgress {
  const wanted = new Set(sets.flatMap(({ names }) => [...names.values()]));
  return {
    uploaded: [...wanted].filter((name) => ids.has(name)).length,
    total: wanted.size,
    incomplete: orderForUpload(sets, ids).map(({ id }) => id),
  };
}

export function describeProgress({ uploaded, total, incomplete, waitMs }: ArtProgress): string {
  if (uploaded === total) return `all ${total} pieces are uploaded`;
  const wait = waitMs ? `, and Discord takes more in ${spanText(waitMs)}` : "";
  return `${uploaded} of ${total} pieces are uploaded${wait} (to come: ${incomplete.join(", ")})`;
}
