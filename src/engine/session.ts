import { randomBytes } from "node:crypto";
import type { Interaction } from "../adapters/discord/request.ts";
import type { Delivery, MessageAddress, Token } from "../adapters/discord/sender.ts";
import type { Options, Player, Result, Slot } from "../games/game.ts";
import { type Random, randomFrom } from "../games/random.ts";
import { type Shards, serves } from "../lib/shards.ts";
import type { Block } from "../ui/blocks.ts";

/** One game in progress. It is stored as JSON, so a released field keeps its name and meaning. */
export interface Session extends Draft {
  id: string;
  run: string;
  board: Board;
  state: unknown;
  /** Goes up by one at every write. */
  version: number;
  /** The latest interactions applied, so that a repeat applies once, across a restart too. */
  recent: readonly string[];
  /** The last step's `wait`. The deadline itself lives in memory: a restart cancels it. */
  wait?: number;
  /** A finished session is kept only until Discord has accepted its last frame. */
  ended?: { result: Result; standing: string };
}

/** What the code that opens a session decides. */
export interface Draft {
  id?: string;
  game: string;
  slot: Slot;
  /** No two live sessions share a key. */
  key?: string;
  players: readonly [Player, ...Player[]];
  options: Options;
  /** The scope where the result counts. */
  home: string;
  /** Shared by every session loaded from saves of one game. At first, the session's id. */
  run?: string;
  practice?: boolean;
  /** The save that holds the present state. */
  save?: string;
  /** The date of a daily challenge. */
  day?: string;
  /** For one player's side of a race: the duel's session. */
  duel?: string;
}

/** The message that shows a session. */
export interface Board extends MessageAddress {
  guildId: string | null;
  /** The session's version when it came here. Buttons older than that are on a retired board. */
  version: number;
}

/** A way to put up a session's next frame, and to edit it afterwards. */
export interface Surface {
  interactionId: string;
  place: Omit<Board, "version">;
  token: Token;
  send(blocks: Block[]): Promise<Delivery>;
}

/** The clicked message if it is as private as wanted, and otherwise a new one. */
export function surfaceOf(
  interaction: Interaction,
  wantPrivate = interaction.messageIsPrivate,
): Surface {
  const { message } = interaction;
  if (!message || interaction.messageIsPrivate !== wantPrivate) {
    return newMessage(interaction, wantPrivate);
  }
  return {
    interactionId: interaction.id,
    place: placeOf(interaction, wantPrivate, message.id),
    token: interaction.token,
    send: (blocks) => interaction.update(blocks),
  };
}

export function newMessage(interaction: Interaction, isPrivate: boolean, ping?: string): Surface {
  return {
    interactionId: interaction.id,
    place: placeOf(interaction, isPrivate),
    token: interaction.token,
    send: (blocks) => interaction.reply(blocks, { private: isPrivate, ping }),
  };
}

function placeOf(
  { guildId, channelId }: Interaction,
  isPrivate: boolean,
  messageId?: string,
): Surface["place"] {
  return { guildId, channelId, messageId, private: isPrivate };
}

/** Whether its clock may be running in another process, where this one cannot read it. */
export function runsElsewhere({ wait, board }: Session, shards: Shards): boolean {
  return wait !== undefined && !serves(shards, board.guildId);
}

export function newId(): string {
  return randomBytes(9).toString("base64url");
}

export function newRandom(): Random {
  return randomFrom(randomBytes(16));
}
