import * as z from "zod";
import type { StepOf } from "../../engine/mode.ts";
import type { Session } from "../../engine/session.ts";
import {
  findScoring,
  type Game,
  type Options,
  type Player,
  type Variant,
} from "../../games/game.ts";
import type { Random } from "../../games/random.ts";
import { SECOND } from "../../lib/clock.ts";
import { customId } from "../../ui/custom-id.ts";
import type { Round } from "../rounds/round.ts";
import { findPlace, SEAT_STANDING } from "../rounds/standings.ts";
import { LOBBY, LOBBY_MEMBER } from "./lobby.ts";

/** The command, the mode, and the slot of its results. */
export const PARTY = "party";

export const MIN_PLAYERS = 2;
export const MAX_PLAYERS = 25;
export const COUNTDOWN_MS = 5 * SECOND;

const DEFAULT_ROUND_MINUTES = 3;

export const roundMinutes = (game: Game): number => game.partyMinutes ?? DEFAULT_ROUND_MINUTES;

const SEAT = SEAT_STANDING.extend({
  /** Numbers the player's board, and its result. No two of a party's boards share one. */
  board: z.number(),
  /** The points that the round earned, once it is over. */
  gained: z.number().optional(),
});

const MEMBER = LOBBY_MEMBER.extend({
  /** The sum of all rounds so far. */
  points: z.number(),
  /** Their part in the present or the last round. Those who joined later have none. */
  seat: SEAT.optional(),
});

const STATE = LOBBY.extend({
  phase: z.enum(["lobby", "countdown", "playing", "podium"]),
  /** From 1. In a lobby, it is the round to come. */
  round: z.number(),
  members: z.array(MEMBER).readonly(),
  /** What the session's game and options deal. */
  variant: z.string(),
  /** Every board of the round is dealt from this. */
  random: z.array(z.number()).readonly(),
  boardsDealt: z.number(),
  /** When the bot was last known to be up, so that a restart can give back the time since. */
  seenAt: z.number(),
});

const END = z.enum(["lapsed", "ended", "deserted"]);

export const PARTY_SCHEMA = z.object({ data: z.null(), state: STATE, result: END.optional() });

export type Seat = z.infer<typeof SEAT>;
export type Member = z.infer<typeof MEMBER>;
export type Party = z.infer<typeof STATE>;
export type PartySession = Session<null, Party, z.infer<typeof END>>;
export type PartyStep = StepOf<PartySession>;

/** A game, with options that are known to deal this variant. */
export interface Choice {
  game: string;
  options: Options;
  variant: string;
}

export type PartyAction =
  | { type: "redraw" }
  | { type: "join"; player: Player; wantsPlain?: boolean }
  | { type: "leave" | "next" | "end"; by: string }
  | { type: "start"; by: string; random: Random }
  | { type: "choose"; by: string; choice: Choice };

export type PartySignal = PartyAction & {
  /** The party's public message, if that is what was clicked. */
  messageId?: string;
};

export const isParty = (session: Session | undefined): session is PartySession =>
  session?.mode === PARTY;

export type Seated = Member & { seat: Seat };

export const listSeated = ({ members }: Party): Seated[] =>
  members.filter((member): member is Seated => member.seat !== undefined);

/** The round's players in the order of `listSeated`, each with their place. */
export function listPlaced(party: Party, game: Game): (Seated & { place: number })[] {
  const players = listSeated(party);
  const seats = players.map(({ seat }) => seat);
  const { best } = findScoring(game, party.variant);
  return players.map((member) => ({ ...member, place: findPlace(seats, member.seat, best) }));
}

export function toRound(parent: PartySession): Round {
  const { state, options } = parent;
  const entrants = listSeated(state).map(({ id, name, seat }) => ({
    player: { id, name },
    board: seat.board,
    seat,
  }));
  return { parent, deal: { slot: PARTY, random: state.random, options }, entrants };
}

/** The options that ask for a variant. */
export function toOptions({ option }: Variant): Options {
  return option ? Object.fromEntries([option.split(":")]) : {};
}

/** These are links and not moves, because the message changes under every player's finger. */
const CONTROLS = ["join", "leave", "start", "board", "next", "end", "choose"] as const;

export type Control = (typeof CONTROLS)[number];

/** `index` tells several selects apart. */
export const controlId = (control: Control, partyId: string, ...index: number[]): string =>
  customId(PARTY, control, partyId, ...index);

export function parseControlId([name, id]: string[]): { control: Control; id: string } | undefined {
  const control = CONTROLS.find((it) => it === name);
  return control && id ? { control, id } : undefined;
}
