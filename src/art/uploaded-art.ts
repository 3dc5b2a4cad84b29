import { type Art, type ArtSource, type Face, type Piece, UNICODE_ART } from "../ui/art.ts";
import { ICONS } from "../ui/icons.ts";
import { listMissing, type NamedSet } from "./names.ts";

const NO_PIECES: readonly Piece[] = [];

/** Both forms are made once, since a board asks for a hundred of them at every click. */
interface Emoji {
  inText: string;
  onButton: Face;
}

/** The pieces that Discord is known to have. */
export class UploadedArt implements ArtSource {
  /** Discord has refused an emoji since the last listing, which may mean that it was deleted. */
  isInDoubt = false;
  /** A view has been given art since the last listing. */
  wasUsed = false;
  private emojis = new Map<Piece, Emoji>();
  private isComplete = new WeakMap<readonly Piece[], boolean>();
  /** It only grows: a message that is on its way may show an emoji that has just been deleted. */
  private readonly piecesById = new Map<string, Piece>();
  private readonly drawn: Art = {
    isDrawn: true,
    inText: (piece) => this.emojis.get(piece)?.inText ?? UNICODE_ART.inText(piece),
    onButton: (piece) => this.emojis.get(piece)?.onButton ?? UNICODE_ART.onButton(piece),
  };

  artFor(set = NO_PIECES): Art {
    let isComplete = this.isComplete.get(set);
    if (isComplete === undefined) {
      isComplete = [...Object.values(ICONS), ...set].every(
        (piece) => piece.isRare || this.emojis.has(piece),
      );
      this.isComplete.set(set, isComplete);
    }
    this.wasUsed ||= isComplete;
    return isComplete ? this.drawn : UNICODE_ART;
  }

  findPiece(emojiId: string): Piece | undefined {
    return this.piecesById.get(emojiId);
  }

  noteRefusal(): void {
    this.isInDoubt = true;
  }

  /** `ids` holds every emoji that Discord has, by name. */
  update(sets: readonly NamedSet[], ids: ReadonlyMap<string, string>): void {
    this.isInDoubt = false;
    this.wasUsed = false;
    this.emojis = new Map();
    this.isComplete = new WeakMap();
    // A game's rare pieces appear all at once, so that no board shows half of them.
    const shown = sets.filter((set) => !set.isRare || listMissing(set, ids).size === 0);
    for (const [piece, name] of shown.flatMap(({ names }) => [...names])) {
      const id = ids.get(name);
      if (id === undefined) continue;
      this.emojis.set(piece, { inText: `<:${name}:${id}>`, onButton: { emoji: { id, name } } });
      this.piecesById.set(id, piece);
    }
  }
}
