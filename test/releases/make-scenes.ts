import { join } from "node:path";
import { test } from "vitest";
import { version } from "../../package.json";
import { HOUR } from "../../src/lib/clock.ts";
import { startWorld } from "../e2e/world.ts";
import { endedDuels, liveDuels, simonRace } from "./scenes/duels.ts";
import { Recorder } from "./scenes/recorder.ts";
import { dailies, endedGames, liveGames, menus, saves, yesterday } from "./scenes/solo.ts";
import { laterScreens, levelsAndRelay } from "./scenes/together.ts";

test("keep a game at every stage, with the messages and modals that show it", async () => {
  const recorder = new Recorder(await startWorld({ at: "2027-03-02T20:00:00Z" }));
  await yesterday(recorder);
  await recorder.world.restart(16 * HOUR);
  // The scenes with the shortest deadlines come last, so that none runs out before the bot stops.
  const scenes = [
    endedGames,
    endedDuels,
    dailies,
    saves,
    menus,
    laterScreens,
    liveDuels,
    liveGames,
    levelsAndRelay,
    simonRace,
  ];
  for (const scene of scenes) await scene(recorder);
  await recorder.write(join(import.meta.dirname, version));
});
