import type { Feature } from "../feature.ts";
import { BLOCKS } from "./blocks.ts";
import { MEMBERS } from "./members.ts";
import { BESTS, PERIOD_BESTS, RESULT_COUNTS, RESULTS, SCORE_COUNTS } from "./tables.ts";
import { NAMES } from "./typed-names.ts";

/** Stores results, and works out the ranks that they give. The tables that players see are deleted first. */
export const resultsFeature: Feature = {
  tables: [BESTS, PERIOD_BESTS, RESULTS, SCORE_COUNTS, RESULT_COUNTS, NAMES, BLOCKS, MEMBERS],
};
