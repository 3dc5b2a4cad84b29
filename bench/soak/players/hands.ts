import type { Button, Message } from "../../../playground/discord/index.ts";
import { facesMatch } from "../../../playground/simulated/pairs.ts";
import { EMPTY, Solver } from "../../../src/games/match3/clear/solver.ts";
import { SECOND } from "../../../src/lib/clock.ts";
import { CLEAR_WIDTH, type ClearSight, clear } from "../record/clear.ts";
import {
  areNeighbours,
  type GemfallSight,
  gemfall,
  makesRun,
  type Swap,
} from "../record/gemfall.ts";
import { type PairsSight, pairs } from "../record/pairs.ts";
import type { Played } from "../record/sight.ts";
import { actionOf } from "../record/sight.ts";
import { COLOURS, findDue, type SimonSight, simon } from "../record/simon.ts";
import type { Visitor } from "./visitor.ts";

const PERCENT = { typed: 25, recall: 85, hint: 6, slide: 8, pause: 6, save: 12, load: 50, nap: 20 };
/** A show that stands still this long has lost its bot, and a press brings it back. */
const STALLED_SHOW = 3 * SECOND;
export const LOAD_LAST = "Load this save";
const LONGEST_LOOK = 21 * SECOND;
const SIMON_NAP = 7 * SECOND;

const swapsOn = ({ board = [], width }: Pick<GemfallSight, "board" | "width">): Swap[] =>
  board
    .flatMap((_, cell) => [1, width].map((step): Swap => [cell, cell + step]))
    .filter((swap) => areNeighbours(swap, width) && swap[1] < board.length);

/** Makes one move on the visitor's board, or one that ends the game if they have had `enough`. */
export async function playOn(visitor: Visitor, played: Played, enough: boolean): Promise<void> {
  const { board } = visitor;
  const { reader, sight } = played;
  if (!board) return;
  if (reader === simon) await playSimon(visitor, board, sight as SimonSight, enough);
  else if (reader === clear) await playClear(visitor, board, sight as ClearSight, enough);
  else if (enough) await visitor.tap(reader === pairs ? "Quit" : "Exit");
  else if (reader === pairs) await playPairs(visitor, board, sight as PairsSight);
  else if (reader === gemfall) await playGemfall(visitor, board, sight as GemfallSight);
}

function buttonsFor({ buttons }: Message, actions: RegExp): Button[] {
  return buttons.filter(({ customId, disabled }) => !disabled && actions.test(actionOf(customId)));
}

async function playPairs(visitor: Visitor, board: Message, sight: PairsSight): Promise<unknown> {
  const { luck } = visitor;
  const { faces, looks, rule } = sight;
  if (sight.look === "showing" && Date.now() - board.frame.at < LONGEST_LOOK) return;
  // A tile that is matched or turned can be pressed, but that is no move.
  const buttons = buttonsFor(board, /^\d+$/).filter(({ customId }) =>
    ["down", "missed"].includes(looks[Number(actionOf(customId)) - 1] ?? ""),
  );
  const free = buttons.map(({ customId }) => Number(actionOf(customId)) - 1);
  const twinOf = (tile: number): number | undefined =>
    free.find((other) => other !== tile && facesMatch(rule, faces[tile], faces[other]));
  const choose = (known: number | undefined, among: number[]): number =>
    known !== undefined && luck.chance(PERCENT.recall) ? known : luck.pick(among);

  const up = looks.indexOf("up");
  const tile = choose(up >= 0 ? twinOf(up) : free.find((it) => twinOf(it) !== undefined), free);
  if (!luck.chance(PERCENT.typed)) return visitor.tap(buttons[free.indexOf(tile)]?.customId ?? "");
  // Typing the last miss again would leave a board that looks as it did.
  const others = free.filter((other) => other !== tile && looks[other] !== "missed");
  const tiles = up >= 0 || others.length === 0 ? [tile] : [tile, luck.pick(others)];
  return visitor.type("Type position", tiles.map((index) => index + 1).join(" "));
}

async function playSimon(
  visitor: Visitor,
  board: Message,
  sight: SimonSight,
  enough: boolean,
): Promise<unknown> {
  const { luck } = visitor;
  const { phase } = sight;
  if (phase === "title") return visitor.click("Start New Game");
  if (phase === "ready") return visitor.click("Ready");
  if (phase === "show" && Date.now() - board.frame.at < STALLED_SHOW) return;
  if (phase === "turn" && enough && !visitor.closing && luck.chance(PERCENT.nap)) {
    return board.nextFrame(SIMON_NAP).catch(() => undefined);
  }
  const due = findDue(sight);
  const colour = enough || !due ? luck.pick(COLOURS.filter((other) => other !== due)) : due;
  return visitor.click(buttonsFor(board, new RegExp(`^${colour}$`))[0]?.customId ?? "");
}

