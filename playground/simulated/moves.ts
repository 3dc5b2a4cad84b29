import { ButtonStyle } from "discord-api-types/v10";
import { EMPTY, listMoves, Solver, toBits, toSwap } from "../../src/games/match3/clear/solver.ts";
import { pack } from "../../src/games/match3/grid.ts";
import type { Dice } from "../../src/games/random.ts";
import type { Button, Frame, Message } from "../discord/index.ts";
import { idOfAction, inUnicode, textInUnicode } from "./faces.ts";
import { chooseTile } from "./pairs.ts";

// A simulated player sees only what a person would, and now and then makes a mistake.

const SLIP_PERCENT = { pairs: 15, simon: 6, clear: 20 };
const LIT = "💡";
const PAD_SHAPES: Readonly<Record<string, string>> = {
  "🟢": "green",
  "🔺": "red",
  "⭐": "yellow",
  "🟦": "blue",
};
const BUTTONS_A_ROW = 4;

/** Returns the `custom_id` to press on one board, or nothing while the player should watch. */
export type Chooser = (board: Message) => string | undefined;

export function chooserFor(game: string, dice: Dice): Chooser {
  if (game === "simon") return padChooser(dice);
  if (game === "match3") return gemChooser(dice);
  const seen = new Map<number, string>();
  return ({ buttons, text }) => {
    if (dice.between(1, 100) <= SLIP_PERCENT.pairs) seen.delete(dice.between(0, buttons.length));
    return chooseTile(buttons, seen, dice, text)?.customId;
  };
}

function padChooser(dice: Dice): Chooser {
  let tune: string[] = [];
  return ({ text, frames, buttons }) => {
    if (buttons.some(({ label }) => label === "Ready")) return idOfAction(buttons, "start");
    const [, pressed, length] = (/Your turn.*?(\d+) of (\d+)/s.exec(text) ?? []).map(Number);
    if (pressed === undefined || length === undefined) return undefined;
    const start = frames.findLastIndex((frame) => /^## (Watch|Round)/m.test(frame.text));
    const shown = frames.slice(start).flatMap(listShownColours);
    // A level may show only the end of the tune.
    tune = [...tune.slice(0, length - shown.length), ...shown];
    const due = /backwards/i.test(text) ? tune.at(-1 - pressed) : tune[pressed];
    const slips = dice.between(1, 100) <= SLIP_PERCENT.simon;
    return idOfAction(buttons, slips || !due ? dice.pick(Object.values(PAD_SHAPES)) : due);
  };
}

/** The pad that is lit, or the colours that are written out under the heading. */
function listShownColours({ text, buttons }: Frame): string[] {
  const lit = buttons.find((button) => inUnicode(button).emoji === LIT);
  if (lit) return lit.customId.split(":").slice(-1);
  const written = textInUnicode(text).split(/^## .*/m)[1] ?? "";
  return [...written].flatMap((character) => PAD_SHAPES[character] ?? []);
}

function gemChooser(dice: Dice): Chooser {
  let second: string | undefined;
  return ({ buttons }) => {
    const gems = buttons.filter(({ customId }) => /:gem\d+$/.test(customId)).map(inUnicode);
    if (gems.length === 0) return idOfAction(buttons, "resume");
    if (gems.some(({ emoji }) => emoji === "💥")) return undefined;
    const waiting = second;
    second = undefined;
    if (waiting) return idOfAction(buttons, waiting);
    const undo = buttons.find(({ customId }) => customId.endsWith(":undo"));
    const swaps = undo ? planClearing(gems, dice) : swapsAmong(gems);
    if (swaps.length === 0) return undo?.customId ?? lookElsewhere(buttons, dice);
    const [from, to] = dice.pick(swaps);
    second = to.customId.split(":").at(-1);
    return from.customId;
  };
}

/** Mostly the next move of a solution, and now and then any move. A lost board has none. */
function planClearing(gems: readonly Button[], dice: Dice): [Button, Button][] {
  const kinds = [...new Set(gems.map(({ emoji }) => emoji))];
  const letters = gems.map((gem) => (gem.disabled ? EMPTY : pack([kinds.indexOf(gem.emoji)])));
  const board = letters.join("");
  const swaps =
    dice.between(1, 100) <= SLIP_PERCENT.clear
      ? listMoves(toBits(board)).map((move) => toSwap(move, board.length))
      : new Solver().solve(board).slice(0, 1);
  return swaps.map(([from, to]) => [gems[from] as Button, gems[to] as Button]);
}

/** A move that needs a power gem does not show by looks, so the last resort is a hint. */
function lookElsewhere(buttons: readonly Button[], dice: Dice): string {
  const hinted = buttons.find(({ style }) => style === ButtonStyle.Success);
  const arrows = buttons.filter(({ customId }) => /:(left|up)$/.test(customId));
  return (
    hinted?.customId ??
    (arrows.length > 0 ? dice.pick(arrows).customId : idOfAction(buttons, "hint"))
  );
}

/** The pairs of neighbouring buttons whose swap lines up three alike. */
function swapsAmong(gems: readonly Button[]): [Button, Button][] {
  const stepsFrom = (cell: number, room: number): number[] =>
    (cell % BUTTONS_A_ROW) + room < BUTTONS_A_ROW ? [1, BUTTONS_A_ROW] : [BUTTONS_A_ROW];
  const hasRun = (board: readonly Button[]): boolean =>
    board.some(({ emoji }, cell) =>
      stepsFrom(cell, 2).some((step) =>
        [1, 2].every((n) => board[cell + n * step]?.emoji === emoji),
      ),
    );
  return gems.flatMap((gem, cell) =>
    stepsFrom(cell, 1).flatMap((step): [Button, Button][] => {
      const other = gems[cell + step];
      return other && hasRun(gems.with(cell, other).with(cell + step, gem)) ? [[gem, other]] : [];
    }),
  );
}
