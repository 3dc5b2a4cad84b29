import { createCanvas, type SKRSContext2D } from "@napi-rs/canvas";
import { drawLayers, loadFonts } from "../../art/draw.ts";

/** One game's results, the oldest first. Units differ, so games cannot share an axis. */
export interface Panel {
  /** The layers of the game's icon. The picture has no words, so it serves every language. */
  icon: readonly string[];
  scores: number[];
  best: number;
  firstDay: string;
  lastDay: string;
}

// A phone shows the picture at half this size or a little less, so no text is under 28 px.
const WIDTH = 720;
const PANEL_HEIGHT = 190;
const MARGIN = 20;
const ICON = 72;
const PLOT = { left: 210, right: WIDTH - 36, top: 36, bottom: 124 };
const FOOT_Y = 162;
const LABEL_FONT = "400 28px Inter";
const DOT_RADIUS = 6;
const BEST_RADIUS = 11;

// The picture has its own background, so that it reads in the light theme and the dark.
const COLOURS = {
  paper: "#1e1f22",
  grid: "#4e5058",
  label: "#c4c9ce",
  line: "#79b8ff",
  best: "#f0b232",
};

/** A PNG of the panels, one above the other. */
export async function drawChart(panels: readonly Panel[]): Promise<Buffer> {
  loadFonts();
  const canvas = createCanvas(WIDTH, panels.length * PANEL_HEIGHT);
  const pen = canvas.getContext("2d");
  pen.fillStyle = COLOURS.paper;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.textBaseline = "middle";
  for (const panel of panels) {
    await drawLayers(pen, panel.icon, MARGIN, (PLOT.top + PLOT.bottom - ICON) / 2, ICON);
    drawDates(pen, panel);
    drawGrid(pen, panel);
    drawResults(pen, panel);
    pen.translate(0, PANEL_HEIGHT);
  }
  return canvas.encode("png");
}

function drawDates(pen: SKRSContext2D, { firstDay, lastDay }: Panel): void {
  if (firstDay === lastDay) {
    write(pen, lastDay, (PLOT.left + PLOT.right) / 2, FOOT_Y, "center");
  } else {
    write(pen, firstDay, PLOT.left, FOOT_Y, "left");
    write(pen, lastDay, PLOT.right, FOOT_Y, "right");
  }
}

/** A line each for the lowest score and the highest. */
function drawGrid(pen: SKRSContext2D, { scores }: Panel): void {
  for (const score of new Set([Math.min(...scores), Math.max(...scores)])) {
    const y = measureHeight(score, scores);
    pen.fillStyle = COLOURS.grid;
    pen.fillRect(PLOT.left, y - 1, PLOT.right - PLOT.left, 2);
    write(pen, String(score), PLOT.left - MARGIN, y, "right");
  }
}

/** Results are evenly spaced: by the clock, an evening's games would pile up on one spot. */
function drawResults(pen: SKRSContext2D, { scores, best }: Panel): void {
  const spots = scores.map((score, index) => ({
    x: between(PLOT.left, PLOT.right, index, scores.length - 1),
    y: measureHeight(score, scores),
    isBest: index === scores.indexOf(best),
  }));
  pen.strokeStyle = COLOURS.line;
  pen.lineWidth = 4;
  pen.lineJoin = "round";
  pen.beginPath();
  for (const { x, y } of spots) pen.lineTo(x, y);
  pen.stroke();
  for (const { x, y, isBest } of spots) {
    pen.fillStyle = isBest ? COLOURS.best : COLOURS.line;
    pen.beginPath();
    pen.arc(x, y, isBest ? BEST_RADIUS : DOT_RADIUS, 0, 2 * Math.PI);
    pen.fill();
  }
}

function measureHeight(score: number, scores: readonly number[]): number {
  const lowest = Math.min(...scores);
  return between(PLOT.bottom, PLOT.top, score - lowest, Math.max(...scores) - lowest);
}

/** `part` of `whole` along the way, or halfway if there is no range to spread over. */
function between(from: number, to: number, part: number, whole: number): number {
  return from + (to - from) * (whole === 0 ? 0.5 : part / whole);
}

function write(
  pen: SKRSContext2D,
  label: string,
  x: number,
  y: number,
  align: CanvasTextAlign,
): void {
  pen.font = LABEL_FONT;
  pen.fillStyle = COLOURS.label;
  pen.textAlign = align;
  pen.fillText(label, x, y);
}