async function playGemfall(
  visitor: Visitor,
  board: Message,
  sight: GemfallSight,
): Promise<unknown> {
  const { luck } = visitor;
  const offers = (name: string, percent: number): boolean =>
    board.button(name) !== undefined && luck.chance(percent);
  if (visitor.trustsSave && offers("Load", PERCENT.load)) return load(visitor);
  if (offers("Save", PERCENT.save)) return save(visitor);
  if (board.button("Resume")) return visitor.tap("Resume");
  if (board.text.includes("Ready?")) return visitor.tap("Start");
  if (offers("Pause", PERCENT.pause)) return visitor.tap("Pause");
  if (offers("Hint", PERCENT.hint)) return visitor.tap("Hint");

  if (sight.crushing) {
    const hasStalled = Date.now() - board.frame.at >= STALLED_SHOW;
    return hasStalled ? visitor.tap("Hint") : undefined;
  }

  const { board: gems = [], picked, width } = sight;
  const swaps = swapsOn(sight);
  const runs = swaps.filter((swap) => makesRun(gems, swap, width));
  const gem = (cell: number) => buttonsFor(board, new RegExp(`^gem${cell}$`))[0]?.customId;
  const inWindow = runs.filter((swap) => swap.every(gem));
  const begun = inWindow.find(([from]) => from === picked);
  if (begun) return visitor.tap(gem(begun[1]) ?? "");
  if (offers("⬅️", PERCENT.slide)) {
    return visitor.tap(luck.pick(buttonsFor(board, /^(left|right|up|down)$/)).customId);
  }
  if (inWindow.length > 0 && !luck.chance(PERCENT.typed)) {
    return visitor.tap(gem(luck.pick(inWindow)[0]) ?? "");
  }
  const [from, to] = luck.pick(runs.length > 0 && luck.chance(PERCENT.recall) ? runs : swaps);
  return visitor.type("Type", `${from + 1} ${to + 1}`);
}

async function playClear(
  visitor: Visitor,
  board: Message,
  { board: gems = [], picked, crushing }: ClearSight,
  enough: boolean,
): Promise<unknown> {
  const { luck } = visitor;
  if (crushing) {
    const hasStalled = Date.now() - board.frame.at >= STALLED_SHOW;
    return hasStalled ? visitor.tap("Exit") : undefined;
  }
  if (enough) return visitor.tap("Exit");
  if (board.button("Resume")) return visitor.tap("Resume");
  const runs = swapsOn({ board: gems, width: CLEAR_WIDTH }).filter(
    (swap) => swap.every((cell) => gems[cell]) && makesRun(gems, swap, CLEAR_WIDTH),
  );
  if (runs.length === 0) return visitor.tap(luck.pick(["Undo", "Undo", "Restart"]));
  const best = luck.chance(PERCENT.recall) ? findBestSwap(gems) : luck.pick(runs);
  if (!best) return visitor.tap("Undo");
  const cell = [best, ...runs].find(([from]) => from === picked)?.[1] ?? best[0];
  return visitor.tap(buttonsFor(board, new RegExp(`^gem${cell}$`))[0]?.customId ?? "");
}

/** The first move of a shortest solution, if the board can still be cleared. */
function findBestSwap(gems: readonly string[]): Swap | undefined {
  const kinds = [...new Set(gems.filter(Boolean))];
  const letters = gems.map((gem) => (gem ? "abcdefgh"[kinds.indexOf(gem)] : EMPTY));
  return new Solver().solve(letters.join(""))[0];
}

async function save(visitor: Visitor): Promise<void> {
  const { frame } = await visitor.click("Save");
  visitor.trustsSave = frame?.text.includes("Saved at this point") ?? false;
  if (visitor.trustsSave) visitor.venue.report.count("played: saves made");
}

/** A load that no one saw could later be scored under its run, so they press until one shows. */
export async function load(visitor: Visitor): Promise<void> {
  const before = visitor.playing;
  visitor.loading = true;
  if (!visitor.board?.button(LOAD_LAST)) await visitor.click("Load");
  if (visitor.board?.button(LOAD_LAST)) await visitor.click(LOAD_LAST);
  if (/no saves|save is gone/.test(visitor.told)) {
    visitor.venue.report.fail("lost-move", `${visitor.name} saved, but Load said: ${visitor.told}`);
    visitor.loading = false;
  } else if (visitor.playing && visitor.playing !== before) visitor.loading = false;
}
