import { createRequire } from "node:module";
import { join } from "node:path";

/** Ignored by git, and inside the project, so that Gamecord finds the project's discord.js. */
export const GAMECORD_FOLDER = join(import.meta.dirname, "..", ".gamecord");

export const requireBesideGamecord = createRequire(join(GAMECORD_FOLDER, "package.json"));
