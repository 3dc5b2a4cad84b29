import type { Feature } from "../feature.ts";
import { partyMode } from "./mode.ts";

/** An evening of rounds that anyone in the channel can join. */
export const partyFeature: Feature = {
  modes: [partyMode],
};
