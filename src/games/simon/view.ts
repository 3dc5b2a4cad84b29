import type { Art, Piece } from "../../ui/art.ts";
import { UNICODE_ART } from "../../ui/art.ts";
import type { Block, Button, ButtonColour, Row } from "../../ui/blocks.ts";
import { button, card, row, text } from "../../ui/blocks.ts";
import { ICONS } from "../../ui/icons.ts";
import { plain } from "../../ui/text.ts";
import type { Translator } from "../../ui/translator.ts";
import type { ViewContext } from "../game.ts";
import { drawStars } from "../level.ts";
import { PADS, SIGNS } from "./art.ts";
import type { Cue } from "./frames.ts";
import { listMarks, type SimonLevel, simonLevels } from "./levels.ts";
import type { Colour, Simon } from "./rules.ts";
import {
  COLOURS,
  coloursRepeated,
  countStars,
  currentRound,
  listDue,
  roundsCompleted,
} from "./rules.ts";

export const START = "start";

const DARK = 0x4e5058;
/** So many large emoji fit on one line of a phone, beside one more. */
const LAMPS = 5;
/** Discord refuses a button with no label, and takes this one, which shows nothing. */
const NO_LABEL = "\u200b";

// No button is yellow.
const GLOW: Record<Colour, { accent: number; button: ButtonColour }> = {
  green: { accent: 0x35cf6e, button: "green" },
  red: { accent: 0xff4757, button: "red" },
  yellow: { accent: 0xffd23e, button: "grey" },
  blue: { accent: 0x3d96ff, button: "blue" },
};

export function view(game: Simon, given: ViewContext<Cue>): Block[] {
  // The strip is the style for screen readers, so it is always plain.
  const context = game.style === "strip" ? { ...given, art: UNICODE_ART } : given;
  const { t, art, cue, soundNote, players } = context;
  const byline = `-# ${t("simon.title")} · ${plain(players[0]?.name ?? "")}`;
  if (game.end) return [card(DARK, text(byline, ...ending(game, context)))];

  const lit = litColour(game, cue);
  const notes = [
    (game.note === "throttled" || game.note === "restarted") && t(`simon.note.${game.note}`),
    // The tip holds the place of a note about sound, which would otherwise move the pads.
    `-# ${t(soundNote ?? "simon.tip")}`,
  ];
  return [
    card(
      lit ? GLOW[lit].accent : DARK,
      // As many lines in every frame, so that the pads never move under a finger.
      text(
        byline,
        ...(game.level ? describeLevel(game.level, context) : []),
        `## ${headline(game, context)}`,
        art.isDrawn && lamps(game, context),
        detail(game, context),
      ),
      ...pads(game, context),
      text(...notes),
    ),
  ];
}

function describeLevel(level: SimonLevel, { t, art }: ViewContext<Cue>): string[] {
  const star = art.inText(ICONS.starFull);
  const [one, two, three] = listMarks(level).map(
    (mark, index) => `${star.repeat(index + 1)} ${mark}`,
  );
  return [`**${t(simonLevels.describeRule(level))}**`, `-# ${one} · ${two} · ${three}`];
}

const litColour = ({ sequence }: Simon, cue: Cue | undefined): Colour | undefined =>
  typeof cue === "number" ? sequence[cue] : undefined;

const named = (t: Translator, art: Art, colour: Colour): string =>
  `${art.inText(PADS[colour].resting)} ${t(`simon.colour.${colour}`)}`;

function pads(game: Simon, { t, art, cue, move }: ViewContext<Cue>): Row[] {
  const lit = litColour(game, cue);
  // The other pads go dark, or a lit Yellow, which has no button colour, would hardly stand out.
  const unlit = cue === undefined || game.style === "strip" ? "resting" : "dim";
  const pad = (colour: Colour): Button =>
    button(move(colour), {
      ...art.onButton(PADS[colour][colour === lit ? "lit" : unlit]),
      // Words would make the pads unequal.
      ...(art.isDrawn ? {} : { label: t(`simon.colour.${colour}`) }),
      colour: colour === lit ? GLOW[colour].button : "grey",
    });
  // A gap puts the pads at the corners of the centre button.
  const side = (left: Colour, right: Colour): Row => {
    const gap = button(move(`${left}-${right}`), { label: NO_LABEL, disabled: true });
    return row(pad(left), ...(art.isDrawn ? [gap] : []), pad(right));
  };
  const started = game.sequence.length > 0;
  const centre = button(move(START), {
    ...(art.isDrawn ? art.onButton(started ? SIGNS.playing : SIGNS.start) : {}),
    label: t("simon.start"),
    colour: started ? "grey" : "blue",
    disabled: started,
  });
  const [first, second, third, fourth] = (game.pads ?? COLOURS) as typeof COLOURS;
  return [side(first, second), row(centre), side(third, fourth)];
}

