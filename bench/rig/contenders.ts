import { join } from "node:path";

export interface Contender {
  name: string;
  /** For Node. */
  args: string[];
  settings?: NodeJS.ProcessEnv;
}

const ROOT = join(import.meta.dirname, "..", "..");
const BOTS = join(ROOT, "bench", "bots");

export const TILETONE: Contender = {
  name: "Tiletone",
  args: [join(ROOT, "bin", "tiletone.js")],
};
export const BARE: Contender = { name: "Bare bot", args: [join(BOTS, "bare.js")] };
export const GAMECORD: Contender = { name: "Gamecord", args: [join(BOTS, "gamecord.js")] };
