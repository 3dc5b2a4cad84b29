import type { Command, Routes } from "../adapters/discord/command.ts";
import type { Members } from "../adapters/discord/members.ts";
import type { PublicAnswers } from "../adapters/discord/public-answers.ts";
import type { Db } from "../adapters/store/schema.ts";
import type { Store } from "../adapters/store/store.ts";
import type { VoiceSpeaker } from "../adapters/voice/voice.ts";
import type { Worker } from "../adapters/worker/worker.ts";
import type { Sessions } from "../engine/sessions.ts";
import { BOARD_ROUTES } from "../features/boards/routes.ts";
import type { Erasures } from "../features/deletion/erasures.ts";
import type { PingLimits } from "../features/matches/pings.ts";
import type { Races } from "../features/matches/races.ts";
import { MATCH_ROUTES } from "../features/matches/routes.ts";
import { PLAY_ROUTES } from "../features/play/screen.ts";
import { refreshName } from "../features/results/members.ts";
import { SAVES_ROUTES } from "../features/saves/routes.ts";
import type { Game } from "../games/game.ts";
import type { Clock } from "../lib/clock.ts";
import type { Logger } from "../lib/log.ts";
import type { Shards } from "../lib/shards.ts";
import type { ArtSource } from "../ui/art.ts";
import type { Tasks } from "./tasks.ts";

/** The parts that `bot.ts` makes. Each command and route declares the few of them that it uses. */
export interface Services {
  games: readonly Game[];
  sessions: Sessions<Db>;
  races: Races;
  erasures: Erasures;
  pings: PingLimits;
  members: Members;
  store: Store;
  shards: Shards;
  speaker: VoiceSpeaker;
  art: ArtSource;
  publicAnswers: PublicAnswers;
  worker: Worker<Tasks>;
  clock: Clock;
  log: Logger;
  secret: string;
  /** See `ensureFirstNewDate`. */
  firstNewDate: string;
}

/** Every command keeps the caller's name on the tables up to date. A failure to do so stops nothing. */
export function followingRenames(command: Command<Services>): Command<Services> {
  return {
    ...command,
    async run(request, services) {
      await refreshName(services.store, request).catch(() => {});
      return command.run(request, services);
    },
  };
}

/** The buttons that belong to no one command. */
export const ROUTES: Routes<Services> = {
  ...BOARD_ROUTES,
  ...SAVES_ROUTES,
  ...MATCH_ROUTES,
  ...PLAY_ROUTES,
};