function headline(game: Simon, { t, art, cue }: ViewContext<Cue>): string {
  const { sequence, note } = game;
  const lit = litColour(game, cue);
  if (lit) {
    const place = t("simon.position", { position: Number(cue) + 1, total: sequence.length });
    return `${art.isDrawn ? t(`simon.colour.${lit}`) : named(t, art, lit)} · ${place}`;
  }
  if (cue === "dark") return "…";
  if (cue !== undefined) return t("simon.watch");
  if (note === "missed-tap") return t("simon.missedTap");
  return t(sequence.length === 0 ? "simon.ready" : "simon.yourTurn");
}

/** One line of large art: the lit colour several times over, or the player's ticks. */
function lamps(game: Simon, { art, cue }: ViewContext<Cue>): string {
  const line = (pieces: Piece[]): string => `# ${pieces.map(art.inText).join(" ")}`;
  const lit = litColour(game, cue);
  if (lit) return line(Array(LAMPS).fill(PADS[lit].resting));
  if (cue !== undefined) return line([SIGNS.watch]);
  if (game.sequence.length === 0) return line(COLOURS.map((colour) => PADS[colour].resting));
  const done = ticksOf(game);
  const left = Math.min(LAMPS - done, game.sequence.length - game.position);
  return line([SIGNS.turn, ...Array(done).fill(ICONS.done), ...Array(left).fill(ICONS.toPlay)]);
}

/** A long row of ticks would wrap, so it starts over. */
const ticksOf = ({ position }: Simon): number =>
  position === 0 ? 0 : ((position - 1) % LAMPS) + 1;

function detail(game: Simon, { t, art, cue }: ViewContext<Cue>): string {
  const { sequence, position, note } = game;
  const round = currentRound(game);
  if (round === 0) return t("simon.howTo");
  // The space does not break, so that a wrapped line keeps each shape beside its name.
  if (cue === "strip")
    return t.list(
      sequence.slice(game.unshown).map((it) => named(t, art, it).replace(" ", "\u00a0")),
    );
  if (cue === "watch" && round > 1 && !note)
    return `${art.inText(ICONS.done)} ${t("simon.right", { round })}`;
  if (cue !== undefined) return t("simon.round", { round });
  if (note === "missed-tap") return t("simon.goBack");
  const ticks = art.isDrawn ? "" : art.inText(ICONS.done).repeat(ticksOf(game));
  return `${ticks} ${t("simon.position", { position, total: sequence.length })}`.trim();
}

function ending(game: Simon, context: ViewContext<Cue>): (string | undefined)[] {
  if (game.level) return levelEnding(game, game.level, context);
  const { t, art } = context;
  const round = roundsCompleted(game);
  if (game.end === "won") return [`## ${t("simon.won")}`, t("simon.reached", { round })];
  if (game.end === "quit") return [`## ${t("simon.gameOver")}`, t("simon.reached", { round })];
  const due = game.sequence[game.position];
  return [
    `## ${t(game.end === "timeout" ? "simon.timeRanOut" : "simon.gameOver")}`,
    t("simon.wrong", { round }),
    due && t("simon.due", { colour: named(t, art, due) }),
  ];
}

function levelEnding(game: Simon, level: SimonLevel, { t, art }: ViewContext<Cue>): string[] {
  const stars = countStars(game);
  const due =
    game.end === "wrong" || game.end === "timeout" ? listDue(game)[game.position] : undefined;
  const next = listMarks(level)[stars];
  return [
    `# ${drawStars(art, stars)}`,
    t("simon.level.repeated", { count: coloursRepeated(game) }),
    due ? t("simon.due", { colour: named(t, art, due) }) : "",
    game.end === "quit"
      ? t("simon.level.quit")
      : next
        ? t("simon.level.next", { count: next })
        : "",
  ];
}
