import {
  type Block,
  type Button,
  type ButtonColour,
  button,
  card,
  row,
  text,
} from "../../ui/blocks.ts";
import { plain } from "../../ui/text.ts";
import type { ViewContext } from "../game.ts";
import type { Cue } from "./frames.ts";
import { type Colour, roundsCompleted, type Simon } from "./rules.ts";

export const START = "start";

const DARK = 0x4e5058;
const LIT = "💡";
const UNLIT = "⚫";
const MAX_TICKS = 5;

// Each pad has its own shape, for players who cannot tell the colours apart. No button is yellow.
const PADS: Record<Colour, { name: string; shape: string; accent: number; lit: ButtonColour }> = {
  green: { name: "Green", shape: "🟢", accent: 0x23a55a, lit: "green" },
  red: { name: "Red", shape: "🔺", accent: 0xf23f43, lit: "red" },
  yellow: { name: "Yellow", shape: "⭐", accent: 0xf0b232, lit: "grey" },
  blue: { name: "Blue", shape: "🟦", accent: 0x5865f2, lit: "blue" },
};

const NOTES = {
  "missed-tap": "A tap was missed. Press the colour before that one.",
  throttled: "Discord is slow here, so the colours now come on one line.",
  restarted: "The game was interrupted, so here is the sequence again.",
} as const;

const named = (colour: Colour): string => `${PADS[colour].shape} ${PADS[colour].name}`;
/** A line that wraps must not part a shape from its name. */
const unbroken = (colour: Colour): string => named(colour).replace(" ", "\u00a0");

export function view(game: Simon, context: ViewContext<Cue>): Block[] {
  const player = plain(context.players[0]?.name ?? "");
  if (game.end) return [card(DARK, text(`-# Simon · ${player}`, ...ending(game)))];

  const { cue, move, silence } = context;
  const lit = typeof cue === "number" ? game.sequence[cue] : undefined;
  // The other pads go dark, or a lit Yellow, which has no button colour, would hardly stand out.
  const dimmed = cue !== undefined && game.style !== "strip";
  const unlit = (colour: Colour): string => (dimmed ? UNLIT : PADS[colour].shape);
  const pad = (colour: Colour): Button =>
    button(move(colour), {
      label: PADS[colour].name,
      emoji: colour === lit ? LIT : unlit(colour),
      colour: colour === lit ? PADS[colour].lit : "grey",
    });
  const started = game.sequence.length > 0;
  const start = { label: "Start New Game", colour: started ? "grey" : "blue" } as const;
  return [
    card(
      lit ? PADS[lit].accent : DARK,
      // Three lines in every frame, so that the pads never move under a finger.
      text(`-# Simon · ${player}`, `## ${headline(game, cue)}`, detail(game, cue)),
      row(pad("green"), pad("red")),
      row(button(move(START), { ...start, disabled: started })),
      row(pad("yellow"), pad("blue")),
      ...(silence ? [text(`-# ${silence}`)] : []),
    ),
  ];
}

function headline({ sequence }: Simon, cue: Cue | undefined): string {
  const lit = typeof cue === "number" ? sequence[cue] : undefined;
  if (lit) return `${named(lit)} · ${Number(cue) + 1} of ${sequence.length}`;
  if (cue === "dark") return "…";
  if (cue !== undefined) return "Watch…";
  return sequence.length === 0 ? "Ready?" : "Your turn";
}

function detail({ sequence, position, note }: Simon, cue: Cue | undefined): string {
  const round = sequence.length;
  if (round === 0) return "Watch, then repeat the colours.";
  if (cue === "strip") return sequence.map(unbroken).join(", ");
  if (cue === "watch" && note) return NOTES[note];
  if (cue === "watch" && round > 1) return `✅ Right! Now round ${round}.`;
  if (cue !== undefined) return `Round ${round}`;
  if (note === "missed-tap") return NOTES[note];
  // A long row of ticks would wrap, so it starts over.
  const ticks = "✅".repeat(position === 0 ? 0 : ((position - 1) % MAX_TICKS) + 1);
  return `${ticks} ${position} of ${round}`.trim();
}

function ending(game: Simon): (string | undefined)[] {
  const reached = `You made it to round ${roundsCompleted(game)} of the game.`;
  if (game.end === "won") return ["## You beat Simon!", reached];
  if (game.end === "quit") return ["## Game over", reached];
  const due = game.sequence[game.position];
  return [
    "## Game over",
    `Sorry, wrong colour. ${reached}`,
    game.end === "timeout" ? "⏰ Time ran out." : undefined,
    due && `The colour due was ${named(due)}.`,
  ];
}
