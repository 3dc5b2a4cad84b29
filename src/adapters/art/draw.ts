import { createCanvas, loadImage } from "@napi-rs/canvas";
import type { Piece } from "../../ui/art.ts";
import { readLayer } from "./files.ts";

const EMOJI_SIDE = 128;

/** A PNG for each piece. This is a task for the worker process. */
export function drawPieces(pieces: readonly Piece[]): Promise<Uint8Array[]> {
  return Promise.all(pieces.map(drawPiece));
}

async function drawPiece({ layers }: Piece): Promise<Uint8Array> {
  const canvas = createCanvas(EMOJI_SIDE, EMOJI_SIDE);
  // One image for each layer, because the files reuse the same clip-path ids.
  for (const layer of layers) {
    const image = await loadImage(Buffer.from(await readLayer(layer)));
    canvas.getContext("2d").drawImage(image, 0, 0, EMOJI_SIDE, EMOJI_SIDE);
  }
  return canvas.encode("png");
}
