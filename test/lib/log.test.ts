import { expect, onTestFinished, test, vi } from "vitest";
import { MINUTE } from "../../src/lib/clock.ts";
import { createLog } from "../../src/lib/log.ts";

function startLog() {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const lines: object[] = [];
  const log = createLog("info", "secret", { write: (line) => void lines.push(JSON.parse(line)) });
  return { log, take: () => lines.splice(0) };
}

test("a fault that repeats is logged once, and then with its count until it ends", () => {
  const { log, take } = startLog();
  const fail = (session: number) => log.error({ err: new Error("Disk full"), session }, "Failed");
  for (let session = 0; session < 500; session++) fail(session);
  expect(take()).toMatchObject([{ msg: "Failed", session: 0 }]);
  vi.advanceTimersByTime(MINUTE);
  expect(take()).toMatchObject([{ level: 50, err: { message: "Disk full" }, repeats: 499 }]);
  fail(0);
  vi.advanceTimersByTime(10 * MINUTE);
  expect([take(), vi.getTimerCount()]).toMatchObject([[{ repeats: 1 }], 0]);
  fail(0);
  expect(take()).toHaveLength(1);
});

test("different faults, and lines that are no faults, are all logged", () => {
  const { log, take } = startLog();
  for (const cause of ["full", "locked"])
    log.error({ err: new Error("Not saved", { cause }) }, "Failed");
  for (const code of [50035, 50013]) log.warn({ code }, "Refused");
  for (const _ of [1, 2]) log.info("Copying");
  expect(take()).toHaveLength(6);
});
