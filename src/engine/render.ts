import type { Block } from "../ui/blocks.ts";
import { moveId } from "../ui/custom-id.ts";
import { guardButtons } from "../ui/stray-taps.ts";
import { NO_CLOCK } from "./deadlines.ts";
import type { BoardContext, LoadedSession } from "./mode.ts";
import { writeStamp } from "./stamp.ts";

/** Draws a session's message. It is pure: all that changes with time arrives in `moment`. */
export function render(
  { session, game, mode }: LoadedSession,
  moment: Omit<BoardContext, "move">,
): Block[] {
  const rules = mode.rules(session, { game, children: [], clock: NO_CLOCK, now: moment.now });
  const stableIds = rules.animation?.stableIds === true;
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
