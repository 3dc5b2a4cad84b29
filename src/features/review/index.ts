import type { Feature } from "../feature.ts";
import { REPLAYS } from "./replays.ts";
import { REVIEW_ROUTES } from "./routes.ts";

/** Keeps finished games, and plays them again with a coach. */
export const reviewFeature: Feature = {
  tables: [REPLAYS],
  routes: REVIEW_ROUTES,
};
