import type { Feature } from "../feature.ts";
import { defineTable } from "../table-spec.ts";
import { resumeImports } from "./imports.ts";

/** Concentration's typed names and its score files. */
export const concentrationFeature: Feature = {
  // The job empties both tables within minutes, and takes a server's import with its batches.
  tables: [
    defineTable({
      name: "imports",
      primaryKey: ["id"],
      server: { column: "scope", delete: () => [] },
    }),
    defineTable({ name: "import_batches", primaryKey: ["id", "at"] }),
  ],
  jobs: (app) => [(signal) => resumeImports(app, signal)],
};
