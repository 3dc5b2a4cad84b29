import { concentration } from "../../src/games/concentration/index.ts";
import { findVariant as findCardRules } from "../../src/games/concentration/rules.ts";
import type { Game } from "../../src/games/game.ts";
import { memory } from "../../src/games/memory/index.ts";
import { findVariant as findTileRules, type MemoryState } from "../../src/games/memory/rules.ts";
import { type Face, faceAt, listTiles } from "../../src/games/pairs/board.ts";
import {
  type Goal,
  isFit,
  isMatched,
  listWaiting,
  type Pairs,
} from "../../src/games/pairs/rules.ts";
import { type Dice, dice } from "../../src/games/random.ts";
import type { SimulatedPlayer, Strength } from "./player.ts";

/** These figures are plausible, and are not fitted to measurements of people. */
interface Limits {
  /** After each try, the chance of forgetting a tile is this times the number of tiles in mind. */
  fading: number;
  /** How many tiles a look puts in mind: so many at once, and so many more each second. */
  span: number;
  tilesASecond: number;
  /** The chance of keeping track of two tiles that change places. */
  tracking: number;
}

const LIMITS: Record<Strength, Limits> = {
  weak: { fading: 0.085, span: 3, tilesASecond: 0.25, tracking: 0.4 },
  middling: { fading: 0.042, span: 3.5, tilesASecond: 0.4, tracking: 0.65 },
  strong: { fading: 0.013, span: 4.5, tilesASecond: 0.7, tracking: 0.88 },
  perfect: { fading: 0, span: Number.POSITIVE_INFINITY, tilesASecond: 0, tracking: 1 },
};

/** Each thing to work out about a card, its sum or its colour, makes memory fade this much faster. */
const FADING_A_CONDITION = 1.25;
/** The share of a look that survives being mirrored. */
const KEPT_IN_MIRROR = 0.75;
/** A player who has forgotten a face often still knows that the tile has been turned. */
const KNOWS_IT_WAS_TURNED = 0.75;
const CHANCE_STEPS = 1_000_000;

/** What a player has in mind. It learns a face only while that tile is up. */
class Recall {
  private readonly faces = new Map<number, Face>();
  private readonly turned = new Set<number>();

  constructor(
    private readonly goal: Goal,
    private readonly limits: Limits,
    private readonly luck: Dice,
  ) {}

  /** Finishes a set that it knows. Otherwise it turns a tile that it believes to be new. */
  choose(state: Pairs): number {
    const { goal, faces } = this;
    const waiting = listWaiting(state, goal);
    const open = listTiles(state.board).filter(
      (it) => !isMatched(state, it) && !waiting.includes(it),
    );
    const findPartners = (tile: number, face: Face): number[] =>
      open.filter((it) => it !== tile && faces.has(it) && isFit(goal, face, faces.get(it) ?? ""));
    const [first] = waiting;
    if (first === undefined) {
      const known = [...faces].find(
        ([tile, face]) => findPartners(tile, face).length >= goal.size - 1,
      );
      if (known) return known[0];
    } else {
      const partners = findPartners(first, faceAt(state.board, first));
      if (partners[0] && partners.length >= goal.size - waiting.length) return partners[0];
    }
    const unknown = open.filter((tile) => !faces.has(tile));
    const fresh = unknown.filter((tile) => !this.turned.has(tile));
    return this.luck.pick(fresh.length > 0 ? fresh : unknown);
  }

  look({ board }: Pairs, { seconds, isMirrored }: NonNullable<Goal["look"]>): void {
    const tiles = listTiles(board);
    const held =
      (this.limits.span + this.limits.tilesASecond * seconds) * (isMirrored ? KEPT_IN_MIRROR : 1);
    for (const tile of tiles)
      if (this.happens(held / tiles.length)) this.faces.set(tile, faceAt(board, tile));
  }

  /** Takes in the board after a tap. */
  see(state: Pairs): void {
    const { faces, limits } = this;
    const isTryOver = listWaiting(state, this.goal).length === 0;
    const chance = isTryOver ? limits.fading * faces.size : 0;
    for (const tile of [...faces.keys()]) if (this.happens(chance)) this.forget(tile);
    for (const tile of state.picked) {
      this.turned.add(tile);
      if (isMatched(state, tile)) faces.delete(tile);
      else faces.set(tile, faceAt(state.board, tile));
    }
    const [one, other] = state.swapped ?? [];
    if (one && other) this.followSwap(one, other);
  }

  private followSwap(one: number, other: number): void {
    const { faces, turned } = this;
    const isTracked = this.happens(this.limits.tracking);
    const moves = [
      { to: other, face: faces.get(one), wasTurned: turned.delete(one) },
      { to: one, face: faces.get(other), wasTurned: turned.delete(other) },
    ];
    for (const { to, face, wasTurned } of moves) {
      if (wasTurned) turned.add(to);
      if (face && isTracked) faces.set(to, face);
      else faces.delete(to);
    }
  }

  private forget(tile: number): void {
    this.faces.delete(tile);
    if (!this.happens(KNOWS_IT_WAS_TURNED)) this.turned.delete(tile);
  }

  private happens(chance: number): boolean {
    return chance > 0 && this.luck.between(0, CHANCE_STEPS - 1) < chance * CHANCE_STEPS;
  }
}

/** Plays a level of Memory or of Concentration. */
export const playPairs: SimulatedPlayer = (level, strength, { deal, luck }) => {
  const game = (level.game === memory.id ? memory : concentration) as Game<Pairs>;
  let step = game.deal({
    random: deal,
    options: {},
    slot: "solo",
    seats: 1,
    skipTitleScreen: true,
    level,
  });
  const goal =
    game.id === memory.id ? findTileRules(step.state as MemoryState) : findCardRules(step.state);
  const conditions = ["sum", "colour"].filter((name) => name in (level.settings as object)).length;
  const limits = LIMITS[strength];
  const fading = limits.fading * FADING_A_CONDITION ** conditions;
  const recall = new Recall(goal, { ...limits, fading }, dice(luck));
  let taps = 0;
  for (; !step.result; taps++) {
    const action = String(recall.choose(step.state));
    const reaction = game.play(step.state, { action, seat: 0, at: 0, elapsed: 0 });
    if (!("state" in reaction)) throw new Error(`${game.id} refused tile ${action}.`);
    step = reaction;
    if (step.frames && goal.look) recall.look(step.state, goal.look);
    else recall.see(step.state);
  }
  return { result: step.result, taps };
};
