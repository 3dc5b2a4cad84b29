import type { Clock } from "./clock.ts";
import type { Shards } from "./discord/shards.ts";
import type { Races } from "./duels/races.ts";
import type { Game } from "./games/game.ts";
import type { Logger } from "./log.ts";
import type { Sessions } from "./sessions/manager.ts";
import type { Store } from "./store/store.ts";
import type { Speaker } from "./voice/speaker.ts";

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
