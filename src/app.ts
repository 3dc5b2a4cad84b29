import type { Store } from "./adapters/store/store.ts";
import type { Speaker } from "./adapters/voice/speaker.ts";
import type { Sessions } from "./engine/manager.ts";
import type { Races } from "./features/matches/races.ts";
import type { Game } from "./games/game.ts";
import type { Clock } from "./lib/clock.ts";
import type { Logger } from "./lib/log.ts";
import type { Shards } from "./lib/shards.ts";

/** What a command's handler has to work with. */
export interface App {
  games: readonly Game[];
  sessions: Sessions;
  races: Races;
  store: Store;
  shards: Shards;
  speaker: Speaker;
  clock: Clock;
  log: Logger;
  /** Made at the first start, and kept in the database. */
  secret: string;
}
