import type { Db } from "../adapters/store/schema.ts";
import type { Mode } from "../engine/mode.ts";
import type { Session } from "../engine/session.ts";
import { dailyMode } from "../features/daily/mode.ts";
import { raceMode } from "../features/matches/race.ts";
import { raceBoardMode } from "../features/matches/race-board.ts";
import { turnsMode } from "../features/matches/turns.ts";
import { partyMode } from "../features/party/mode.ts";
import { soloMode } from "../features/solo/mode.ts";

/** Every way to play a game. */
export const MODES: readonly Mode<Session, Db>[] = [
  soloMode,
  dailyMode,
  turnsMode,
  raceMode,
  raceBoardMode,
  partyMode,
];
