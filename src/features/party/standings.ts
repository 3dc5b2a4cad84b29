import type { APITextDisplayComponent } from "discord-api-types/v10";
import type { BoardContext } from "../../engine/mode.ts";
import type { Session } from "../../engine/session.ts";
import { describeScore, findScoring, type Game } from "../../games/game.ts";
import { MINUTE, SECOND } from "../../lib/clock.ts";
import { chunks } from "../../lib/collections.ts";
import type { Art } from "../../ui/art.ts";
import { text } from "../../ui/blocks.ts";
import { ICONS } from "../../ui/icons.ts";
import { plain } from "../../ui/text.ts";
import { msg, type Text, type Translator } from "../../ui/translator.ts";
import { isRoundBoard, readStanding } from "../rounds/board.ts";
import { findPlace } from "../rounds/standings.ts";
import { type LobbyMember, listPresent } from "./lobby.ts";
import {
  listPlaced,
  listSeated,
  MAX_PLAYERS,
  type Party,
  type PartySession,
  type Seat,
} from "./party.ts";

// Twenty-five full names would pass a message's 4,000 characters, and a block's 199 emoji.
const LONGEST_NAME = 16;
const NAMES_A_BLOCK = 7;
const BAR_LENGTH = 5;
const MEDALS = [ICONS.gold, ICONS.silver, ICONS.bronze];

export function shortName(member: LobbyMember | undefined): string {
  const name = member?.name ?? "";
  const letters = [...name];
  return plain(
    letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join("")}…` : name,
  );
}

export function namesBlocks(party: Party, t: Translator): APITextDisplayComponent[] {
  return chunks(listPresent(party), NAMES_A_BLOCK).map((some) => text(t.list(some.map(shortName))));
}

/** One line for each player of the round, the leader first. */
export function standingsBlocks(
  party: Party,
  game: Game,
  { t, art }: BoardContext,
): APITextDisplayComponent[] {
  const isOver = party.phase !== "playing";
  const players = listPlaced(party, game).sort((one, other) => one.place - other.place);
  const lines = players.map(({ seat, place, ...member }) => {
    const isTied = players.some(
      (other) =>
        other.seat !== seat && other.seat.ms !== undefined && other.seat.score === seat.score,
    );
    const status = describeSeat(seat, describeScore(game, party.variant, seat.score), art, {
      isOver,
      isTied,
    });
    const medal = seat.gained ? MEDALS[place - 1] : undefined;
    const rank = medal ? art.inText(medal) : `${place}\\.`;
    return t("party.line", { rank, name: shortName(member), status });
  });
  return chunks(lines, NAMES_A_BLOCK).map((some) => text(...some));
}

function describeSeat(
  seat: Seat,
  score: Text,
  art: Art,
  { isOver, isTied }: { isOver: boolean; isTied: boolean },
): Text {
  const { out, idle, finished, knockedOut, failed, completed, ms } = seat;
  if (out) return msg("party.seat.left");
  if (idle) return msg(isOver || finished ? "party.seat.absent" : "party.seat.notStarted");
  if (ms !== undefined && isTied) return msg("party.seat.timed", { score, seconds: ms / SECOND });
  if (isOver) return failed && completed ? msg("party.seat.unfinished", completed) : score;
  if (finished) return msg(knockedOut ? "party.seat.out" : "party.seat.finished", { score });
  if (!completed) return score;
  const filled = Math.round((BAR_LENGTH * completed.done) / completed.of);
  const bar = "▰".repeat(filled) + "▱".repeat(BAR_LENGTH - filled);
  // A screen reader would spell a bar out.
  return msg("party.seat.playing", {
    score,
    progress: art.isDrawn ? bar : msg("party.seat.progress", completed),
  });
}

/** What a player's own board says of the party. Their place counts the move that they just made. */
export function boardCaption(
  t: Translator,
  { state: party }: PartySession,
  board: Session,
  game: Game,
  now: number,
): string {
  const others = listSeated(party).filter(({ id }) => id !== board.players[0].id);
  const own = isRoundBoard(board) ? readStanding(game, board) : { score: 0 };
  const seats = others.map(({ seat }) => seat);
  const left = Math.max(0, party.dueAt - now);
  const seconds = String(Math.floor((left % MINUTE) / SECOND)).padStart(2, "0");
  return `-# ${t("party.caption", {
    round: party.round,
    time: `${Math.floor(left / MINUTE)}:${seconds}`,
    place: findPlace(seats, own, findScoring(game, party.variant).best),
    players: others.length + 1,
  })}`;
}

/** The points of the evening, with what the last round added. At the end, its leaders get a trophy. */
export function pointsBlocks(
  { members }: Party,
  { t }: BoardContext,
  isFinal = false,
): APITextDisplayComponent[] {
  const scorers = members
    .filter(({ points }) => points > 0)
    .sort((one, other) => other.points - one.points)
    .slice(0, MAX_PLAYERS);
  const entries = scorers.map((member) => {
    const values = { name: shortName(member), points: member.points };
    if (isFinal && member.points === scorers[0]?.points) return t("party.evening.winner", values);
    const gained = isFinal ? 0 : member.seat?.gained;
    return gained
      ? t("party.evening.gained", { ...values, gained })
      : t("party.evening.entry", values);
  });
  return chunks(entries, NAMES_A_BLOCK).map((some, index) =>
    isFinal ? text(...some) : text(index === 0 && t("party.evening.heading"), t.list(some)),
  );
}
