import type { Feature } from "../feature.ts";
import { journeyMode } from "./mode.ts";
import { JOURNEY_STARS } from "./progress.ts";
import { JOURNEY_ROUTES } from "./routes.ts";

/** A list of levels that each player works through, earning stars. */
export const journeyFeature: Feature = {
  tables: [JOURNEY_STARS],
  modes: [journeyMode],
  routes: JOURNEY_ROUTES,
};
