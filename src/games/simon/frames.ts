import type { Frame, Tone } from "../rules.ts";
import type { Colour, Simon, Style } from "./rules.ts";

export const LIGHT_MS = 500;
export const PRESS_MS = 5000;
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

/** What playback needs of a game. Without a style, it uses the lights. */
type Tune = Pick<Simon, "sequence" | "unshown"> & { style?: Style };

export function playback(game: Tune, watchMs = WATCH_MS): Frame<Cue>[] {
  const frames = game.style === "strip" ? [strip(game)] : lights(game);
  return [{ cue: "watch", ms: watchMs }, ...frames];
}

/** Discord allows about one edit every 500 ms, so only a repeated colour gets a dark frame. */
function lights({ sequence, unshown = 0 }: Tune): Frame<Cue>[] {
  return sequence.slice(unshown).flatMap((colour, index, shown): Frame<Cue>[] => {
    const light = { cue: unshown + index, ms: LIGHT_MS, tones: [NOTES[colour]] };
    return colour === shown[index - 1] ? [{ cue: "dark", ms: LIGHT_MS }, light] : [light];
  });
}

function strip(game: Tune): Frame<Cue> {
  const tones = listNotes(game);
  return { cue: "strip", ms: LIGHT_MS * tones.length, tones };
}

/** The notes of the colours that this round shows. */
export function listNotes({ sequence, unshown }: Tune): Tone[] {
  return sequence.slice(unshown).map((colour) => NOTES[colour]);
}
