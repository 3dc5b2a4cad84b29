import { expect, test } from "vitest";
import { findNotes } from "../../playground/voice/index.ts";

/** Frames of a pure sine, made without the bot's synthesiser. 0 Hz is silence. */
function sine(hertz: number, ms: number): Int16Array[] {
  return Array.from({ length: ms / 20 }, (_, frame) =>
    Int16Array.from({ length: 1920 }, (_, index) => {
      const seconds = (frame * 960 + Math.floor(index / 2)) / 48_000;
      return 10_000 * Math.sin(2 * Math.PI * hertz * seconds);
    }),
  );
}

function arriving(...frames: Int16Array[]): { pcm: Int16Array; at: number }[] {
  return frames.map((pcm, index) => ({ pcm, at: 5000 + index * 20 }));
}

test("measures the start, length and pitch of known sounds", () => {
  const notes = findNotes(
    arriving(...sine(0, 100), ...sine(440, 300), ...sine(0, 20), ...sine(50, 1000)),
  );
  const rounded = notes.map(({ at, ms, hertz }) => [at, ms, hertz].map(Math.round));
  expect(rounded).toEqual([
    [5100, 300, 440],
    [5420, 1000, 50],
  ]);
});

test("finds no note in silence", () => {
  expect(findNotes(arriving(...sine(0, 200)))).toEqual([]);
  expect(findNotes([])).toEqual([]);
});
