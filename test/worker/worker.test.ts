import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test, vi } from "vitest";
import type { Panel } from "../../src/features/rankings/draw-chart.ts";
import { Worker } from "../../src/worker/worker.ts";

const ENTRY = "src/app/worker-process.ts";

const PANEL: Panel = {
  icon: [],
  scores: [9, 7, 8],
  best: 7,
  firstDay: "2027-03-01",
  lastDay: "2027-03-03",
};

const sizeOf = (png: Buffer) => [png.readUInt32BE(16), png.readUInt32BE(20)];

test("it starts at the first chart, answers each in turn, and stops when idle", async () => {
  const worker = new Worker(ENTRY, { idleMs: 1 });
  expect(worker.isRunning).toBe(false);
  const charts = await Promise.all([
    worker.run("drawChart", [PANEL]),
    worker.run("drawChart", [PANEL, PANEL]),
  ]);
  expect(charts.map(sizeOf)).toEqual([
    [720, 190],
    [720, 380],
  ]);
  await expect.poll(() => worker.isRunning, { timeout: 10_000 }).toBe(false);
  expect(await worker.run("drawChart", [PANEL])).toEqual(charts[0]);
});

test("a chart that cannot be drawn fails alone", async () => {
  const worker = new Worker(ENTRY, { idleMs: 1 });
  await expect(worker.run("drawChart", [{ ...PANEL, icon: null }])).rejects.toThrow("not iterable");
  expect(sizeOf(await worker.run("drawChart", [PANEL]))).toEqual([720, 190]);
});

test("a process that cannot start fails one chart, and the one behind it gets another", async () => {
  const worker = new Worker(ENTRY, { idleMs: 1 });
  vi.stubEnv("NODE_OPTIONS", "--import=data:text/javascript,process.exit(3)");
  const doomed = worker.run("drawChart", [PANEL]);
  const behind = worker.run("drawChart", [PANEL]);
  vi.unstubAllEnvs();
  await expect(doomed).rejects.toThrow(/ended: 3|EPIPE/);
  expect(sizeOf(await behind)).toEqual([720, 190]);
});

test("a chart that takes too long is given up", async () => {
  const worker = new Worker(ENTRY, { timeoutMs: 1 });
  await expect(worker.run("drawChart", [PANEL])).rejects.toThrow("too long");
  expect(worker.isRunning).toBe(false);
});

test("it does not keep a process alive, and loads no canvas into it", async () => {
  const script = `
    import { Worker } from ${JSON.stringify(new URL("../../src/worker/worker.ts", import.meta.url))};
    const busy = setInterval(() => {}, 1000);
    await new Worker("${ENTRY}", { idleMs: 600000 }).run("drawChart", [${JSON.stringify(PANEL)}]);
    clearInterval(busy);
    console.log(process.report.getReport().sharedObjects.some((file) => file.includes("skia")));`;
  const args = ["--import", "tsx", "--input-type=module", "--eval", script];
  expect((await promisify(execFile)(process.execPath, args)).stdout.trim()).toBe("false");
});

test("tasks that wait are answered in order, and an error names its line in the source", async () => {
  const worker = new Worker("test/worker/example-tasks.ts", { idleMs: 1 });
  const answers = [worker.run("echo", "slow", 50), worker.run("echo", undefined, 0)];
  expect(await Promise.all(answers)).toEqual(["slow", undefined]);
  const { stack } = await worker.run("fail").catch((error) => error);
  expect(stack).toMatch(/^Error: On purpose\n +at fail \(.*example-tasks\.ts:7:11\)/);
  await expect(worker.run("missing")).rejects.toThrow("no task named missing");
});
