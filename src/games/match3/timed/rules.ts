import type { Question } from "../../../ui/reply.ts";
import { msg, type Text } from "../../../ui/translator.ts";
import type { Setup } from "../../game.ts";
import { dice } from "../../random.ts";
import type { Ending, Input, Reaction, Step } from "../../rules.ts";
import { dealBoard } from "../cascade.ts";
import {
  type Cell,
  DEFAULT_KINDS,
  type Direction,
  TIMED_GRID as GRID,
  isDirection,
  MAX_KINDS,
  MIN_KINDS,
  pack,
  type Swap,
  TIMED_GRID,
} from "../grid.ts";
import {
  ACTIONS,
  findHint,
  type Position,
  pickGem,
  readGemAction,
  swapByTap,
  swapGems,
  takeHint,
} from "../position.ts";
import { type Command, MAX_TYPED_LENGTH, readTyped } from "../typed.ts";

export const GAME_MS = 180_000;
/** The result's picture has one emoji for each stretch of the game. */
export const STRETCH_MS = 30_000;
const GOOD_STRETCH_POINTS = 150;

/** The timed game. Saves hold this as JSON: add only optional fields. */
export interface State extends Position {
  phase: "running" | "paused" | "timeUp" | "exited";
  /** Players may pause, save and load. Not so in a daily, a duel or a party. */
  solo: boolean;
  /** Milliseconds on the clock at the last step. */
  timeLeft: number;
  /** Points made in each stretch of the game. */
  pace: readonly number[];
  /** It always shows the picked gem. */
  window: Window;
  /** The paused screen is asking whether to end the game, for this purpose. */
  asking?: "exit" | "start";
  /** What was typed and refused. The board says why until the next click. */
  mistyped?: string;
}

export const isOver = (state: State): boolean =>
  state.phase === "timeUp" || state.phase === "exited";

export function deal({ random, options, slot, skipTitleScreen }: Setup): Step<State, never> {
  const solo = slot === "solo";
  const kinds = readKinds(options.kinds);
  const source = dice(random);
  const board = pack(dealBoard(TIMED_GRID, kinds, source));
  return (skipTitleScreen ? run : pause)({
    phase: "running",
    solo,
    kinds,
    board,
    random: source.state(),
    score: 0,
    timeLeft: GAME_MS,
    moves: 0,
    hintsCountCascades: true,
    pace: new Array<number>(GAME_MS / STRETCH_MS).fill(0),
    window: MIDDLE_WINDOW,
  });
}

/** Discord holds the option to its range, so anything else is simply not a choice. */
export function readKinds(option: string | undefined): number {
  const kinds = Number(option);
  const allowed = Number.isInteger(kinds) && kinds >= MIN_KINDS && kinds <= MAX_KINDS;
  return allowed ? kinds : DEFAULT_KINDS;
}

export function play(before: State, input: Input): Reaction<State, never> {
  if (isOver(before)) return { refuse: msg("match3.refusal.over") };
  const { asking: _, ...state } = charged(before, input.elapsed);
  switch (input.action) {
    case ACTIONS.type:
      return input.text === undefined ? { ask: moveQuestion(state) } : type(state, input.text);
    case ACTIONS.hint:
      return obey(state, "hint");
    case ACTIONS.pause:
      return obey(state, "pause");
    case ACTIONS.save:
      return obey(state, "save");
    case ACTIONS.exit:
      return obey(state, "exit");
    case ACTIONS.askExit:
    case ACTIONS.askStart: {
      const asking = input.action === ACTIONS.askExit ? "exit" : "start";
      return state.solo ? pause({ ...state, asking }) : soloOnly("pause");
    }
    case ACTIONS.resume:
      return run(state);
    default:
      return click(state, input.action);
  }
}

export const expire = (state: State): Ending<State> => end({ ...state, timeLeft: 0 }, "timeUp");
export const quit = (state: State): Ending<State> => end(state, "exited");

export function suspend(state: State, elapsedMs: number): State {
  return { ...charged(state, elapsedMs), phase: "paused", asking: undefined };
}

