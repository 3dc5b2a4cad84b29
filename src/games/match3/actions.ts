import { QUIT } from "../rules.ts";
import type { Cell } from "./grid.ts";

/** What the buttons send, besides gems and the arrows, which send their direction. */
export const ACTIONS = {
  type: "type",
  hint: "hint",
  pause: "pause",
  resume: "resume",
  save: "save",
  undo: "undo",
  restart: "restart",
  exit: QUIT,
  askExit: "ask-exit",
  askStart: "ask-start",
} as const;

export const gemAction = (cell: Cell): string => `gem${cell}`;

export function readGemAction(action: string): Cell | undefined {
  const digits = /^gem(\d\d?)$/.exec(action)?.[1];
  return digits === undefined ? undefined : Number(digits);
}
