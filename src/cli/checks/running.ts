import type { Settings } from "../../app/settings.ts";
import { conditionOf, WELL } from "../status.ts";
import type { Verdict } from "./check.ts";

/** Only a warning, since the doctor is also for a bot that has yet to start. */
export function checkRunning(settings: Settings): Verdict {
  const { summary } = conditionOf(settings);
  return summary[0] === WELL ? "the bot is connected" : { warnings: [summary.join(" ")] };
}