function charged(state: State, elapsed: number): State {
  if (state.phase !== "running") return state;
  const timeLeft = Math.max(0, state.timeLeft - Math.max(0, Math.round(elapsed)));
  return { ...state, timeLeft, notice: undefined, mistyped: undefined };
}

function click(state: State, action: string): Reaction<State, never> {
  if (isDirection(action)) return move(state, () => slideWindow(state, action));
  const cell = readGemAction(action);
  if (cell === undefined || !shows(state.window, cell))
    return { refuse: msg("match3.refusal.unknown") };
  return move(state, () => clickGem(state, cell));
}

/** A refusal is a message of its own, which would scroll the board away while its clock runs. */
function type(state: State, text: string): Reaction<State, never> {
  const reaction = obeyTyped(state, text);
  const isShownOnBoard = "refuse" in reaction && state.phase === "running";
  return isShownOnBoard ? run({ ...state, mistyped: text }) : reaction;
}

export function explainMistyped(state: State): Text | undefined {
  const reaction = state.mistyped === undefined ? undefined : obeyTyped(state, state.mistyped);
  return reaction && "refuse" in reaction ? reaction.refuse : undefined;
}

function obeyTyped(state: State, text: string): Reaction<State, never> {
  const typed = readTyped(TIMED_GRID, text);
  if ("refuse" in typed) return typed;
  if ("command" in typed) return obey(state, typed.command);
  return move(state, () => makeSwap(state, typed.swap));
}

function obey(state: State, command: Command): Reaction<State, never> {
  switch (command) {
    case "hint":
      return move(state, () => showHint(state));
    case "pause":
      return state.solo ? pause(state) : soloOnly(command);
    case "save":
      return state.solo ? save(state) : soloOnly(command);
    case "load":
      return state.solo ? { refuse: msg("match3.refusal.howToLoad") } : soloOnly(command);
    case "start":
      if (state.phase === "paused") return run(state);
      return {
        refuse: state.solo ? msg("match3.refusal.howToStart") : msg("match3.refusal.running"),
      };
    case "exit":
      return state.timeLeft === 0 ? expire(state) : quit(state);
  }
}

function soloOnly(command: Command): Reaction<State, never> {
  return { refuse: msg("match3.refusal.soloOnly", { command }) };
}

function move(state: State, change: () => State): Reaction<State, never> {
  return state.phase === "paused" ? { refuse: msg("match3.refusal.paused") } : run(change());
}

function run(state: State): Step<State, never> {
  if (state.timeLeft === 0) return expire(state);
  return { state: { ...state, phase: "running" }, timeoutMs: state.timeLeft };
}

export function pause(state: State): Step<State, never> {
  return state.timeLeft === 0 ? expire(state) : { state: { ...state, phase: "paused" } };
}

function save(state: State): Step<State, never> {
  const step = pause(state);
  return step.result ? step : { ...step, save: true };
}

function end(state: State, phase: "timeUp" | "exited"): Ending<State> {
  return {
    state: { ...state, phase },
    result: {
      // There is no way to lose: playing until the time is up completes the game.
      outcome: phase === "timeUp" ? "won" : "quit",
      variant: String(state.kinds),
      score: state.score,
      ranked: true,
      picture: drawPicture(state),
    },
  };
}

function makeSwap(state: State, swap: Swap): State {
  const next = swapGems(TIMED_GRID, state, swap);
  return { ...next, pace: paceWith(state, next.score - state.score) };
}

function paceWith({ pace, timeLeft }: State, points: number): number[] {
  const now = Math.min(Math.floor((GAME_MS - timeLeft) / STRETCH_MS), pace.length - 1);
  return pace.map((made, stretch) => (stretch === now ? made + points : made));
}

function clickGem(state: State, cell: Cell): State {
  const swap = swapByTap(TIMED_GRID, state, cell);
  return swap ? makeSwap(state, swap) : pickGem(state, cell);
}

