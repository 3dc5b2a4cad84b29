import type { Mode } from "../engine/mode.ts";
import { dailyMode } from "../features/daily/mode.ts";
import { raceMode } from "../features/duel/race.ts";
import { turnsMode } from "../features/duel/turns.ts";
import { partyMode } from "../features/party/mode.ts";
import { roundBoardMode } from "../features/rounds/board.ts";
import { soloMode } from "../features/solo/mode.ts";

/** Every way to play a game. */
export const MODES: readonly Mode[] = [
  soloMode,
  dailyMode,
  turnsMode,
  raceMode,
  roundBoardMode,
  partyMode,
];
