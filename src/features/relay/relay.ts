import * as z from "zod";
import type { StepOf } from "../../engine/mode.ts";
import type { Session } from "../../engine/session.ts";
import type { Options, Player } from "../../games/game.ts";
import type { Look } from "../../ui/art.ts";
import { customId } from "../../ui/custom-id.ts";
import { TURN_STATE } from "../duel/turns.ts";
import { LOBBY, LOBBY_MEMBER } from "../party/lobby.ts";
import type { Round } from "../rounds/round.ts";

/** The mode, the route of its buttons, the slot of its results, and the value of `mode`. */
export const RELAY = "relay";

export const MIN_PLAYERS = 2;
export const MAX_PLAYERS = 8;

/** From Start on, the members are in the order of their seats. */
const STATE = LOBBY.extend(TURN_STATE.shape).extend({
  /** Play pauses when a player is removed, until one of the others presses a pad. */
  phase: z.enum(["lobby", "playing", "paused"]),
  members: z.array(LOBBY_MEMBER).readonly(),
});

/** With no winner, it counts for no one. */
const END = z.object({ winner: z.number().optional() });
/** The server's longest tune before this relay, once that has ended. */
const DATA = z.object({ record: z.number().optional() });

export const RELAY_SCHEMA = z.object({ data: DATA, state: STATE, result: END.optional() });

export type RelayState = z.infer<typeof STATE>;
export type RelayEnd = z.infer<typeof END>;
export type RelaySession = Session<z.infer<typeof DATA>, RelayState, RelayEnd>;
export type RelayStep = StepOf<RelaySession>;

/** A press of one of the lobby's buttons. */
export interface RelaySignal {
  type: Control;
  player: Player;
  /** How this player needs a board to look. */
  look?: Look;
  /** The lobby's message, if that is what was clicked. */
  messageId?: string;
}

export const isRelay = (session: Session | undefined): session is RelaySession =>
  session?.mode === RELAY;

/** A relay is dealt and filed as a round, as a duel in turns is. */
export function toRound(parent: RelaySession): Round {
  const { state, options } = parent;
  const entrants = state.members.map(({ id, name }, board) => ({
    player: { id, name },
    board,
    seat: state.seats[board] ?? { score: 0 },
  }));
  return { parent, deal: { slot: RELAY, random: [], options }, entrants };
}

/** These are links and not moves, because anyone may press them. */
export const CONTROLS = ["join", "leave", "start"] as const;

export type Control = (typeof CONTROLS)[number];

export const controlId = (control: Control, id: string): string => customId(RELAY, control, id);

export const OPEN = "open";
/** Posts a lobby for whoever presses it, or joins the one that the channel has. */
export const RELAY_OPEN_ID = customId(RELAY, OPEN);

export const rematchId = ({ sound }: Options): string =>
  sound ? customId(RELAY, OPEN, sound) : RELAY_OPEN_ID;
