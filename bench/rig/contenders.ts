import { join } from "node:path";

export interface Contender {
  name: string;
  /** For Node. */
  args: string[];
  settings?: NodeJS.ProcessEnv;
}

const ROOT = join(import.meta.dirname, "..", "..");
const LAUNCH = join(ROOT, "bench", "bots", "launch.js");

export const TILETONE: Contender = { name: "Tiletone", args: [join(ROOT, "bin", "tiletone.js")] };
export const BARE: Contender = { name: "Bare bot", args: [LAUNCH, "bare"] };
export const GAMECORD: Contender = { name: "Gamecord", args: [LAUNCH, "gamecord"] };
