import { type Block, button, card, GOLD, text } from "../../ui/blocks.ts";
import { ICONS } from "../../ui/icons.ts";
import { plain } from "../../ui/text.ts";
import { msg, type Text } from "../../ui/translator.ts";
import type { ViewContext } from "../game.ts";
import type { Cue } from "./frames.ts";
import { drawPads, nameColour, PADS, UNLIT_ACCENT, writeTune } from "./pads.ts";
import { findNextSeat, isWon, type Relay } from "./relay-rules.ts";
import { type Colour, isColour } from "./rules.ts";
import { BLANK, MIDDLE } from "./view.ts";

// As on a solo board, every state has the same lines and none of them wraps.

/** A name of this many narrow letters fits in a heading on a phone. */
const NAME_WIDTH = 17;
const NARROW = /^[^\P{Ll}mwжмфшщыю]$|^[\d .,'_-]$/u;
const EMOJI = /\p{Extended_Pictographic}|\p{Regional_Indicator}/u;
const GRAPHEMES = new Intl.Segmenter();
/** The rules are on the board until the tune is this long. */
const ADVISED_LENGTH = 2;

type Context = ViewContext<Cue>;

export function relayView(relay: Relay, context: Context): Block[] {
  const { t, art, cue, move, players } = context;
  const title = `-# ${t("relay.title")}`;
  if (relay.isOver) return [drawEnding(relay, title, context)];

  const isWaiting = cue === undefined;
  const lit = findLit(relay, cue);
  const advice = findAdvice(relay, context);
  const round = t("simon.round", { round: relay.sequence.length + 1 });
  const middle = button(move(MIDDLE), { label: round, disabled: true });
  const name = fitName(players[relay.seat]?.name);
  return [
    card(
      lit ? PADS[lit].accent : UNLIT_ACCENT,
      text(
        title,
        ...Array.from({ length: relay.size }, (_, seat) => `-# ${writeSeat(relay, seat, context)}`),
        `### ${writeLastStep(relay, lit, context)}`,
        `## ${isWaiting ? `${art.inText(ICONS.play)} ${name}` : t("simon.watch")}`,
        isWaiting ? t(findTask(relay)) : BLANK,
        `-# ${advice ? t(advice) : BLANK}`,
      ),
      ...drawPads(
        { middle, lit, isDark: !isWaiting || lit !== undefined, keepsShapes: isWaiting },
        context,
      ),
    ),
  ];
}

/** Cuts a name by its likely width, since a capital or an emoji takes the room of several letters. */
function fitName(name = ""): string {
  let width = 0;
  for (const { segment, index } of GRAPHEMES.segment(name)) {
    width += NARROW.test(segment) ? 1 : EMOJI.test(segment) ? 3 : 2;
    if (width > NAME_WIDTH) return plain(`${name.slice(0, index)}…`);
  }
  return plain(name);
}

function writeSeat(relay: Relay, seat: number, { t, art, players }: Context): string {
  const player = players[seat];
  if (!player) return BLANK;
  const name = fitName(player.name);
  const { out } = relay.seats[seat] ?? {};
  if (out) return `${art.inText(ICONS.miss)} ${t("relay.seat.out", { name })}`;
  if (seat === relay.seat) return `${art.inText(ICONS.play)} ${t("relay.seat.playing", { name })}`;
  const line = seat === findNextSeat(relay) ? t("relay.seat.next", { name }) : name;
  return `${art.inText(ICONS.toPlay)} ${line}`;
}

/** A press stays lit until the next step, so that it needs no edit to go out. */
function findLit({ sequence, last }: Relay, cue: Cue | undefined): Colour | undefined {
  if (cue !== undefined) return typeof cue === "number" ? sequence[cue] : undefined;
  return last && isColour(last) ? last : undefined;
}

function findTask({ sequence, position, last }: Relay): Text {
  if (last === "paused") return msg("relay.task.resume");
  if (sequence.length === 0) return msg("relay.task.first");
  return msg(position < sequence.length ? "relay.task.repeat" : "relay.task.add");
}

function writeLastStep(relay: Relay, lit: Colour | undefined, context: Context): string {
  const { t, art, cue } = context;
  const { sequence, position, last } = relay;
  if (last === "timeout") return t("simon.timeRanOut");
  if (last === "wrong") return `${art.inText(ICONS.miss)} ${t("relay.wrong")}`;
  if (!lit) return BLANK;
  // A turn has one press more than the tune has colours. Its last press stays up into the next turn.
  const counter =
    cue === undefined && position > 0
      ? { position, total: sequence.length + 1 }
      : { position: typeof cue === "number" ? cue + 1 : sequence.length, total: sequence.length };
  return `${nameColour(lit, context)} · ${t("simon.position", counter)}`;
}

function findAdvice({ sequence, position, last }: Relay, { soundNote }: Context): Text | undefined {
  if (last === "paused") return msg("relay.advice.paused");
  if (sequence.length === 0) return msg("relay.advice.time");
  if (last === "restarted") return msg("simon.note.restarted");
  return position > 0 && sequence.length <= ADVISED_LENGTH ? msg("relay.advice.wait") : soundNote;
}

function drawEnding(relay: Relay, title: string, context: Context): Block {
  const { t, art, players } = context;
  const { sequence, seats } = relay;
  if (sequence.length === 0) return card(UNLIT_ACCENT, text(title, t("relay.over.unplayed")));
  const name = plain(players[relay.seat]?.name ?? "");
  const misses = players.flatMap((player, seat) => {
    const out = seats[seat]?.out;
    const line = out && t("relay.over.miss", { name: fitName(player.name), out });
    return line ? `-# ${art.inText(ICONS.miss)} ${line}` : [];
  });
  return card(
    GOLD,
    text(title, `## ${t(isWon(relay) ? "match.wins" : "simon.gameOver", { name })}`, ...misses),
    text(t("relay.over.tune", { count: sequence.length }), ...writeTune(sequence, context)),
  );
}
