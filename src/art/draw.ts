import { createCanvas, GlobalFonts, loadImage, type SKRSContext2D } from "@napi-rs/canvas";
import { requireInstalled } from "../lib/package.ts";
import type { Piece } from "../ui/art.ts";
import { readLayer } from "./names.ts";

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

/** Pictures write their digits in a font that comes with the bot, so the host needs none. */
export function loadFonts(): void {
  if (GlobalFonts.has("Inter")) return;
  const { resolve } = requireInstalled;
  for (const weight of [400, 600]) {
    const file = resolve(`@fontsource/inter/files/inter-latin-${weight}-normal.woff2`);
    if (!GlobalFonts.registerFromPath(file, "Inter")) throw new Error(`Unreadable font: ${file}`);
  }
}
