import { createCanvas, type SKRSContext2D } from "@napi-rs/canvas";
import { drawLayers, loadFonts } from "../../art/draw.ts";
import { MAX_STARS } from "../../games/level.ts";
import { ICONS } from "../../ui/icons.ts";

/** A player's day. It holds art and digits alone, so it serves every language. */
export interface ResultCard {
  streak: number;
  /** A game that has not been played has no `stars`. */
  games: { icon: readonly string[]; stars?: number }[];
}

const TILE = { width: 156, height: 212, radius: 24 };
const GAP = 16;
const MARGIN = 24;
const FOOT_HEIGHT = 84;
const ICON = 104;
const MARK = 48;
const STAR = 46;

const COLOURS = {
  top: "#4b3aa8",
  bottom: "#1d1a39",
  tile: "#fff9ec",
  emptyTile: "#ffffff1a",
  streak: "#ffd23e",
};

/** A PNG with a tile for each game, and the streak beneath. */
export async function drawResultCard({ games, streak }: ResultCard): Promise<Buffer> {
  loadFonts();
  const width = 2 * MARGIN + games.length * (TILE.width + GAP) - GAP;
  const canvas = createCanvas(width, MARGIN + TILE.height + FOOT_HEIGHT);
  const pen = canvas.getContext("2d");
  const background = pen.createLinearGradient(0, 0, 0, canvas.height);
  background.addColorStop(0, COLOURS.top);
  background.addColorStop(1, COLOURS.bottom);
  pen.fillStyle = background;
  pen.fillRect(0, 0, width, canvas.height);
  pen.textBaseline = "middle";
  pen.font = "600 48px Inter";
  for (const [index, game] of games.entries())
    await drawTile(pen, game, MARGIN + index * (TILE.width + GAP));

  const middle = canvas.height - FOOT_HEIGHT / 2;
  const left = (width - MARK - GAP / 2 - pen.measureText(String(streak)).width) / 2;
  await drawLayers(pen, ICONS.streak.layers, left, middle - MARK / 2, MARK);
  pen.fillStyle = COLOURS.streak;
  pen.textAlign = "left";
  pen.fillText(String(streak), left + MARK + GAP / 2, middle);
  return canvas.encode("png");
}

async function drawTile(
  pen: SKRSContext2D,
  { icon, stars }: ResultCard["games"][number],
  left: number,
): Promise<void> {
  const centre = left + TILE.width / 2;
  const isPlayed = stars !== undefined;
  pen.fillStyle = isPlayed ? COLOURS.tile : COLOURS.emptyTile;
  pen.beginPath();
  pen.roundRect(left, MARGIN, TILE.width, TILE.height, TILE.radius);
  pen.fill();
  pen.globalAlpha = isPlayed ? 1 : 0.4;
  await drawLayers(pen, icon, centre - ICON / 2, MARGIN + GAP, ICON);
  for (let star = 0; isPlayed && star < MAX_STARS; star++) {
    const { layers } = star < stars ? ICONS.starFull : ICONS.starEmpty;
    const x = centre + (star - MAX_STARS / 2) * STAR;
    await drawLayers(pen, layers, x, MARGIN + TILE.height - MARGIN - STAR, STAR);
  }
  pen.globalAlpha = 1;
}
