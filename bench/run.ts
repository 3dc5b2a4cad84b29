import type { Plan } from "./plan.ts";
import type { Row } from "./report/row.ts";
import type { Capacity } from "./rig/capacity-search.ts";
import type { Contender } from "./rig/contenders.ts";

/** A history that was stored in the first release's format, and then upgraded. */
export interface Upgrade {
  dataDir: string;
  seconds: number;
  /** The longest time for which it reported no progress. */
  silentSeconds: number;
}

/** What the measures of one run share. */
export interface Run {
  plan: Plan;
  /** A folder that goes when the run ends. */
  scratch: string;
  progress(line: string): void;
  postgres?: string | undefined;
  profileFolder?: string | undefined;
  /** A search takes over a minute, so each bot's is made once. */
  capacities: Map<Contender, Capacity>;
  /** By their number of results. The largest takes a minute or two, so each is made once. */
  histories: Map<number, Upgrade>;
}

export type Measure = (run: Run) => Promise<Row[]>;

/** A measure lacks something that it needs, which is no fault. */
export class Skipped extends Error {}
