import type { Piece } from "../../ui/art.ts";
import { piece } from "../../ui/art.ts";
import { BACKS, LOCKED_BACKS, requirePiece } from "../pairs/art.ts";
import type { Face } from "../pairs/board.ts";
import { PICTURES } from "./rules.ts";

const FRONTS = new Map<Face, Piece>(
  Object.entries(PICTURES).map(([face, emoji]) => [
    face,
    piece(`memory/${face.toLowerCase()}`, emoji),
  ]),
);

export const pictureArt = (face: Face): Piece => requirePiece(FRONTS.get(face), face);

export const MEMORY_ART: readonly Piece[] = [...FRONTS.values(), ...BACKS, ...LOCKED_BACKS];
