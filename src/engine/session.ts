import { randomBytes } from "node:crypto";
import type { Options, Player } from "../games/game.ts";
import { type Random, randomFrom } from "../games/random.ts";
import type { Look } from "../ui/art.ts";
import type { Recording } from "./recording.ts";

/** What the code that starts a session decides. */
export interface Draft<Data = unknown> {
  /** Given only for a child session. See `childId`. */
  id?: string;
  game: string;
  mode: string;
  /** The mode's own record of the session. The engine stores it and never looks inside. */
  data: Data;
  /** No two live sessions share a key, such as "this player's Memory in this server". */
  key?: string;
  /** Shared by sessions that continue one another, and only one of them is live. By default, the id. */
  run?: string;
  /** In the order of their seats. */
  players: readonly [Player, ...Player[]];
  options: Options;
  /** The scope where the result counts. */
  home: string;
  /** It begins at the first event of the game, and a session that continues a save carries it on. */
  recording?: Recording;
}

/** One game or match in progress. It is stored as JSON, so a change of shape needs a migration. */
export interface Session<Data = unknown, State = unknown, End = unknown> extends Draft<Data> {
  id: string;
  run: string;
  board: Board;
  look?: Look;
  state: State;
  /** Goes up by one at every write. */
  version: number;
  /** The latest interactions that were applied, so that a repeated one applies once. */
  recent: readonly string[];
  /** From the last step. The running clock lives only in memory, so a restart stops it. */
  timeoutMs?: number;
  /** Set at the end. A finished session is kept until Discord has accepted its last frame. */
  result?: End;
}

/** Where a message is. Its id is unknown until someone clicks on it. */
export interface MessageAddress {
  guildId: string | null;
  channelId: string;
  messageId?: string;
  private: boolean;
}

/** The message that shows a session. */
export interface Board extends MessageAddress {
  /** The session's version when it came to this message. Older buttons are on an earlier one. */
  version: number;
}

const CHILD_SEPARATOR = ".";

/**
 * A child session belongs to a parent, as a player's own board belongs to a race. The parent's rules
 * can read it, and it is deleted when the parent ends.
 */
export const childId = (parentId: string, index: number): string =>
  parentId + CHILD_SEPARATOR + index;

/** The parent's id for a child session, and otherwise the session's own. */
export function rootId(id: string): string {
  const end = id.indexOf(CHILD_SEPARATOR);
  return end === -1 ? id : id.slice(0, end);
}

export const newId = (): string => randomBytes(9).toString("base64url");

export const newRandom = (): Random => randomFrom(randomBytes(16));
