import { createCanvas, loadImage, type SKRSContext2D } from "@napi-rs/canvas";
import type { Piece } from "../ui/art.ts";
import { readLayer } from "./files.ts";

const EMOJI_SIDE = 128;

/** A PNG for each piece. This is a task for the worker process. */
export function drawPieces(pieces: readonly Piece[]): Promise<Uint8Array[]> {
  return Promise.all(pieces.map(drawPiece));
}

async function drawPiece({ layers }: Piece): Promise<Uint8Array> {
  const canvas = createCanvas(EMOJI_SIDE, EMOJI_SIDE);
  await drawLayers(canvas.getContext("2d"), layers, 0, 0, EMOJI_SIDE);
  return canvas.encode("png");
}

/** One image for each layer, because the files reuse the same clip-path ids. */
export async function drawLayers(
  pen: SKRSContext2D,
  layers: readonly string[],
  left: number,
  top: number,
  side: number,
): Promise<void> {
  for (const layer of layers)
    pen.drawImage(await loadImage(Buffer.from(readLayer(layer))), left, top, side, side);
}
