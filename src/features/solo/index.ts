import type { Feature } from "../feature.ts";
import { SAVES_ROUTES } from "./load.ts";
import { soloMode } from "./mode.ts";
import { PLAY_ROUTES } from "./play.ts";
import { SAVES } from "./saves.ts";

/** A player's own games: starting, continuing, saves and /play. */
export const soloFeature: Feature = {
  tables: [SAVES],
  modes: [soloMode],
  routes: { ...SAVES_ROUTES, ...PLAY_ROUTES },
};
