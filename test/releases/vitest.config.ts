import { defineConfig } from "vitest/config";

// Run this once for each release: npx vitest run --config test/releases/vitest.config.ts
export default defineConfig({
  test: { include: ["test/releases/make-*.ts"], testTimeout: 90_000 },
});
