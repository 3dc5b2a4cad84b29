import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test, vi } from "vitest";
import { PictureRenderer } from "../../src/adapters/pictures/renderer.ts";
import type { Panel } from "../../src/features/stats/chart.ts";

const PANEL: Panel = {
  title: "Memory",
  unit: "tries",
  better: "lower",
  scores: [9, 7, 8],
  best: 7,
  firstDay: "2027-03-01",
  lastDay: "2027-03-03",
};

const sizeOf = (png: Buffer) => [png.readUInt32BE(16), png.readUInt32BE(20)];

test("it starts at the first chart, answers each in turn, and stops when idle", async () => {
  const painter = new PictureRenderer({ idleMs: 1 });
  expect(painter.isRunning).toBe(false);
  const charts = await Promise.all([painter.draw([PANEL]), painter.draw([PANEL, PANEL])]);
  expect(charts.map(sizeOf)).toEqual([
    [720, 236],
    [720, 472],
  ]);
  await expect.poll(() => painter.isRunning, { timeout: 10_000 }).toBe(false);
  expect(await painter.draw([PANEL])).toEqual(charts[0]);
});

test("a chart beyond the queue's limit is refused", async () => {
  const painter = new PictureRenderer({ queue: 1, idleMs: 1 });
  const first = painter.draw([PANEL]);
  await expect(painter.draw([PANEL])).rejects.toThrow("Too many charts");
  expect(sizeOf(await first)).toEqual([720, 236]);
});

test("a chart that cannot be drawn fails alone", async () => {
  const painter = new PictureRenderer({ idleMs: 1 });
  await expect(painter.draw([{ ...PANEL, lastDay: "never" }])).rejects.toThrow("Invalid time");
  expect(sizeOf(await painter.draw([PANEL]))).toEqual([720, 236]);
});

test("a process that cannot start fails its charts, and the next chart starts another", async () => {
  const painter = new PictureRenderer({ idleMs: 1 });
  vi.stubEnv("NODE_OPTIONS", "--import=data:text/javascript,process.exit(3)");
  const doomed = painter.draw([PANEL]);
  vi.unstubAllEnvs();
  await expect(doomed).rejects.toThrow(/ended: 3|EPIPE/);
  expect(sizeOf(await painter.draw([PANEL]))).toEqual([720, 236]);
});

test("a chart that takes too long is given up", async () => {
  const painter = new PictureRenderer({ patienceMs: 1 });
  await expect(painter.draw([PANEL])).rejects.toThrow("too long");
  expect(painter.isRunning).toBe(false);
});

test("it does not keep a process alive, and loads no canvas into it", async () => {
  const script = `
    import { PictureRenderer } from ${JSON.stringify(new URL("../../src/adapters/pictures/renderer.ts", import.meta.url))};
    const busy = setInterval(() => {}, 1000);
    await new PictureRenderer({ idleMs: 600000 }).draw([${JSON.stringify(PANEL)}]);
    clearInterval(busy);
    console.log(process.report.getReport().sharedObjects.some((file) => file.includes("skia")));`;
  const args = ["--import", "tsx", "--input-type=module", "--eval", script];
  expect((await promisify(execFile)(process.execPath, args)).stdout.trim()).toBe("false");
});
