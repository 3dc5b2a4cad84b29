import { createCanvas, type SKRSContext2D } from "@napi-rs/canvas";
import { drawLayers, loadFonts } from "../../art/draw.ts";
import { dice } from "../../games/random.ts";
import { ICONS } from "../../ui/icons.ts";
import { MEDALS } from "./rules.ts";
import type { MedalCounts } from "./standings.ts";

/** A finished week. It holds art and digits alone, so it serves every language. */
export interface WeekCard {
  /** The champion's. */
  stars: number;
  medals: MedalCounts;
}

const WIDTH = 720;
const HEIGHT = 340;
const TROPHY = { x: 215, y: 130, size: 190 };
const SCORE = { y: 276, star: 64, gap: 10 };
const MEDAL_LIST = { left: 440, top: 30, width: 250, rowHeight: 88, gap: 8, icon: 68 };
const RAYS = 16;
const CONFETTI = { count: 46, seed: [20_270_301, 77_003, 910_247_113, 5_551_212], length: 14 };

const COLOURS = {
  centre: "#6a52dd",
  edge: "#1d1a39",
  ray: "#ffd23e1c",
  row: "#1d1a39cc",
  score: "#ffd23e",
  count: "#fff9ec",
  confetti: ["#ffd23e", "#ff6b81", "#4fd8a4", "#5cb8ff", "#fff9ec"],
};

/** A PNG of the trophy with the champion's stars, beside how many players won each medal. */
export async function drawWeekCard({ stars, medals }: WeekCard): Promise<Buffer> {
  loadFonts();
  const canvas = createCanvas(WIDTH, HEIGHT);
  const pen = canvas.getContext("2d");
  drawBackground(pen);
  const { x, y, size } = TROPHY;
  await drawLayers(pen, ICONS.trophy.layers, x - size / 2, y - size / 2, size);

  pen.textBaseline = "middle";
  pen.font = "600 72px Inter";
  const left = x - (SCORE.star + SCORE.gap + pen.measureText(String(stars)).width) / 2;
  await drawLayers(pen, ICONS.starFull.layers, left, SCORE.y - SCORE.star / 2, SCORE.star);
  pen.fillStyle = COLOURS.score;
  pen.fillText(String(stars), left + SCORE.star + SCORE.gap, SCORE.y);

  for (const [index, medal] of MEDALS.entries())
    await drawMedal(pen, ICONS[medal].layers, medals[medal], index);
  return canvas.encode("png");
}

function drawBackground(pen: SKRSContext2D): void {
  const { x, y } = TROPHY;
  const glow = pen.createRadialGradient(x, y, 0, x, y, WIDTH - x);
  glow.addColorStop(0, COLOURS.centre);
  glow.addColorStop(1, COLOURS.edge);
  pen.fillStyle = glow;
  pen.fillRect(0, 0, WIDTH, HEIGHT);

  pen.fillStyle = COLOURS.ray;
  const turn = (2 * Math.PI) / RAYS;
  for (let ray = 0; ray < RAYS; ray++) {
    pen.beginPath();
    pen.moveTo(x, y);
    pen.arc(x, y, WIDTH, ray * turn, (ray + 0.5) * turn);
    pen.fill();
  }

  const luck = dice(CONFETTI.seed);
  for (let piece = 0; piece < CONFETTI.count; piece++) {
    pen.save();
    pen.translate(luck.between(0, MEDAL_LIST.left), luck.between(0, SCORE.y - SCORE.star));
    pen.rotate(luck.between(0, RAYS) * turn);
    pen.fillStyle = luck.pick(COLOURS.confetti);
    pen.fillRect(0, 0, CONFETTI.length, CONFETTI.length / 2);
    pen.restore();
  }
}

async function drawMedal(
  pen: SKRSContext2D,
  layers: readonly string[],
  count: number,
  index: number,
): Promise<void> {
  const { left, width, rowHeight, gap, icon } = MEDAL_LIST;
  const top = MEDAL_LIST.top + index * (rowHeight + gap);
  const margin = (rowHeight - icon) / 2;
  pen.fillStyle = COLOURS.row;
  pen.beginPath();
  pen.roundRect(left, top, width, rowHeight, rowHeight / 4);
  pen.fill();
  pen.globalAlpha = count > 0 ? 1 : 0.35;
  await drawLayers(pen, layers, left + 2 * margin, top + margin, icon);
  pen.font = "600 48px Inter";
  pen.fillStyle = COLOURS.count;
  pen.fillText(
    `× ${count}`,
    left + icon + 4 * margin,
    top + rowHeight / 2,
    width - icon - 5 * margin,
  );
  pen.globalAlpha = 1;
}
