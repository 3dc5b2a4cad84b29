import { setImmediate as nextTurn } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import {
  findRulesVersion,
  listEvents,
  type Recording,
  replayEvent,
} from "../../engine/recording.ts";
import { parseRecording } from "../../engine/session-store.ts";
import type { Coach, MoveComment, Summary, Turn } from "../../games/coach.ts";
import type { Game } from "../../games/game.ts";
import type { Result } from "../../games/rules.ts";
import { sum } from "../../lib/collections.ts";
import { KeyedQueue } from "../../lib/queue.ts";
import { type ReplayRow, toPlayedGame } from "./replays.ts";

/** How long a review may hold the thread before it lets clicks be answered. */
const SLICE_MS = 3;
/** A player steps through one review for a while, so the last few are not worked out again. */
const REVIEWS_KEPT = 16;

export interface JudgedMove extends MoveComment {
  /** On a shared board, the other player's moves are shown too. */
  isOwn: boolean;
  ms: number;
  /** How many of the recording's events lead up to the end of this move. */
  events: number;
}

export interface Review {
  moves: JudgedMove[];
  summary: Summary;
  /** How the board ended. It is missing if a match ended the game from outside. */
  result?: Result;
  /** The recording begins in the middle of the game. */
  lacksStart: boolean;
}

/** Works reviews out in short slices. They take turns, so a long one holds up no click and no other review. */
export class Reviews {
  private readonly queue = new KeyedQueue();
  private readonly kept = new LRUCache<string, Review>({ max: REVIEWS_KEPT });

  /** Returns nothing if the game has no coach, or if its rules no longer give the stored score. */
  async find(named: Game, row: ReplayRow): Promise<Review | undefined> {
    const game = toPlayedGame(named, row);
    const { coach } = game;
    if (!coach) return undefined;
    const key = `${row.id} ${row.at}`;
    const review = await this.queue.run(
      key,
      async () =>
        this.kept.get(key) ?? judge(game, coach, row, () => this.queue.run("slices", nextTurn)),
    );
    this.kept.set(key, review);
    return review;
  }
}

async function judge(
  game: Game,
  coach: Coach,
  row: ReplayRow,
  waitForTurn: () => Promise<void>,
): Promise<Review | undefined> {
  await waitForTurn();
  let sliceBegan = performance.now();
  const recording = parseRecording(row.recording);
  const moves: JudgedMove[] = [];
  let [turns, events, last]: [TimedTurn[], number, unknown] = [[], 0, recording.start];
  let result: Result | undefined;
  const playing = replay(game, recording, row.seat);
  let next = playing.next();
  for (; !next.done; next = playing.next()) {
    const turn = next.value;
    turns.push(turn);
    [events, last, result] = [events + 1, turn.after, turn.result];
    const comment = coach.judge(turn, turns);
    if (comment) {
      const ms = sum(turns.map((it) => it.ms));
      const seat = turn.input?.seat ?? game.turns?.seat(turn.before);
      const isOwn = (seat ?? row.seat) === row.seat;
      moves.push({ ...comment, isOwn, ms, events });
      turns = [];
    }
    if (performance.now() - sliceBegan < SLICE_MS) continue;
    await waitForTurn();
    sliceBegan = performance.now();
  }
  if (next.value !== row.score) return undefined;
  const scenes = moves.flatMap(({ isOwn, scene }) => (isOwn ? [scene] : []));
  const summary = coach.summarise(scenes, recording.start, last);
  // Every game is dealt with a score of nothing.
  return { moves, summary, result, lacksStart: game.progress(recording.start).score !== 0 };
}

export interface TimedTurn extends Turn<unknown> {
  ms: number;
  result?: Result;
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
  if (recording.rules !== findRulesVersion(game)) return undefined;
  let state = recording.start;
  let score: number | undefined;
  for (const event of listEvents(recording)) {
    const step = replayEvent(game, state, event);
    if (!step || !("state" in step)) return undefined;
    const input = event.type === "move" ? event : undefined;
    yield { before: state, after: step.state, input, ms: event.ms, result: step.result };
    state = step.state;
    score = step.result?.score;
  }
  const points = game.turns?.points(state) ?? [];
  return points.length > 1 ? points[seat] : (score ?? game.progress(state).score);
}

declare module "../app.ts" {
  interface App {
    reviews: Reviews;
  }
}
