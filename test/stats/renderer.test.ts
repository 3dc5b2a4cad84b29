import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test, vi } from "vitest";
import type { Panel } from "../../src/adapters/pictures/chart.ts";
import { PictureRenderer } from "../../src/adapters/pictures/renderer.ts";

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
  const renderer = new PictureRenderer({ idleMs: 1 });
  expect(renderer.isRunning).toBe(false);
  const charts = await Promise.all([renderer.draw([PANEL]), renderer.draw([PANEL, PANEL])]);
  expect(charts.map(sizeOf)).toEqual([
    [720, 236],
    [720, 472],
  ]);
  await expect.poll(() => renderer.isRunning, { timeout: 10_000 }).toBe(false);
  expect(await renderer.draw([PANEL])).toEqual(charts[0]);
});

test("a chart beyond the queue's limit is refused", async () => {
  const renderer = new PictureRenderer({ queue: 1, idleMs: 1 });
  const first = renderer.draw([PANEL]);
  await expect(renderer.draw([PANEL])).rejects.toThrow("Too many charts");
  expect(sizeOf(await first)).toEqual([720, 236]);
});

test("a chart that cannot be drawn fails alone", async () => {
  const renderer = new PictureRenderer({ idleMs: 1 });
  await expect(renderer.draw([{ ...PANEL, lastDay: "never" }])).rejects.toThrow("Invalid time");
  expect(sizeOf(await renderer.draw([PANEL]))).toEqual([720, 236]);
});

test("a process that cannot start fails its charts, and the next chart starts another", async () => {
  const renderer = new PictureRenderer({ idleMs: 1 });
  vi.stubEnv("NODE_OPTIONS", "--import=data:text/javascript,process.exit(3)");
  const doomed = renderer.draw([PANEL]);
  vi.unstubAllEnvs();
  await expect(doomed).rejects.toThrow(/ended: 3|EPIPE/);
  expect(sizeOf(await renderer.draw([PANEL]))).toEqual([720, 236]);
});

test("a chart that takes too long is given up", async () => {
  const renderer = new PictureRenderer({ timeoutMs: 1 });
  await expect(renderer.draw([PANEL])).rejects.toThrow("too long");
  expect(renderer.isRunning).toBe(false);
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
