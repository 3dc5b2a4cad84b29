import type { Measure } from "../run.ts";
import { capacity } from "./capacity.ts";
import { cpu } from "./cpu.ts";
import { dailyStart } from "./daily-start.ts";
import { latency } from "./latency.ts";
import { leaderboard } from "./leaderboard.ts";
import { lights } from "./lights.ts";
import { match3 } from "./match3.ts";
import { memory } from "./memory.ts";
import { notes } from "./notes.ts";
import { overload } from "./overload.ts";
import { party } from "./party.ts";
import { postgres } from "./postgres.ts";
import { posts } from "./posts.ts";
import { presses } from "./presses.ts";
import { requests } from "./requests.ts";
import { slowDisk } from "./slow-disk.ts";
import { smallHost } from "./small-host.ts";
import { stall } from "./stall.ts";
import { upgrade } from "./upgrade.ts";
import { wait } from "./wait.ts";

/** In the order of the table, by the names that `--only` takes. */
export const MEASURES: Readonly<Record<string, Measure>> = {
  latency,
  requests,
  cpu,
  capacity,
  overload,
  stall,
  "daily-start": dailyStart,
  "slow-disk": slowDisk,
  memory,
  lights,
  notes,
  presses,
  match3,
  upgrade,
  party,
  leaderboard,
  posts,
  wait,
  "small-host": smallHost,
  postgres,
};
