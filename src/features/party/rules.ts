import type { Game, Player } from "../../games/game.ts";
import { MINUTE, SECOND } from "../../lib/clock.ts";
import { msg, type Text } from "../../ui/translator.ts";
import {
  COUNTDOWN_MS,
  LAPSE_MS,
  MAX_PLAYERS,
  type Member,
  MIN_PLAYERS,
  memberOf,
  type Party,
  type PartyAction,
  type PartyStep,
  present,
} from "./party.ts";
import { beginRound, endRound, isRoundDone } from "./round.ts";

/** After this long on the podium, any player may call the next round, and becomes the host. */
const HOST_PATIENCE_MS = 2 * MINUTE;
/** After a restart in mid-round, players need this long to get their boards back. */
const LEAST_AFTER_RESTART = 30 * SECOND;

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
    dueAt: now + LAPSE_MS,
    seenAt: now,
  };
}

/** Gives back the time for which the bot was down. */
export function afterDowntime(party: Party, now: number): Party {
  const least = party.phase === "playing" ? LEAST_AFTER_RESTART : 0;
  return { ...party, dueAt: now + Math.max(least, party.dueAt - party.seenAt) };
}

export function act(party: Party, action: PartyAction, now: number): Reaction {
  if (action.type === "join") return join(party, action.player, now);
  if (!("by" in action)) return { state: party };
  if (!memberOf(party, action.by)) return { refuse: msg("party.refusal.notIn") };
  if (action.type === "leave") return { state: leave(party, action.by) };

  const phase = action.type === "next" || action.type === "end" ? "podium" : "lobby";
  if (party.phase !== phase) return { state: party };
  const hostIsAway = action.type === "next" && now - (party.dueAt - LAPSE_MS) >= HOST_PATIENCE_MS;
  if (action.by !== party.host && !hostIsAway)
    return { refuse: msg("party.refusal.hostOnly", { host: party.host, action: action.type }) };

  switch (action.type) {
    case "start":
      if (present(party).length < MIN_PLAYERS) return { refuse: msg("party.refusal.tooFew") };
      return {
        state: { ...party, phase: "countdown", random: action.random, dueAt: now + COUNTDOWN_MS },
      };
    case "choose":
      return { state: { ...party, variant: action.choice.variant, dueAt: now + LAPSE_MS } };
    case "next":
      return { state: { ...nextLobby(party, now), round: party.round + 1, host: action.by } };
    default:
      return { state: party, result: "ended" };
  }
}

/** Moves on to the next phase, if this one is over. */
export function advance(
  party: Party,
  game: Game,
  now: number,
  isDue = now >= party.dueAt,
): PartyStep {
  const isRoundOver = party.phase === "playing" && (isDue || isRoundDone(party));
  const state = isRoundOver ? endRound(party, game, now) : party;
  const players = present(party).length;
  if (players === 0) return { state, result: "deserted" };
  if (party.phase === "countdown" && players < MIN_PLAYERS) return { state: nextLobby(party, now) };
  if (isRoundOver || !isDue) return { state };
  return party.phase === "countdown"
    ? { state: beginRound(party, game, now) }
    : { state, result: "lapsed" };
}

/** Leaves no trace of a player who is deleting their data. */
export function without(party: Party, id: string): Party {
  return withMembers(
    party,
    party.members.filter((member) => member.id !== id),
  );
}

function join(party: Party, { id, name }: Player, now: number): Reaction {
  if (memberOf(party, id)) return { state: party };
  if (present(party).length >= MAX_PLAYERS)
    return { refuse: msg("party.refusal.full", { max: MAX_PLAYERS }) };
  const earlier = party.members.find((member) => member.id === id);
  const joined = { points: 0, ...earlier, id, name, hasLeft: undefined };
  const members = [...party.members.filter((member) => member !== earlier), joined];
  return {
    state: { ...party, members, dueAt: party.phase === "lobby" ? now + LAPSE_MS : party.dueAt },
  };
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

/** If the host is no longer among them, whoever has been there longest takes over. */
function withMembers(party: Party, members: readonly Member[]): Party {
  const next = { ...party, members };
  return { ...next, host: (memberOf(next, party.host) ?? present(next)[0])?.id ?? "" };
}

function nextLobby(party: Party, now: number): Party {
  const members = party.members
    .filter(({ hasLeft, points }) => !hasLeft || points > 0)
    .map((member) => ({ ...member, seat: undefined }));
  return { ...party, phase: "lobby", members, dueAt: now + LAPSE_MS };
}
