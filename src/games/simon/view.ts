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
import type { Translator } from "../../ui/translator.ts";
import type { ViewContext } from "../game.ts";
import type { Cue } from "./frames.ts";
import { type Colour, roundsCompleted, type Simon } from "./rules.ts";

export const START = "start";

const DARK = 0x4e5058;
const LIT = "💡";
const UNLIT = "⚫";
const MAX_TICKS = 5;

// Each pad has its own shape, for players who cannot tell the colours apart. No button is yellow.
const PADS: Record<Colour, { shape: string; accent: number; lit: ButtonColour }> = {
  green: { shape: "🟢", accent: 0x23a55a, lit: "green" },
  red: { shape: "🔺", accent: 0xf23f43, lit: "red" },
  yellow: { shape: "⭐", accent: 0xf0b232, lit: "grey" },
  blue: { shape: "🟦", accent: 0x5865f2, lit: "blue" },
};

const named = (t: Translator, colour: Colour): string =>
  `${PADS[colour].shape} ${t(`simon.colour.${colour}`)}`;

export function view(game: Simon, context: ViewContext<Cue>): Block[] {
  const { t, cue, move, soundNote, players } = context;
  const byline = `-# ${t("simon.title")} · ${plain(players[0]?.name ?? "")}`;
  if (game.end) return [card(DARK, text(byline, ...ending(t, game)))];

  const lit = typeof cue === "number" ? game.sequence[cue] : undefined;
  // The other pads go dark, or a lit Yellow, which has no button colour, would hardly stand out.
  const dimmed = cue !== undefined && game.style !== "strip";
  const unlit = (colour: Colour): string => (dimmed ? UNLIT : PADS[colour].shape);
  const pad = (colour: Colour): Button =>
    button(move(colour), {
      label: t(`simon.colour.${colour}`),
      emoji: colour === lit ? LIT : unlit(colour),
      colour: colour === lit ? PADS[colour].lit : "grey",
    });
  const started = game.sequence.length > 0;
  const start = { label: t("simon.start"), colour: started ? "grey" : "blue" } as const;
  return [
    card(
      lit ? PADS[lit].accent : DARK,
      // Three lines in every frame, so that the pads never move under a finger.
      text(byline, `## ${headline(t, game, cue)}`, detail(t, game, cue)),
      row(pad("green"), pad("red")),
      row(button(move(START), { ...start, disabled: started })),
      row(pad("yellow"), pad("blue")),
      ...(soundNote ? [text(`-# ${t(soundNote)}`)] : []),
    ),
  ];
}

function headline(t: Translator, { sequence }: Simon, cue: Cue | undefined): string {
  const lit = typeof cue === "number" ? sequence[cue] : undefined;
  if (lit) {
    const place = t("simon.position", { position: Number(cue) + 1, total: sequence.length });
    return `${named(t, lit)} · ${place}`;
  }
  if (cue === "dark") return "…";
  if (cue !== undefined) return t("simon.watch");
  return t(sequence.length === 0 ? "simon.ready" : "simon.yourTurn");
}

function detail(t: Translator, { sequence, position, note }: Simon, cue: Cue | undefined): string {
  const round = sequence.length;
  if (round === 0) return t("simon.howTo");
  // The space does not break, so that a wrapped line keeps each shape beside its name.
  if (cue === "strip") return t.list(sequence.map((it) => named(t, it).replace(" ", "\u00a0")));
  if (cue === "watch" && note) return t(`simon.note.${note}`);
  if (cue === "watch" && round > 1) return t("simon.right", { round });
  if (cue !== undefined) return t("simon.round", { round });
  if (note === "missed-tap") return t("simon.note.missed-tap");
  // A long row of ticks would wrap, so it starts over.
  const ticks = "✅".repeat(position === 0 ? 0 : ((position - 1) % MAX_TICKS) + 1);
  return `${ticks} ${t("simon.position", { position, total: round })}`.trim();
}

function ending(t: Translator, game: Simon): (string | undefined)[] {
  const round = roundsCompleted(game);
  if (game.end === "won") return [`## ${t("simon.won")}`, t("simon.reached", { round })];
  if (game.end === "quit") return [`## ${t("simon.gameOver")}`, t("simon.reached", { round })];
  const due = game.sequence[game.position];
  return [
    `## ${t(game.end === "timeout" ? "simon.timeRanOut" : "simon.gameOver")}`,
    t("simon.wrong", { round }),
    due && t("simon.due", { colour: named(t, due) }),
  ];
}
