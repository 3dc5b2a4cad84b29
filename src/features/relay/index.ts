import type { Feature } from "../feature.ts";
import { relayMode } from "./mode.ts";
import { RELAY_ROUTES } from "./routes.ts";

/** Up to eight players on one public board, with the notes in their voice channel. */
export const relayFeature: Feature = {
  modes: [relayMode],
  routes: RELAY_ROUTES,
};
