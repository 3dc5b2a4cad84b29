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

// On a finished board the stamp holds the time of the ending instead, in tenths of a second.
const FIRST_ENDING_STAMP = 2 ** 30;
const TICK_MS = 100;
/** In a game of quick taps, the next tap is already on its way when the game ends. */
const STRAY_TAP_MS = 1000;

const ticksAt = (time: number): number => Math.floor(time / TICK_MS) % FIRST_ENDING_STAMP;

export const writeEndingStamp = (now: number): number => FIRST_ENDING_STAMP + ticksAt(now);

/** Whether a click came so soon after an ending that it was meant for the board before it. */
export function isStrayTap(id: number | undefined, at: number): boolean {
  if (id === undefined || id < FIRST_ENDING_STAMP) return false;
  return Math.abs(ticksAt(at) - (id - FIRST_ENDING_STAMP)) * TICK_MS < STRAY_TAP_MS;
}
