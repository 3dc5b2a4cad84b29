import { msg } from "../../ui/translator.ts";
import type { Setup } from "../game.ts";
import { dice } from "../random.ts";
import type { Ending, Input, Reaction, Step } from "../rules.ts";
import { ACTIONS, readGemAction } from "./actions.ts";
import { dealBoard } from "./deal.ts";
import { DEFAULT_KINDS, MAX_KINDS, MIN_KINDS, pack } from "./gems.ts";
import { isDirection, TIMED_GRID } from "./grid.ts";
import { picture } from "./look.ts";
import { clickGem, makeSwap, showHint, slideWindow } from "./moves.ts";
import { GAME_MS, isOver, STRETCH_MS, type State } from "./state.ts";
import { moveQuestion } from "./text.ts";
import { type Command, readTyped } from "./typed.ts";
import { MIDDLE_WINDOW, shows } from "./window.ts";

export function deal({ random, options, slot, skipTitleScreen }: Setup): Step<State, never> {
  const solo = slot === "solo";
  const kinds = slot === "daily" ? DEFAULT_KINDS : readKinds(options.kinds);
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
  return { ...state, timeLeft, notice: undefined };
}

function click(state: State, action: string): Reaction<State, never> {
  if (isDirection(action)) return move(state, () => slideWindow(state, action));
  const cell = readGemAction(action);
  if (cell === undefined || !shows(state.window, cell))
    return { refuse: msg("match3.refusal.unknown") };
  return move(state, () => clickGem(state, cell));
}

function type(state: State, text: string): Reaction<State, never> {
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
      picture: picture(state.pace),
    },
  };
}