function slideWindow(state: State, direction: Direction): State {
  const window = slid(state.window, direction);
  const inSight = state.picked !== undefined && shows(window, state.picked);
  return { ...state, window, picked: inSight ? state.picked : undefined };
}

function showHint(state: State): State {
  const hinted = takeHint(TIMED_GRID, state);
  return { ...hinted, window: windowOver(findHint(TIMED_GRID, hinted).swap, state.window) };
}

function moveQuestion({ phase, solo, hint }: State): Question {
  const field = { title: msg("match3.title"), maxLength: MAX_TYPED_LENGTH };
  if (phase === "paused") {
    return {
      ...field,
      label: msg("match3.form.paused"),
      description: msg(solo ? "match3.form.pausedSolo" : "match3.form.pausedShared"),
      placeholder: msg("match3.form.pausedExample"),
    };
  }
  return {
    ...field,
    label: msg("match3.form.move"),
    description: msg(solo ? "match3.form.moveSolo" : "match3.form.moveShared"),
    // The form covers the board on a phone, so it repeats a hint that was paid for.
    placeholder: hint
      ? msg("match3.form.hint", { swap: TIMED_GRID.swapName(hint.swap) })
      : msg("match3.form.moveExample"),
  };
}

/** A square for each stretch that was played, by how well it went. It shows nothing of the board. */
export function drawPicture({ pace, timeLeft }: State): string {
  const played = Math.max(1, Math.ceil((GAME_MS - timeLeft) / STRETCH_MS));
  const toSquare = (points: number): string => {
    if (points === 0) return "🟥";
    return points >= GOOD_STRETCH_POINTS ? "🟩" : "🟨";
  };
  return pace
    .filter((points, stretch) => points > 0 || stretch < played)
    .map(toSquare)
    .join("");
}

const WINDOW_SIZE = 4;
/** One less than the size, so that windows overlap and each pair of neighbours lies in one. */
const WINDOW_STEP = WINDOW_SIZE - 1;
const LAST_START = GRID.width - WINDOW_SIZE;

/** The part of the board that the buttons mirror, known by its top left cell. */
export type Window = Cell;

export const MIDDLE_WINDOW: Window = GRID.cellAt(WINDOW_STEP, WINDOW_STEP);

const OFFSETS = Array.from({ length: WINDOW_SIZE }, (_, offset) => offset);
const spans = (start: number, index: number): boolean =>
  index >= start && index < start + WINDOW_SIZE;

export const showsRow = (window: Window, row: number): boolean => spans(GRID.toRow(window), row);
export const showsColumn = (window: Window, column: number): boolean =>
  spans(GRID.toColumn(window), column);
export const shows = (window: Window, cell: Cell): boolean =>
  showsRow(window, GRID.toRow(cell)) && showsColumn(window, GRID.toColumn(cell));

export const lastCell = (window: Window): Cell => window + GRID.cellAt(WINDOW_STEP, WINDOW_STEP);

export const windowRows = (window: Window): Cell[][] =>
  OFFSETS.map((row) => OFFSETS.map((column) => window + GRID.cellAt(row, column)));

const onwards = (start: number): number => (start === LAST_START ? 0 : start + WINDOW_STEP);
const back = (start: number): number => (start === 0 ? LAST_START : start - WINDOW_STEP);

/** The next position that way. It wraps around, so any position is at most two taps away. */
export function slid(window: Window, direction: Direction): Window {
  const [row, column] = [GRID.toRow(window), GRID.toColumn(window)];
  const step = direction === "right" || direction === "down" ? onwards : back;
  const isSideways = direction === "left" || direction === "right";
  return isSideways ? GRID.cellAt(row, step(column)) : GRID.cellAt(step(row), column);
}

/** A position that shows both gems: the present one if it does. */
export function windowOver(swap: Swap, present: Window): Window {
  if (swap.every((cell) => shows(present, cell))) return present;
  const first = Math.min(...swap);
  const start = (index: number): number => Math.min(index - (index % WINDOW_STEP), LAST_START);
  return GRID.cellAt(start(GRID.toRow(first)), start(GRID.toColumn(first)));
}
