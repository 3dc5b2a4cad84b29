import type { Feature } from "../feature.ts";
import { PLAYER_PREFERENCES } from "./preferences.ts";
import { SERVER_SETTINGS } from "./server-settings.ts";

/** What each player has chosen in /play, and each server in /setup. */
export const settingsFeature: Feature = {
  tables: [PLAYER_PREFERENCES, SERVER_SETTINGS],
};
