import { eventsOf, type Recording, replayEvent, rulesVersionOf } from "../../engine/recording.ts";
import type { Turn } from "../../games/coach.ts";
import type { Game } from "../../games/game.ts";

export interface TimedTurn extends Turn<unknown> {
  ms: number;
}

/**
 * Plays a recording again, turn by turn. It returns the score that the player in `seat` ends with,
 * or nothing if today's rules cannot play it.
 */
export function* replay(
  game: Game,
  recording: Recording,
  seat: number,
): Generator<TimedTurn, number | undefined> {
  if (recording.rules !== rulesVersionOf(game)) return undefined;
  let state = recording.start;
  let score: number | undefined;
  for (const event of eventsOf(recording)) {
    const step = replayEvent(game, state, event);
    if (!step || !("state" in step)) return undefined;
    const input = event.type === "move" ? event : undefined;
    yield { before: state, after: step.state, input, ms: event.ms };
    state = step.state;
    score = step.result?.score;
  }
  const points = game.turns?.points(state) ?? [];
  return points.length > 1 ? points[seat] : (score ?? game.progress(state).score);
}
