import { drawPieces } from "../art/draw.ts";
import { takeNightlyBackup } from "../db/backups.ts";
import { readScoreFile } from "../features/concentration/score-file/read.ts";
import { sortScoreLines } from "../features/concentration/score-file/write.ts";
import { drawResultCard } from "../features/daily/result-card.ts";
import { drawWeekCard } from "../features/league/week-card.ts";
import { writeExport } from "../features/privacy/export.ts";
import { drawChart } from "../features/rankings/draw-chart.ts";

/**
 * The work that is too long for the thread that answers clicks. Add a function here, and call it
 * with `worker.run("name", ...args)`. The bot imports only the type of this table, so what a task
 * imports is loaded in the worker alone.
 */
export const TASKS = {
  drawPieces,
  drawChart,
  drawResultCard,
  drawWeekCard,
  readScoreFile,
  sortScoreLines,
  writeExport,
  takeNightlyBackup,
};

export type Tasks = typeof TASKS;

declare module "../features/app.ts" {
  interface WorkerTasks extends Tasks {}
}
