import { vi } from "vitest";
import { parseSettings } from "../../src/app/settings.ts";
import { restore } from "../../src/cli/data.ts";
import { backUp } from "../../src/db/copy.ts";
import { openToRead } from "../../src/db/store.ts";
import type { World } from "../e2e/world.ts";

export async function backUpWorld({ dataDir }: World, file: string) {
  const source = await openToRead({ dataDir });
  await backUp(source, file).finally(() => source.close());
}

/** Stops the bot, runs `tiletone restore` and starts the bot again. It returns what was printed. */
export async function restoreWorld(world: World, file: string, whileStopped = () => {}) {
  await world.stop();
  whileStopped();
  const printed = vi.spyOn(console, "log").mockImplementation(() => {});
  vi.spyOn(console, "error").mockImplementation(() => {});
  await restore(parseSettings({ DATA_DIR: world.dataDir }), file);
  await world.start();
  return printed.mock.calls.join("\n");
}
