import type { Game, Player } from "../../games/game.ts";
import { MINUTE } from "../../lib/clock.ts";
import { msg, type Text } from "../../ui/translator.ts";
import { areAllDone } from "../rounds/standings.ts";
import {
  addMember,
  awaitHost,
  findMember,
  LAPSE_MS,
  listPresent,
  mayGoAhead,
  withMembers,
} from "./lobby.ts";
import type { Member, Party, PartyAction, PartyStep } from "./party.ts";
import {
  COUNTDOWN_MS,
  listPlaced,
  listSeated,
  MAX_PLAYERS,
  MIN_PLAYERS,
  roundMinutes,
} from "./party.ts";
import { shortName } from "./standings.ts";

type Reaction = PartyStep | { refuse: Text };

export function newParty({ id, name }: Player, variant: string, now: number): Party {
  return {
    phase: "lobby",
    round: 1,
    host: id,
    members: [{ id, name, points: 0 }],
    variant,
    random: [],
    boardsDealt: 0,
    seenAt: now,
    ...awaitHost(now),
  };
}

export function act(party: Party, action: PartyAction, now: number): Reaction {
  if (action.type === "join") return join(party, action.player, now);
  if (action.type === "redraw") return { state: party };
  if (!findMember(party, action.by)) return { refuse: msg("party.refusal.notIn") };
  if (action.type === "leave") return { state: leave(party, action.by) };

  const phase = action.type === "next" || action.type === "end" ? "podium" : "lobby";
  if (party.phase !== phase) return { state: party };
  const goesAhead = action.type === "start" || action.type === "next";
  if (goesAhead ? !mayGoAhead(party, action.by, now) : action.by !== party.host) {
    const host = shortName(findMember(party, party.host));
    return { refuse: msg("party.refusal.hostOnly", { host, action: action.type }) };
  }

  const led = { ...party, host: action.by };
  switch (action.type) {
    case "start":
      if (listPresent(party).length < MIN_PLAYERS) return { refuse: msg("party.refusal.tooFew") };
      return {
        state: { ...led, phase: "countdown", random: action.random, dueAt: now + COUNTDOWN_MS },
      };
    case "choose":
      return { state: { ...party, variant: action.choice.variant, dueAt: now + LAPSE_MS } };
    case "next":
      return { state: { ...reopenLobby(led, now), round: party.round + 1 } };
    default:
      return { state: party, result: "ended" };
  }
}

/** Moves on to the next phase, if this one is over. */
export function advance(party: Party, game: Game, now: number): PartyStep {
  const isDue = now >= party.dueAt;
  const isRoundOver =
    party.phase === "playing" && (isDue || areAllDone(listSeated(party).map(({ seat }) => seat)));
  const state = isRoundOver ? endRound(party, game, now) : party;
  const players = listPresent(party).length;
  if (players === 0) return { state, result: "deserted" };
  if (party.phase === "countdown" && players < MIN_PLAYERS)
    return { state: reopenLobby(party, now) };
  if (isRoundOver || !isDue) return { state };
  return party.phase === "countdown"
    ? { state: beginRound(party, game, now) }
    : { state, result: "lapsed" };
}

function beginRound(party: Party, game: Game, now: number): Party {
  const players = listPresent(party);
  const members = party.members.map((member) => {
    const board = party.boardsDealt + players.indexOf(member);
    return { ...member, seat: member.hasLeft ? undefined : { board, score: 0, idle: true } };
  });
  const boardsDealt = party.boardsDealt + players.length;
  const dueAt = now + roundMinutes(game) * MINUTE;
  return { ...party, phase: "playing", members, boardsDealt, dueAt };
}

/** Each who played gets a point for themselves, and one for every player who is not ahead of them. */
export function endRound(party: Party, game: Game, now: number): Party {
  const players = listPlaced(party, game);
  const members = party.members.map((member) => {
    const own = players.find(({ id }) => id === member.id);
    if (!own) return member;
    const gained = own.seat.idle || own.seat.out ? 0 : players.length + 1 - own.place;
    return { ...member, points: member.points + gained, seat: { ...own.seat, gained } };
  });
  // A host who has wandered off must not hold up the next round.
  const active = listPresent(party).filter(({ seat }) => seat && !seat.idle);
  const host = active.find(({ id }) => id === party.host) ?? active[0];
  return { ...party, phase: "podium", members, host: host?.id ?? party.host, ...awaitHost(now) };
}

function join(party: Party, { id, name }: Player, now: number): Reaction {
  if (findMember(party, id)) return { state: party };
  if (listPresent(party).length >= MAX_PLAYERS)
    return { refuse: msg("party.refusal.full", { max: MAX_PLAYERS }) };
  const dueAt = party.phase === "lobby" ? now + LAPSE_MS : party.dueAt;
  return { state: { ...addMember(party, { id, name, points: 0 }), dueAt } };
}

function leave(party: Party, id: string): Party {
  const members = party.members.flatMap((member): Member[] => {
    if (member.id !== id) return [member];
    const { seat, points } = member;
    if (!seat) return points > 0 ? [{ ...member, hasLeft: true }] : [];
    const forfeits = party.phase === "playing" && !seat.finished;
    return [{ ...member, hasLeft: true, seat: forfeits ? { ...seat, out: "forfeit" } : seat }];
  });
  return withMembers(party, members);
}

function reopenLobby(party: Party, now: number): Party {
  const members = party.members
    .filter(({ hasLeft, points }) => !hasLeft || points > 0)
    .map((member) => ({ ...member, seat: undefined }));
  return { ...party, phase: "lobby", members, ...awaitHost(now) };
}
