import { MINUTE, SECOND } from "../../../src/lib/clock.ts";
import type { Message } from "../messages/message.ts";
import type { MessageOrigin } from "../messages/payload.ts";
import type { Channel } from "../world/channel.ts";
import type { Result } from "./outcome.ts";

export const ACKNOWLEDGE_WITHIN = 3 * SECOND;
export const TOKEN_LIFETIME = 15 * MINUTE;

/** What Discord remembers of an interaction while its token lasts. */
export interface Interaction extends MessageOrigin {
  readonly token: string;
  readonly createdAt: number;
  readonly channel: Channel;
  /** The message whose component began it. */
  readonly source: Message | undefined;
  acknowledged: boolean;
  /** What @original means. */
  original: Message | undefined;
  followUps: Message[];
  /** An injected fault touched it. */
  disturbed: boolean;
  /** Tells the player how it went. Gone once they have been told. */
  settle: ((result: Result) => void) | undefined;
}
