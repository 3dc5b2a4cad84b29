import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { DRIVER } from "./src/db/sqlite-driver.ts";

/** The tests that start many processes, wait for real time or take many seconds. */
const SLOW = [
  "test/{bench,cli,e2e/voice,releases,soak,worker}/*.test.ts",
  "test/**/*.slow.test.ts",
];

const ON_SQLITE = {
  globalSetup: ["test/support/trust-certificate.ts"],
  setupFiles: ["test/support/seeded-deals.ts"],
};

export default defineConfig({
  // Two copies of SQLite in one process would not see each other's locks.
  resolve: { alias: [{ find: /^better-sqlite3$/, replacement: DRIVER }] },
  test: {
    testTimeout: 90_000,
    hookTimeout: 60_000,
    // Loading the bot takes longer than most test files do, so each process loads it only once.
    isolate: false,
    restoreMocks: true,
    unstubEnvs: true,
    // Many tests spend their time waiting for a socket.
    maxWorkers: availableParallelism() + 1,
    projects: [
      {
        extends: true,
        test: {
          ...ON_SQLITE,
          name: "node",
          include: ["test/**/*.test.ts"],
          exclude: ["test/{browser,postgres,install}/**", ...SLOW],
        },
      },
      { extends: true, test: { ...ON_SQLITE, name: "slow", include: SLOW } },
      {
        extends: true,
        test: {
          name: "postgres",
          globalSetup: ["test/support/postgres.ts"],
          setupFiles: ["test/support/seeded-deals.ts"],
          // Every query runs again here: the store's own tests, and the games played over it.
          include: ["test/{db,engine,e2e,e2e/servers,postgres,releases}/*.test.ts"],
          exclude: ["**/sqlite*.test.ts"],
        },
      },
      {
        extends: true,
        test: { name: "install", include: ["test/install/*.test.ts"], testTimeout: 900_000 },
      },
      {
        extends: true,
        test: { name: "browser", include: ["test/browser/**/*.test.ts"], testTimeout: 120_000 },
      },
    ],
  },
});
