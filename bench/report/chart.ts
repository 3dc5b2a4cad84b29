import { amount, heading, type Report, type Row } from "./row.ts";

const WIDTH = 840;
const MARGIN = 16;
const LINE = 22;
const BAR = { left: 270, longest: 440, height: 14, gap: 6 };
const COLOURS = { tiletone: "#5865f2", rival: "#949ba4", ink: "#1e1f22", paper: "#ffffff" };
const RIVAL = /^(Bare bot|Gamecord)/;

const escaped = (words: string): string => words.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

const label = (x: number, line: number, words: string, style = ""): string =>
  `<text x="${x}" y="${line * LINE}"${style}>${escaped(words)}</text>`;

/** A panel of bars for each row, each on a scale of its own that starts at zero. */
export function chart(report: Report): string {
  const shapes = [label(MARGIN, 1, heading(report), ' font-size="11"')];
  let line = 3;
  for (const row of report.rows) {
    shapes.push(...panel(row, line));
    line += row.figures.length + 2;
  }
  const height = (line - 1) * LINE;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}" role="img" font-family="sans-serif" font-size="13" fill="${COLOURS.ink}">`,
    "<title>Tiletone's benchmark</title>",
    `<rect width="${WIDTH}" height="${height}" fill="${COLOURS.paper}"/>`,
    ...shapes,
    "</svg>\n",
  ].join("\n");
}

function panel({ title, unit, figures }: Row, top: number): string[] {
  const largest = Math.max(...figures.map(({ value }) => value).filter(Number.isFinite));
  const bars = figures.flatMap(({ label: name, value }, index) => {
    const line = top + 1 + index;
    // A time that never ended fills the scale.
    const share = Math.max(0, Math.min(1, value / largest)) || 0;
    const width = Math.round(share * BAR.longest);
    const y = line * LINE - BAR.height + 2;
    const colour = RIVAL.test(name) ? COLOURS.rival : COLOURS.tiletone;
    return [
      label(BAR.left - BAR.gap, line, name, ' text-anchor="end"'),
      `<rect x="${BAR.left}" y="${y}" width="${width}" height="${BAR.height}" fill="${colour}"/>`,
      label(BAR.left + width + BAR.gap, line, amount(value, unit)),
    ];
  });
  return [label(MARGIN, top, title, ' font-weight="bold"'), ...bars];
}
