import { count } from "../../ui/text.ts";
import type { Game, Variant } from "../game.ts";
import { DEFAULT_KINDS, MAX_KINDS, MIN_KINDS } from "./gems.ts";
import { deal, expire, play, quit, recover } from "./rules.ts";
import type { State } from "./state.ts";
import { describeSave, HELP, SUMMARY, TITLE } from "./text.ts";
import { endButtons, view } from "./view.ts";

export const variantOf = (kinds: number): Variant => ({
  id: String(kinds),
  label: `${kinds} kinds`,
  option: `kinds:${kinds}`,
});

const otherVariants = Array.from({ length: MAX_KINDS - MIN_KINDS + 1 }, (_, n) => MIN_KINDS + n)
  .filter((kinds) => kinds !== DEFAULT_KINDS)
  .map(variantOf);

export const match3: Game<State> = {
  id: "match3",
  title: TITLE,
  summary: SUMMARY,
  help: HELP,
  ranking: {
    best: "highest",
    variants: [{ ...variantOf(DEFAULT_KINDS), daily: true }, ...otherVariants],
    unit: "points",
    describe: (score: number): string => count(score, "point"),
  },
  deal,
  play,
  quit,
  view,
  endButtons,
  expire,
  recover,
  describeSave,
};
