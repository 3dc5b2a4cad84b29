import { type Colour, LAST_ROUND } from "./rules.ts";

/** Players take turns to repeat one tune and add a colour, until one of them is left. */
export interface Relay {
  sequence: readonly Colour[];
  /** How much of the tune has been repeated in this turn. */
  position: number;
  /** Whose turn it is. Once the relay is won, it is the winner's. */
  seat: number;
  /** `longest` is the length of the tune when that player last added to it. */
  seats: readonly { longest: number; out?: Miss }[];
  /** How many players began. The board keeps a line for each, so that the pads never move. */
  size: number;
  /** What the last step was. A colour is a right press, and "paused" follows a removal. */
  last?: Colour | Miss | "restarted" | "paused";
  isOver?: boolean;
}

export type Miss = "wrong" | "timeout";

/** A longer tune could not be shown at the end, so whoever adds its last colour wins. */
export const isWon = ({ seats, sequence }: Relay): boolean =>
  seats.filter(({ out }) => !out).length <= 1 || sequence.length >= LAST_ROUND;

/** The first seat after this one whose player is still in. */
export function findNextSeat({ seats, seat }: Pick<Relay, "seats" | "seat">): number {
  const order = seats.map((_, step) => (seat + 1 + step) % seats.length);
  return order.find((index) => !seats[index]?.out) ?? seat;
}

export function takePress(relay: Relay, colour: Colour): Relay {
  const { position, seat } = relay;
  if (position < relay.sequence.length) {
    return colour === relay.sequence[position]
      ? { ...relay, position: position + 1, last: colour }
      : takeOut(relay, "wrong");
  }
  const sequence = [...relay.sequence, colour];
  const seats = relay.seats.with(seat, { longest: sequence.length });
  const added = { ...relay, sequence, seats, last: colour };
  return isWon(added) ? added : passTurn(added);
}

export function takeOut(relay: Relay, out: Miss): Relay {
  const seats = relay.seats.map((it, index) => (index === relay.seat ? { ...it, out } : it));
  return passTurn({ ...relay, seats, last: out });
}

/** The later seats move up by one. */
export function removeSeat(relay: Relay, removed: number): Relay {
  const seat = relay.seat === removed ? findNextSeat(relay) : relay.seat;
  const seats = relay.seats.toSpliced(removed, 1);
  return { ...relay, seats, seat: seat > removed ? seat - 1 : seat, position: 0, last: "paused" };
}

const passTurn = (relay: Relay): Relay => ({ ...relay, position: 0, seat: findNextSeat(relay) });
