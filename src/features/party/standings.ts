import type { APITextDisplayComponent } from "discord-api-types/v10";
import type { BoardContext } from "../../engine/mode.ts";
import { describeScore, type Game } from "../../games/game.ts";
import { chunks } from "../../lib/chunks.ts";
import { SECOND } from "../../lib/clock.ts";
import type { Art } from "../../ui/art.ts";
import { text } from "../../ui/blocks.ts";
import { ICONS } from "../../ui/icons.ts";
import { plain } from "../../ui/text.ts";
import { msg, type Text, type Translator } from "../../ui/translator.ts";
import { MAX_PLAYERS, type Member, type Party, present, type Seat } from "./party.ts";
import { ranked } from "./round.ts";

// Twenty-five full names would pass a message's 4,000 characters, and a block's 199 emoji.
const LONGEST_NAME = 16;
const NAMES_A_BLOCK = 7;
const BAR_LENGTH = 5;
const MEDALS = [ICONS.gold, ICONS.silver, ICONS.bronze];

export function nameOf({ name }: Member): string {
  const letters = [...name];
  return plain(
    letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join("")}…` : name,
  );
}

export function namesBlocks(party: Party, t: Translator): APITextDisplayComponent[] {
  return chunks(present(party), NAMES_A_BLOCK).map((some) => text(t.list(some.map(nameOf))));
}

/** One line for each player of the round, the leader first. */
export function standingsBlocks(
  party: Party,
  game: Game,
  { t, art }: BoardContext,
): APITextDisplayComponent[] {
  const isOver = party.phase !== "playing";
  const players = ranked(party, game);
  const lines = players.map(({ seat, place, ...member }) => {
    const isTied = players.some(
      (other) =>
        other.seat !== seat && other.seat.ms !== undefined && other.seat.score === seat.score,
    );
    const status = statusOf(seat, describeScore(game, party.variant, seat.score), art, {
      isOver,
      isTied,
    });
    const medal = seat.gained ? MEDALS[place - 1] : undefined;
    const values = {
      rank: medal ? art.inText(medal) : `${place}\\.`,
      name: nameOf(member),
      status,
    };
    return seat.gained
      ? t("party.line.gained", { ...values, gained: seat.gained })
      : t("party.line", values);
  });
  return chunks(lines, NAMES_A_BLOCK).map((some) => text(...some));
}

function statusOf(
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

/** The points of the evening, with a trophy for its leaders once it is over. */
export function eveningBlocks(
  { members }: Party,
  { t }: BoardContext,
  isFinal = false,
): APITextDisplayComponent[] {
  const scorers = members
    .filter(({ points }) => points > 0)
    .sort((one, other) => other.points - one.points)
    .slice(0, MAX_PLAYERS);
  const entries = scorers.map((member) => {
    const isWinner = isFinal && member.points === scorers[0]?.points;
    return t(isWinner ? "party.evening.winner" : "party.evening.entry", {
      name: nameOf(member),
      points: member.points,
    });
  });
  return chunks(entries, NAMES_A_BLOCK).map((some, index) =>
    isFinal ? text(...some) : text(index === 0 && t("party.evening.heading"), t.list(some)),
  );
}
