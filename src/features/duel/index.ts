import type { Feature } from "../feature.ts";
import { raceMode } from "./race.ts";
import { DUEL_ROUTES } from "./routes.ts";
import { turnsMode } from "./turns.ts";

/** A challenge between two players, in turns or as a race. */
export const duelFeature: Feature = {
  modes: [turnsMode, raceMode],
  routes: DUEL_ROUTES,
};
