import { createRequire } from "node:module";
import { createCanvas, GlobalFonts, type SKRSContext2D } from "@napi-rs/canvas";

/** One game's results, the oldest first. Units differ, so games cannot share an axis. */
export interface Panel {
  title: string;
  /** What the scores count, and which way is better. */
  note: string;
  scores: number[];
  best: number;
  firstDay: string;
  lastDay: string;
}

// A phone shows the picture at half this size or a little less, so no text is under 28 px.
const WIDTH = 720;
const PANEL_HEIGHT = 236;
const MARGIN = 20;
const TITLE_Y = 36;
const PLOT = { left: 130, right: WIDTH - 36, top: 84, bottom: 172 };
const FOOT_Y = 210;
const TITLE_FONT = "600 32px Inter";
const LABEL_FONT = "400 28px Inter";
const DOT_RADIUS = 6;
const BEST_RADIUS = 11;

// The picture has its own background, so that it reads in the light theme and the dark.
const COLOURS = {
  paper: "#1e1f22",
  grid: "#4e5058",
  title: "#f2f3f5",
  label: "#c4c9ce",
  line: "#79b8ff",
  best: "#f0b232",
};

const SHORT_DAY = new Intl.DateTimeFormat("en-GB", {
  day: "numeric",
  month: "short",
  timeZone: "UTC",
});

function loadFonts(): void {
  if (GlobalFonts.has("Inter")) return;
  const { resolve } = createRequire(import.meta.url);
  for (const weight of [400, 600]) {
    const file = resolve(`@fontsource/inter/files/inter-latin-${weight}-normal.woff2`);
    if (!GlobalFonts.registerFromPath(file, "Inter")) throw new Error(`Unreadable font: ${file}`);
  }
}

/** A PNG of the panels, one above the other. */
export function drawChart(panels: readonly Panel[]): Buffer {
  loadFonts();
  const canvas = createCanvas(WIDTH, panels.length * PANEL_HEIGHT);
  const pen = canvas.getContext("2d");
  pen.fillStyle = COLOURS.paper;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.textBaseline = "middle";
  for (const panel of panels) {
    drawLabels(pen, panel);
    drawGrid(pen, panel);
    drawResults(pen, panel);
    pen.translate(0, PANEL_HEIGHT);
  }
  return canvas.encodeSync("png");
}

function drawLabels(pen: SKRSContext2D, { title, note, firstDay, lastDay }: Panel): void {
  const noteWidth = write(pen, note, WIDTH - MARGIN, TITLE_Y, "right");
  pen.font = TITLE_FONT;
  pen.fillStyle = COLOURS.title;
  pen.textAlign = "left";
  pen.fillText(title, MARGIN, TITLE_Y, WIDTH - noteWidth - 3 * MARGIN);

  const short = (day: string): string => SHORT_DAY.format(Date.parse(day));
  if (firstDay === lastDay) {
    write(pen, short(lastDay), (PLOT.left + PLOT.right) / 2, FOOT_Y, "center");
  } else {
    write(pen, short(firstDay), PLOT.left, FOOT_Y, "left");
    write(pen, short(lastDay), PLOT.right, FOOT_Y, "right");
  }
}

/** A line each for the lowest score and the highest. */
function drawGrid(pen: SKRSContext2D, { scores }: Panel): void {
  for (const score of new Set([Math.min(...scores), Math.max(...scores)])) {
    const y = heightOf(score, scores);
    pen.fillStyle = COLOURS.grid;
    pen.fillRect(PLOT.left, y - 1, PLOT.right - PLOT.left, 2);
    write(pen, score.toLocaleString("en"), PLOT.left - MARGIN, y, "right");
  }
}

/** Results are evenly spaced: by the clock, an evening's games would pile up on one spot. */
function drawResults(pen: SKRSContext2D, { scores, best }: Panel): void {
  const spots = scores.map((score, index) => ({
    x: between(PLOT.left, PLOT.right, index, scores.length - 1),
    y: heightOf(score, scores),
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

function heightOf(score: number, scores: readonly number[]): number {
  const lowest = Math.min(...scores);
  return between(PLOT.bottom, PLOT.top, score - lowest, Math.max(...scores) - lowest);
}

/** `part` of `whole` along the way, or halfway if there is no range to spread over. */
function between(from: number, to: number, part: number, whole: number): number {
  return from + (to - from) * (whole === 0 ? 0.5 : part / whole);
}

/** Writes a label, and returns its width. */
function write(
  pen: SKRSContext2D,
  label: string,
  x: number,
  y: number,
  align: CanvasTextAlign,
): number {
  pen.font = LABEL_FONT;
  pen.fillStyle = COLOURS.label;
  pen.textAlign = align;
  pen.fillText(label, x, y);
  return pen.measureText(label).width;
}
