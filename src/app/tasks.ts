import { drawPieces } from "../adapters/art/draw.ts";
import { drawChart } from "../adapters/pictures/chart.ts";
import { drawResultCard } from "../adapters/pictures/result-card.ts";
import { takeNightlyBackup } from "../adapters/store/backups.ts";
import { writeExport } from "../features/privacy/export-file.ts";
import { readScoreFile } from "../features/score-files/read.ts";
import { writeScoreFiles } from "../features/score-files/write.ts";

/**
 * The work that is too long for the thread that answers clicks. Add a function here, and call it
 * with `worker.run("name", ...args)`. The bot imports only the type of this table, so what a task
 * imports is loaded in the worker alone.
 */
export const TASKS = {
  drawPieces,
  drawChart,
  drawResultCard,
  readScoreFile,
  writeScoreFiles,
  writeExport,
  takeNightlyBackup,
};

export type Tasks = typeof TASKS;
