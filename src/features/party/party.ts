import { z } from "zod";
import type { Session } from "../../engine/session.ts";
import type { Game, Options, Player, Variant } from "../../games/game.ts";
import type { Random } from "../../games/random.ts";
import type { Step } from "../../games/rules.ts";
import { MINUTE, SECOND } from "../../lib/clock.ts";
import { SEAT_STANDING } from "../duel/match.ts";

/** The command, the mode, and the slot of its results. */
export const PARTY = "party";

export const MIN_PLAYERS = 2;
export const MAX_PLAYERS = 25;
export const COUNTDOWN_MS = 5 * SECOND;
/** A lobby or a podium lapses after this long with nobody joining or acting. */
export const LAPSE_MS = 10 * MINUTE;
/** The public message changes at most this often. */
export const STANDINGS_MS = 2 * SECOND;

const DEFAULT_ROUND_MINUTES = 3;

export const roundMsOf = (game: Game): number =>
  (game.partyMinutes ?? DEFAULT_ROUND_MINUTES) * MINUTE;

const SEAT = SEAT_STANDING.extend({
  /** Numbers the player's board, and its result. No two of a party's boards share one. */
  board: z.number(),
  /** The player has finished without winning, as after a wrong colour. */
  knockedOut: z.boolean().optional(),
  /** The points that the round earned, once it is over. */
  gained: z.number().optional(),
});

const MEMBER = z.object({
  id: z.string(),
  name: z.string(),
  /** The sum of all rounds so far. */
  points: z.number(),
  /** They stay on the list for the sake of their points, and may join again. */
  hasLeft: z.boolean().optional(),
  /** Their part in the present or the last round. Those who joined later have none. */
  seat: SEAT.optional(),
});

const STATE = z.object({
  phase: z.enum(["lobby", "countdown", "playing", "podium"]),
  /** From 1. In a lobby, it is the round to come. */
  round: z.number(),
  host: z.string(),
  /** In the order of joining. */
  members: z.array(MEMBER).readonly(),
  /** What the session's game and options deal. */
  variant: z.string(),
  /** Every board of the round is dealt from this. */
  random: z.array(z.number()).readonly(),
  boardsDealt: z.number(),
  /** When this phase ends by itself. */
  dueAt: z.number(),
  /** When the bot was last known to be up, so that a restart can give back the time since. */
  seenAt: z.number(),
});

const END = z.enum(["lapsed", "ended", "deserted"]);

export const PARTY_SCHEMA = z.object({ data: z.null(), state: STATE, result: END.optional() });

export type Seat = z.infer<typeof SEAT>;
export type Member = z.infer<typeof MEMBER>;
export type Party = z.infer<typeof STATE>;
export type PartyEnd = z.infer<typeof END>;
export type PartySession = Session<null, Party, PartyEnd>;
export type PartyStep = Step<Party, unknown, PartyEnd>;

/** A game, with options that are known to deal this variant. */
export interface Choice {
  game: string;
  options: Options;
  variant: string;
}

/** What can happen to a party. A "tick" only catches up with the time and the boards. */
export type PartyAction =
  | { type: "tick" | "redraw" }
  | { type: "join"; player: Player; wantsPlain?: boolean }
  | { type: "leave" | "next" | "end"; by: string }
  | { type: "start"; by: string; random: Random }
  | { type: "choose"; by: string; choice: Choice };

export type PartySignal = PartyAction & {
  /** This process has not seen the party before, so the bot has been down. */
  wasDown: boolean;
  /** The party's public message, if that is what was clicked. */
  messageId?: string;
};

export const isParty = (session: Session | undefined): session is PartySession =>
  session?.mode === PARTY;

export const present = ({ members }: Party): Member[] => members.filter(({ hasLeft }) => !hasLeft);

export const memberOf = (party: Party, id: string): Member | undefined =>
  present(party).find((member) => member.id === id);

export type Seated = Member & { seat: Seat };

export const seated = ({ members }: Party): Seated[] =>
  members.filter((member): member is Seated => member.seat !== undefined);

export function dealRound(game: Game, options: Options, random: Random): Step<unknown> {
  return game.deal({ random, options, slot: PARTY, seats: 1, skipTitleScreen: true, isFair: true });
}

/** The options that ask for a variant. */
export function optionsOf({ option }: Variant): Options {
  return option ? Object.fromEntries([option.split(":")]) : {};
}
