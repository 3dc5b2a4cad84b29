import type { Game } from "../games/game.ts";
import type { Input, Reaction } from "../games/rules.ts";

// A recording is a game's first state and all that has happened to it since. It is part of the
// session, so the one write that stores a move records it too.

/** The longest game of Simon fits. A longer game is recorded afresh, so that its row stays small. */
const MAX_EVENTS_LENGTH = 250_000;
/** Starts the name of an event that is not a move. An encoded action cannot start with it. */
const NOT_A_MOVE = "@";

/** One call of a game's rules that changed its state. */
export type GameEvent =
  | ({ type: "move" } & Input)
  | { type: "expire" | "recover" | "throttled" | "quit" | "suspend"; at: number; elapsed: number };

export interface Recording {
  /** The game's `rulesVersion` when the recording began. */
  rules: number;
  start: unknown;
  /**
   * "action,delay,elapsed,seat,text" for each event, and a space. A string is cheaper to parse and
   * extend on each click than an array of objects.
   */
  events: string;
  /** The time of the last event. Each event holds its delay after the one before. */
  at: number;
}

/** The event behind a step, with what it takes to begin a recording there. */
export interface Recorded {
  event: GameEvent;
  from: unknown;
  rules: number;
}

export const findRulesVersion = (game: Game): number => game.rulesVersion ?? 1;

/** Adds an event, or begins a recording with it. `shownAt` says when the first board appeared. */
export function extend(
  recording: Recording | undefined,
  { event, from, rules }: Recorded,
  shownAt: () => number = () => event.at,
): Recording {
  const before =
    recording?.rules === rules && recording.events.length < MAX_EVENTS_LENGTH
      ? recording
      : {
          rules,
          start: from,
          events: "",
          at: event.elapsed ? event.at - event.elapsed : shownAt(),
        };
  const at = Math.round(event.at);
  const events = `${before.events}${encode(event, at - Math.round(before.at))} `;
  return { rules, start: before.start, events, at };
}

function encode(event: GameEvent, delay: number): string {
  if (event.type !== "move") return `${NOT_A_MOVE}${event.type},${delay},${event.elapsed}`;
  const { action, elapsed, seat, text } = event;
  const move = `${encodeText(action)},${delay},${elapsed}`;
  if (text !== undefined) return `${move},${seat},${encodeText(text)}`;
  return seat === 0 ? move : `${move},${seat}`;
}

/** Going through bytes mends half a surrogate pair, on which the encoder would throw. */
const encodeText = (text: string): string =>
  /^[\w-]*$/.test(text) ? text : encodeURIComponent(Buffer.from(text).toString());

/** Each event, with the milliseconds since the one before it. */
export function listEvents({ events, at: end }: Pick<Recording, "events" | "at">): TimedEvent[] {
  const parts = events
    .split(" ")
    .slice(0, -1)
    .map((part) => part.split(","));
  let at = parts.reduce((time, [, delay]) => time - Number(delay), end);
  return parts.map(([name = "", delay, used, seat = 0, typed]) => {
    const [ms, elapsed] = [Number(delay), Number(used)];
    at += ms;
    if (name.startsWith(NOT_A_MOVE))
      return { type: name.slice(NOT_A_MOVE.length) as "quit", at, elapsed, ms };
    const text = typed === undefined ? undefined : decodeURIComponent(typed);
    const action = decodeURIComponent(name);
    return { type: "move", action, text, seat: Number(seat), at, elapsed, ms };
  });
}

export type TimedEvent = GameEvent & { ms: number };

/** Plays one recorded event again. */
export function replayEvent(
  game: Game,
  state: unknown,
  event: GameEvent,
): Reaction<unknown> | undefined {
  switch (event.type) {
    case "move":
      return game.play(state, event);
    case "quit":
      return game.quit(state);
    case "expire":
      return game.timer?.expire(state);
    case "recover":
      return game.timer?.recover(state);
    case "throttled":
      return game.animation?.onThrottled?.(state);
    case "suspend":
      return game.saves && { state: game.saves.suspend(state, event.elapsed) };
  }
}
