import { expect, onTestFinished } from "vitest";
import { Daemon } from "../../src/app/daemon.ts";
import { parseSettings, requireToken } from "../../src/app/settings.ts";
import { createLog } from "../../src/lib/log.ts";
import { HandClock } from "./clock.ts";
import { PATIENCE } from "./program.ts";

/** What `tiletone start` runs, in this process and on a clock that the test moves. */
export function startDaemon(env: Record<string, string>, clock = new HandClock(Date.now())) {
  const settings = requireToken(parseSettings({ ART: "off", ...env }));
  const messages: string[] = [];
  const write = (line: string) => void messages.push(JSON.parse(line).msg);
  const daemon = new Daemon({
    settings,
    log: createLog("info", settings.DISCORD_TOKEN, { write }),
    clock,
  });
  const stop = () => daemon.stop("The test is over.");
  onTestFinished(stop);
  const connected = new Promise((resolve, reject) => daemon.run(resolve).catch(reject));
  const matching = (pattern: RegExp) => messages.filter((message) => pattern.test(message));
  /** Waits until the log has so many lines of a kind, and returns them. */
  const logs = async (pattern: RegExp, count = 1) => {
    await expect.poll(() => matching(pattern), PATIENCE).toHaveLength(count);
    return matching(pattern);
  };
  return { clock, connected, stop, logs };
}
