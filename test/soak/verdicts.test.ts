import { SnowflakeUtil } from "discord.js";
import { describe, expect, test } from "vitest";
import { checkCoverage } from "../../bench/soak/coverage.ts";
import { Excuses } from "../../bench/soak/excuses.ts";
import { judgeMemory, MEGABYTE } from "../../bench/soak/memory.ts";
import { CALLBACK } from "../../bench/soak/record/watch.ts";
import { Report } from "../../bench/soak/report.ts";

const NOW = Date.parse("2027-03-03T12:00:00Z");
const interactionId = String(SnowflakeUtil.generate({ timestamp: NOW }));
const callback = { method: "POST", route: CALLBACK, body: {}, interactionId, at: NOW } as const;
const violation = (kind, at = NOW + 3000) => ({ kind, at, interactionId, detail: "" });

describe("excuses", () => {
  test("only a 5xx that took effect excuses a second answer", () => {
    const excuses = new Excuses();
    const second = { ...violation("second-acknowledgement"), provoked: true };
    excuses.struck(callback, { kind: "server-error", when: "before" });
    excuses.struck(callback, { kind: "rate-limit", retryAfterMs: 100 });
    expect(excuses.excuseFor(second)).toBeUndefined();
    excuses.struck(callback, { kind: "server-error", when: "after" });
    expect(excuses.excuseFor(second)).toMatch("took effect");
  });

  test.each([
    ["kill", -5000, -1, false],
    ["kill", -5000, 1, true],
    ["kill", 2900, 9000, true],
    ["kill", 3100, 9000, false],
    ["drop", -100, 500, true],
    ["drop", 2000, 2500, false],
  ] as const)("a %s from %i to %i ms excuses no answer: %s", (cause, from, to, excused) => {
    const excuses = new Excuses();
    excuses.wentDown(cause, NOW + from);
    excuses.cameBack(NOW + to);
    expect(excuses.excuseFor(violation("unanswered")) !== undefined).toBe(excused);
  });

  test("a 403 is excused only until the bot must have heard", () => {
    const excuses = new Excuses();
    excuses.denied(NOW);
    expect(excuses.excuseFor(violation("forbidden", NOW + 500))).toMatch("403");
    expect(excuses.excuseFor(violation("forbidden", NOW + 2500))).toBeUndefined();
  });

  test.each(["bad-request", "unauthorized", "unknown-webhook", "render-limit", "gateway"])(
    "nothing excuses %s",
    (kind) => {
      const excuses = new Excuses();
      excuses.struck(callback, { kind: "server-error", when: "after" });
      excuses.wentDown("kill", NOW);
      excuses.denied(NOW);
      expect(excuses.excuseFor(violation(kind))).toBeUndefined();
    },
  );
});

test.each([
  ["warm-up and a spike pass", [20, 24, 27, 27, 27, 27, 35, 27, 28], []],
  ["steady growth fails", [20, 21, 22, 23, 24, 25, 26, 27, 28], ["memory"]],
])("the heap: %s", (_, megabytes, kinds) => {
  const report = new Report();
  const weighings = megabytes.map((mb, at) => ({ heap: mb * MEGABYTE, interactions: at * 100 }));
  judgeMemory(weighings, report);
  expect(report.findings.map(({ kind }) => kind)).toEqual(kinds);
});

test("a run in which nothing happened fails", () => {
  const report = new Report();
  checkCoverage(report, 1000);
  expect(report.describeFindings().join("\n")).toMatch(/faults: kills[\s\S]*0 moves .* 100 needed/);
});
