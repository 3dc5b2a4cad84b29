import type { Block } from "../ui/blocks.ts";
import { moveId } from "../ui/custom-id.ts";
import { NO_CLOCK } from "./deadlines.ts";
import type { BoardContext, LoadedSession } from "./mode.ts";
import { writeEndingStamp, writeStamp } from "./stamp.ts";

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
  const blocks = mode.render(session, game, { move, ...moment });

  const [first] = blocks;
  if (!stableIds || !first) return blocks;
  if (session.result !== undefined)
    return blocks.with(0, { ...first, id: writeEndingStamp(moment.now) });
  const id = writeStamp({ version: session.version, duringFrames: moment.cue !== undefined });
  return blocks.with(0, { ...first, id });
}
