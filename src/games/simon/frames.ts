import type { Frame, Tone } from "../rules.ts";
import type { Colour, Simon } from "./rules.ts";

export const LIGHT_MS = 500;
/** Time to look up from the last press, and for its note to end. */
const WATCH_MS = 1000;

/** The pitches of the original toy. */
export const NOTES: Readonly<Record<Colour, Tone>> = {
  green: { hertz: 415, ms: LIGHT_MS },
  red: { hertz: 310, ms: LIGHT_MS },
  yellow: { hertz: 252, ms: LIGHT_MS },
  blue: { hertz: 209, ms: LIGHT_MS },
};

export const BUZZ: Tone = { hertz: 42, ms: 1500 };

/** A number is the index of the colour that is lit. */
export type Cue = "watch" | "dark" | "strip" | number;

export function playback(game: Simon, watchMs = WATCH_MS): Frame<Cue>[] {
  const frames = game.style === "strip" ? [strip(game)] : lights(game);
  return [{ cue: "watch", ms: watchMs }, ...frames];
}

/** Discord allows about one edit every 500 ms, so only a repeated colour gets a dark frame. */
function lights({ sequence, unshown = 0 }: Simon): Frame<Cue>[] {
  return sequence.slice(unshown).flatMap((colour, index, shown): Frame<Cue>[] => {
    const light = { cue: unshown + index, ms: LIGHT_MS, tones: [NOTES[colour]] };
    return colour === shown[index - 1] ? [{ cue: "dark", ms: LIGHT_MS }, light] : [light];
  });
}

function strip(game: Simon): Frame<Cue> {
  const tones = listNotes(game);
  return { cue: "strip", ms: LIGHT_MS * tones.length, tones };
}

/** The notes of the colours that this round shows. */
export function listNotes({ sequence, unshown }: Simon): Tone[] {
  return sequence.slice(unshown).map((colour) => NOTES[colour]);
}
