import type { Rules } from "../games/rules.ts";
import type { Block } from "../ui/blocks.ts";
import { moveId } from "../ui/custom-id.ts";
import { guardButtons } from "../ui/stray-taps.ts";
import { NO_CLOCK } from "./deadlines.ts";
import type { BoardContext, LoadedSession } from "./mode.ts";

/** The rules that run a session, for reading what they can do. */
export function findRules(
  { session, game, mode }: LoadedSession,
  now: number,
): Rules<unknown, unknown, unknown> {
  return mode.rules?.(session, { game, children: [], clock: NO_CLOCK, now }) ?? game;
}

/** Draws a session's message. It is pure: all that changes with time arrives in `moment`. */
export function render(loaded: LoadedSession, moment: Omit<BoardContext, "move">): Block[] {
  const { session, game, mode } = loaded;
  const stableIds = findRules(loaded, moment.now).animation?.stableIds === true;
  const version = stableIds ? session.board.version : session.version;
  const [tag, sessionId] = [mode.tag ?? game.id, session.id];
  const move = (action: string): string => moveId({ tag, sessionId, version, action });
  // An ending, and all that its mode puts under it, waits until the last move's frames have played.
  const shown = moment.cue === undefined ? session : { ...session, result: undefined };
  const blocks = mode.render(shown, game, { move, ...moment });

  // The next tap is often on its way when a game ends, and no button of an ending is a move.
  if (session.result !== undefined) guardButtons(blocks);

  const [first] = blocks;
  if (!stableIds || !first) return blocks;
  const id = writeStamp({ version: session.version, duringFrames: moment.cue !== undefined });
  return blocks.with(0, { ...first, id });
}

// Buttons with stable ids cannot say which frame they were on. The numeric id of the message's first
// block says it for them, and comes back with every click. We call that number the stamp.

/** Far above the ids that Discord hands out, which count up from 1. */
const FIRST_STAMP = 1000;

export interface Stamp {
  version: number;
  /** The message showed one of the step's frames, and not the board that waits for a click. */
  duringFrames: boolean;
}

export function writeStamp({ version, duringFrames }: Stamp): number {
  return FIRST_STAMP + 2 * version + (duringFrames ? 1 : 0);
}

/** A message with no stamp reads as a negative version, which is older than any. */
export function readStamp(id = 0): Stamp {
  const stamp = id - FIRST_STAMP;
  return { version: Math.floor(stamp / 2), duringFrames: stamp % 2 === 1 };
}
