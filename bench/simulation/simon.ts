import { type Dice, dice } from "../../src/games/random.ts";
import type { Step } from "../../src/games/rules.ts";
import type { Cue } from "../../src/games/simon/frames.ts";
import { simon } from "../../src/games/simon/index.ts";
import { hasTwist } from "../../src/games/simon/levels.ts";
import { COLOURS, type Colour, type Simon } from "../../src/games/simon/rules.ts";
import type { SimulatedPlayer, Strength } from "./player.ts";

// These numbers are assumptions. They put the span near the usual seven items, and give a middling
// player about ten rounds of the endless game.

/** `span` is the number of new colours that a player holds half of the time. `slips` is per tap. */
const MEMORIES: Readonly<Record<Strength, { span: number; slips: number }>> = {
  weak: { span: 5.5, slips: 0.006 },
  middling: { span: 7, slips: 0.003 },
  strong: { span: 8.5, slips: 0.001 },
  perfect: { span: Number.POSITIVE_INFINITY, slips: 0 },
};
/** How gradually recall fails around the span, in colours. */
const SPREAD = 0.6;
/** A colour from an earlier round takes this share of a new one's room, and more under a twist. */
const REHEARSED = { plain: 0.45, newOnly: 0.1, moving: 0.15 };
const BACKWARDS_LOAD = 1.25;
/** Too slow for a wrong press to be forgiven as a dropped tap. */
const PRESS_GAP_MS = 1100;
const PRECISION = 1_000_000;

/** Learns each tune from the lights, and guesses one colour of it when it is too much to hold. */
export const playSimonLevel: SimulatedPlayer = (level, strength, seeds) => {
  const luck = dice(seeds.luck);
  const { span, slips } = MEMORIES[strength];
  const setup = { options: {}, slot: "solo", seats: 1, skipTitleScreen: true } as const;
  let step = simon.deal({ ...setup, random: seeds.deal, level });
  const rules = step.state.level;
  let tune: Colour[] = [];
  let taps = 0;
  while (!step.result) {
    const known = hasTwist(rules, "fresh") ? 0 : tune.length;
    tune = [...(hasTwist(rules, "newOnly") ? tune : []), ...listLights(step)];
    const load = measureLoad(step.state, known, tune.length - known);
    const isHeld = happens(luck, 1 / (1 + Math.exp((load - span) / SPREAD)));
    const forgotten = isHeld ? undefined : luck.between(0, tune.length - 1);
    const presses = hasTwist(rules, "backwards") ? tune.toReversed() : tune;
    for (const [place, colour] of presses.entries()) {
      const action = place === forgotten || happens(luck, slips) ? luck.pick(COLOURS) : colour;
      const input = { action, seat: 0, at: ++taps * PRESS_GAP_MS, elapsed: 0 };
      step = simon.play(step.state, input) as typeof step;
      if (step.result) break;
    }
  }
  return { result: step.result, taps };
};

function listLights({ state, frames = [] }: Step<Simon, Cue>): Colour[] {
  return frames.flatMap(({ cue }) => (typeof cue === "number" ? (state.sequence[cue] ?? []) : []));
}

function measureLoad({ level }: Simon, known: number, added: number): number {
  const share =
    REHEARSED.plain +
    (hasTwist(level, "newOnly") ? REHEARSED.newOnly : 0) +
    (hasTwist(level, "moving") ? REHEARSED.moving : 0);
  return (added + known * share) * (hasTwist(level, "backwards") ? BACKWARDS_LOAD : 1);
}

const happens = (luck: Dice, chance: number): boolean =>
  luck.between(1, PRECISION) <= chance * PRECISION;
