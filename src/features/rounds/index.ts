import type { Feature } from "../feature.ts";
import { roundBoardMode } from "./board.ts";

/** One deal on many boards, for races and parties. */
export const roundsFeature: Feature = {
  modes: [roundBoardMode],
};
