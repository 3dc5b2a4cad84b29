import { beforeEach, vi } from "vitest";
import type { Db } from "../../src/db/schema.ts";
import { randomFrom } from "../../src/games/random.ts";
import { nextSeed, restartSeeds } from "./deal-seeds.ts";

// Deals follow from the test's name, so a test meets the same boards in every run.
beforeEach(({ task }) => restartSeeds(task.fullTestName));

vi.mock(import("../../src/engine/session.ts"), async (original) => ({
  ...(await original()),
  newRandom: () => randomFrom(nextSeed()),
}));

// The daily deals come from the secret.
vi.mock(import("../../src/db/meta.ts"), async (original) => {
  const meta = await original();
  const ensureSecret = (db: Db) => meta.ensureMeta(db, "secret", nextSeed().toString("hex"));
  return { ...meta, ensureSecret };
});
