import { childId, type Session } from "../../engine/session.ts";
import { findScoring, type Game } from "../../games/game.ts";
import { placesOf } from "../duel/placings.ts";
import { isRaceBoard, type RaceBoard, standingOf } from "../duel/race-board.ts";
import {
  LAPSE_MS,
  type Party,
  present,
  roundMsOf,
  type Seat,
  type Seated,
  seated,
} from "./party.ts";

// A round is a race among everyone present, and its places become points.

export function beginRound(party: Party, game: Game, now: number): Party {
  const players = present(party);
  const members = party.members.map((member) => {
    const board = party.boardsDealt + players.indexOf(member);
    return { ...member, seat: member.hasLeft ? undefined : { board, score: 0, idle: true } };
  });
  const boardsDealt = party.boardsDealt + players.length;
  return { ...party, phase: "playing", members, boardsDealt, dueAt: now + roundMsOf(game) };
}

/** Copies how each player stands from their own board. */
export function withStandings(
  party: Party,
  id: string,
  game: Game,
  boards: readonly Session[],
): Party {
  const members = party.members.map((member) => {
    const { seat } = member;
    const board = seat && boards.find((it) => it.id === childId(id, seat.board));
    return seat && board && isRaceBoard(board)
      ? { ...member, seat: seatOn(board, seat, game) }
      : member;
  });
  return { ...party, members };
}

function seatOn(board: RaceBoard, seat: Seat, game: Game): Seat {
  const { result, state, data } = board;
  const { dealtAt = 0, movedAt = 0 } = data.party ?? {};
  const { variant, completed } = game.progress(state);
  // Where the fewest tries win, many players tie, so time splits them.
  const isTimed = findScoring(game, variant).best === "lowest" && result?.outcome === "won";
  return {
    ...seat,
    ...standingOf(game, board),
    idle: !data.moved || undefined,
    completed,
    ms: isTimed ? movedAt - dealtAt : undefined,
    knockedOut: (result && result.outcome !== "won") || undefined,
  };
}

export const isRoundDone = (party: Party): boolean =>
  seated(party).every(({ seat }) => seat.finished || seat.out);

/** The round's players, the best first. */
export function ranked(party: Party, game: Game): (Seated & { place: number })[] {
  const players = seated(party);
  const places = placesOf(
    players.map(({ seat }) => seat),
    findScoring(game, party.variant).best,
  );
  return players
    .map((member, index) => ({ ...member, place: places[index] ?? 0 }))
    .sort((one, other) => one.place - other.place);
}

/** Each who played gets a point for themselves, and one for every player who is not ahead of them. */
export function endRound(party: Party, game: Game, now: number): Party {
  const players = ranked(party, game);
  const members = party.members.map((member) => {
    const own = players.find(({ id }) => id === member.id);
    if (!own) return member;
    const gained = own.seat.idle || own.seat.out ? 0 : players.length + 1 - own.place;
    return { ...member, points: member.points + gained, seat: { ...own.seat, gained } };
  });
  // A host who has wandered off must not hold up the next round.
  const active = present(party).filter(({ seat }) => seat && !seat.idle);
  const host = active.find(({ id }) => id === party.host) ?? active[0];
  return {
    ...party,
    phase: "podium",
    members,
    host: host?.id ?? party.host,
    dueAt: now + LAPSE_MS,
  };
}
