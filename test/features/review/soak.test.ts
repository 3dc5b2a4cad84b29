import { expect, test } from "vitest";
import { auditReplays } from "../../../bench/soak/record/replays.ts";
import { Report } from "../../../bench/soak/report.ts";
import { memory } from "../../../src/games/memory/index.ts";
import { result } from "../../support/store.ts";
import { Played } from "./support.ts";

test.each([
  ["agree", 1, 1, 0],
  ["differ in the result", 1, 2, 1],
  ["differ in both", 2, 2, 2],
])(
  "the soak's findings when a replay and its scores %s",
  (_case, replayScore, resultScore, findings) => {
    const replay = {
      ...new Played(memory).play(1).play(2).row,
      game: "memory",
      score: replayScore,
    };
    const report = new Report();
    auditReplays([replay], [result("ann", resultScore, { id: replay.id })], report);
    expect(report.findings).toHaveLength(findings);
  },
);
