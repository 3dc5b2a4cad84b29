import { createCanvas, GifEncoder, type Image } from "@napi-rs/canvas";

const BACKGROUND = "#313338";
const MARGIN = 40;
const WEBP_QUALITY = 85;
const BYTES_A_PIXEL = 4;

/** The pictures in columns, as a WebP. */
export function collage(columns: Image[][]): Promise<Buffer> {
  const step = Math.max(...columns.flat().map(({ width }) => width)) + MARGIN;
  const heightOf = (column: Image[]) =>
    column.reduce((y, { height }) => y + height + MARGIN, MARGIN);
  const canvas = createCanvas(columns.length * step + MARGIN, Math.max(...columns.map(heightOf)));
  const context = canvas.getContext("2d");
  context.fillStyle = BACKGROUND;
  context.fillRect(0, 0, canvas.width, canvas.height);
  for (const [index, column] of columns.entries()) {
    for (const [place, image] of column.entries())
      context.drawImage(image, MARGIN + index * step, heightOf(column.slice(0, place)));
  }
  return canvas.encode("webp", WEBP_QUALITY);
}

/** A GIF in which each frame holds only the lines that changed, which keeps it small. */
export function animation(frames: { image: Image; ms: number }[]): Buffer {
  const { width, height } = frames[0].image;
  const context = createCanvas(width, height).getContext("2d");
  const gif = new GifEncoder(width, height, { quality: 1 });
  const lineOf = (pixels: Buffer, y: number, count = 1) =>
    pixels.subarray(y * width * BYTES_A_PIXEL, (y + count) * width * BYTES_A_PIXEL);
  let before: Buffer = Buffer.alloc(0);
  for (const { image, ms } of frames) {
    context.drawImage(image, 0, 0);
    const pixels = Buffer.from(context.getImageData(0, 0, width, height).data);
    const changed = [...Array(height).keys()].filter(
      (y) => !lineOf(pixels, y).equals(lineOf(before, y)),
    );
    const top = changed[0] ?? 0;
    const count = (changed.at(-1) ?? 0) - top + 1;
    gif.addFrame(Uint8Array.from(lineOf(pixels, top, count)), width, count, { delay: ms, top });
    before = pixels;
  }
  return gif.finish();
}
