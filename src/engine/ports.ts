// What the engine needs from the outside world. Each interface has an adapter that implements it.
import type { Db } from "../db/schema.ts";
import type { Tone } from "../games/rules.ts";
import type { Shards } from "../lib/shards.ts";
import type { Look } from "../ui/art.ts";
import type { Block } from "../ui/blocks.ts";
import type { Text } from "../ui/translator.ts";
import type { Draft, MessageAddress, Session } from "./session.ts";

export interface SessionStore {
  /** Throws `UnreadableSession` for a row that does not hold a valid session. */
  find(by: "id" | "key" | "run", value: string): Promise<Session | undefined>;
  /** The ids of the live sessions that hold this draft's key or run. */
  listHolders(draft: Draft): Promise<string[]>;
  /** Runs one statement. */
  write<T>(statement: (db: Db) => Promise<T>): Promise<T>;
  /** Runs several statements, all or none. `work` may run more than once. */
  transact<T>(work: (db: Db) => Promise<T>): Promise<T>;
  insert(db: Db, session: Session, now: number, wakeAt?: number | null): Promise<void>;
  /** Throws unless the stored version is the one before this. With no `wakeAt`, that time stays. */
  update(db: Db, session: Session, now: number, wakeAt?: number | null): Promise<void>;
  /** Changes only the time at which a session is woken. */
  setWake(db: Db, id: string, at: number | null): Promise<void>;
  /** The ids of these shards' sessions that are to be woken by then. */
  listWakes(shards: Shards, until: number): Promise<string[]>;
  /** Runs in the transaction of an update that changed who plays. */
  updatePlayers(db: Db, session: Session): Promise<void>;
  /** Runs in a transaction. Given a version, it throws unless that is the stored one. */
  delete(db: Db, id: string, version?: number): Promise<void>;
}

export class UnreadableSession extends Error {
  constructor(id: string, cause: unknown) {
    super(`Session ${id} cannot be read`, { cause });
  }
}

/** Nothing was changed, because the player could no longer have been shown the result. */
export class TooLate extends Error {}

export function checkInTime(target: ReplyTarget | undefined, now: number): void {
  if (!target?.isAnswered && now > (target?.applyBy ?? now)) throw new TooLate();
}

/** "gone" means that the message can never be edited again, and "failed" that only this try did. */
export type Delivery = "accepted" | "gone" | "failed";
export type Throttled = { retryAfter: number };

/** The right to edit the answer to one interaction. It is never stored. */
export interface EditToken {
  applicationId: string;
  secret: string;
  receivedAt: number;
  /** The language of the player whose interaction it was. */
  locale?: string;
}

/** The interaction whose answer will show a session's next frame. */
export interface ReplyTarget {
  interactionId: string;
  /** With a `messageId` the answer redraws that message. Without one it is a new message. */
  address: MessageAddress;
  token: EditToken;
  /** Settles once the router has sent the answer. */
  delivery: Promise<Delivery>;
  /** After this time the answer would come too late, so nothing may be changed for it. */
  applyBy?: number;
  /** The answer was something else, such as a waiting message, so the frame must be an edit. */
  isAnswered?: boolean;
  /** How the board is to look from now on. Without it, the look stays as it is. */
  look?: Look;
}

/** No method throws. */
export interface MessageSender {
  isUsable(token: EditToken): boolean;
  tryEdit(
    address: MessageAddress,
    token: EditToken | undefined,
    blocks: Block[],
  ): Promise<Delivery | Throttled>;
  /** As `tryEdit`, but waits out rate limits. */
  edit(address: MessageAddress, token: EditToken | undefined, blocks: Block[]): Promise<Delivery>;
}

/** When a server's clicks could not reach the bot. */
export interface Outages {
  /** Resolves to whether clicks are getting through now, which a silent link does not show by itself. */
  checkLink(guildId: string | null): Promise<boolean>;
  wasDown(guildId: string | null, since: number): boolean;
  /** Leaves out the outages so brief that a click made in one could still be answered. */
  wasDownForLong(guildId: string | null, since: number): boolean;
}

/** One game, and the players who should hear it. */
export interface Listener {
  sessionId: string;
  guildId: string | null;
  /** The sound follows the first of them who is in a voice channel. */
  userIds: readonly string[];
}

/** No method throws, and none holds a game up. */
export interface Speaker {
  /**
   * Joins the players' voice channel if it can, as a round begins. It settles once a note would be
   * heard whole, or once it is clear that none will be. `note` is up to date as soon as it returns.
   */
  join(listener: Listener): Promise<void>;
  /** What the board should say about this game's sound, such as why there is none. */
  note(listener: Listener, isPrivate: boolean): Text | undefined;
  /** Plays the tones one after another, in place of whatever still sounds. */
  play(sessionId: string, tones: readonly Tone[]): void;
  /** The game is over. The connection stays for a while, in case its player plays again. */
  finish(sessionId: string): void;
}
