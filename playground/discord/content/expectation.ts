import type { Frame } from "./frame.ts";

/** Part of the text, a pattern for it, or any test of the frame. */
export type Expectation = string | RegExp | ((frame: Frame) => boolean);

export function satisfies(frame: Frame, expected: Expectation): boolean {
  if (typeof expected === "function") return expected(frame);
  if (typeof expected === "string") return frame.text.includes(expected);
  return frame.text.search(expected) >= 0;
}
