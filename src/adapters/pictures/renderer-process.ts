// The renderer's child process. It ends by itself when its channel to the bot closes.
import type { Panel } from "./chart.ts";
import { drawChart, loadFonts } from "./chart.ts";

loadFonts();
process.on("message", (panels: Panel[]) => {
  // With a callback, an answer to a bot that has just exited is dropped in silence.
  process.send?.(attempt(panels), () => {});
});

function attempt(panels: Panel[]): Buffer | Error {
  try {
    return drawChart(panels);
  } catch (error) {
    return error as Error;
  }
}
