import { ICONS } from "../../ui/icons.ts";
import { msg } from "../../ui/translator.ts";
import type { Game, Variant } from "../game.ts";
import { POINTS_PER_GEM } from "./cascade.ts";
import { DEFAULT_KINDS, MAX_KINDS, MIN_KINDS } from "./gems.ts";
import { deal, expire, pause, play, quit, suspend } from "./rules.ts";
import type { State } from "./state.ts";
import { describeSave } from "./text.ts";
import { view } from "./view.ts";

export const variantOf = (kinds: number): Variant => ({
  id: String(kinds),
  label: msg("match3.variant", { kinds }),
  option: `kinds:${kinds}`,
});

const otherVariants = Array.from({ length: MAX_KINDS - MIN_KINDS + 1 }, (_, n) => MIN_KINDS + n)
  .filter((kinds) => kinds !== DEFAULT_KINDS)
  .map(variantOf);

export const match3: Game<State> = {
  id: "match3",
  title: msg("match3.title"),
  icon: ICONS.match3,
  summary: msg("match3.summary"),
  help: msg("match3.help", { points: POINTS_PER_GEM }),
  ranking: {
    best: "highest",
    variants: [{ ...variantOf(DEFAULT_KINDS), daily: true }, ...otherVariants],
    unit: "match3.unit",
    score: "match3.score",
  },
  deal,
  play,
  quit,
  progress: ({ score, kinds }) => ({ score, variant: String(kinds), started: true }),
  view,
  timer: { expire, recover: pause },
  saves: { describe: describeSave, suspend },
};
