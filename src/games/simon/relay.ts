import { msg } from "../../ui/translator.ts";
import type { RelayGame } from "../game.ts";
import type { Ending, Step, Tone } from "../rules.ts";
import { relayCoach } from "./coach.ts";
import { BUZZ, type Cue, listNotes, NOTES, PRESS_MS, playback } from "./frames.ts";
import { isWon, type Relay, removeSeat, takeOut, takePress } from "./relay-rules.ts";
import { relayView } from "./relay-view.ts";
import { isColour } from "./rules.ts";

const RELAY_VARIANT = "relay";
/** A player needs time to notice that their turn has come. */
const FIRST_PRESS_MS = 10_000;

export const simonRelay: RelayGame<Relay, Cue> = {
  title: msg("relay.title"),
  ranking: {
    best: "highest",
    variants: [{ id: RELAY_VARIANT, label: msg("relay.title") }],
    unit: "coach.simon.skill",
    score: "simon.level.score",
  },

  deal: ({ seats: size }) =>
    toStep({
      sequence: [],
      position: 0,
      seat: 0,
      seats: Array.from({ length: size }, () => ({ longest: 0 })),
      size,
    }),

  play(relay, { action }) {
    if (!isColour(action)) return { refuse: msg("simon.alreadyOn") };
    const next = takePress(relay, action);
    return toStep(next, next.last === action ? NOTES[action] : BUZZ);
  },

  quit: finish,
  progress: ({ sequence }) => ({ score: sequence.length, variant: RELAY_VARIANT, started: true }),
  view: relayView,
  coach: relayCoach,

  turns: {
    best: "highest",
    seat: ({ seat }) => seat,
    points: ({ seats }) => seats.map(({ longest }) => longest),
    reveal: (relay) => finish(relay).state,
    elimination: {
      findWinner: (relay) => (isWon(relay) && relay.sequence.length > 0 ? relay.seat : undefined),
      remove: (relay, seat) => toStep(removeSeat(relay, seat)),
    },
  },

  timer: {
    expire: (relay) => toStep(takeOut(relay, "timeout"), BUZZ),
    recover(relay) {
      const state: Relay = { ...relay, position: 0, last: "restarted" };
      const frames = relay.sequence.length > 0 ? playback(relay) : undefined;
      return { ...toStep(state), frames };
    },
  },
  // It has no `onThrottled`, because the tune must never be written out. Playback waits instead.
  animation: { stableIds: true },
};

function toStep(relay: Relay, tone?: Tone): Step<Relay, Cue> {
  const tones = tone ? [tone] : [];
  if (isWon(relay)) return { ...finish(relay), tune: [...tones, ...listNotes(relay)] };
  if (relay.position > 0) return { state: relay, tone, timeoutMs: PRESS_MS };
  // A tune brings the bot into voice, so each turn looks afresh for a player who is there.
  return { state: relay, tune: tones, timeoutMs: FIRST_PRESS_MS };
}

function finish(relay: Relay): Ending<Relay> {
  const [outcome, score] = [isWon(relay) ? "won" : "quit", relay.sequence.length] as const;
  return {
    state: { ...relay, isOver: true },
    result: { outcome, variant: RELAY_VARIANT, score, ranked: false, picture: "" },
  };
}
