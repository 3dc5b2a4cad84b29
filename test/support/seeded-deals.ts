import { createHash } from "node:crypto";
import { beforeEach, vi } from "vitest";
import type { Db } from "../../src/db/schema.ts";
import { randomFrom } from "../../src/games/random.ts";

// Deals follow from the test's name, so a test meets the same boards in every run.
let testName = "";
let draws = 0;

beforeEach(({ task }) => {
  testName = task.fullTestName;
  draws = 0;
});

const draw = () => createHash("sha256").update(`${testName} ${draws++}`).digest();

vi.mock(import("../../src/engine/session.ts"), async (original) => ({
  ...(await original()),
  newRandom: () => randomFrom(draw()),
}));

// The daily deals come from the secret.
vi.mock(import("../../src/db/meta.ts"), async (original) => {
  const meta = await original();
  const ensureSecret = (db: Db) => meta.ensureMeta(db, "secret", draw().toString("hex"));
  return { ...meta, ensureSecret };
});
