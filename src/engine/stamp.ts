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
