import { MINUTE, SECOND } from "../../../src/lib/clock.ts";
import type { Channel, Message, MessageOrigin } from "../world/model.ts";
import type { Result } from "./outcome.ts";

export const ACKNOWLEDGE_WITHIN = 3 * SECOND;
export const TOKEN_LIFETIME = 15 * MINUTE;

/** What Discord remembers of an interaction while its token lasts. */
export interface Interaction extends MessageOrigin {
  readonly token: string;
  readonly createdAt: number;
  readonly channel: Channel;
  /** The message whose button or select started the interaction. */
  readonly source: Message | undefined;
  acknowledged: boolean;
  /** The message that the route ending in @original refers to. */
  original: Message | undefined;
  followUps: Message[];
  /** Whether an injected fault affected this interaction. */
  disturbed: boolean;
  /** Reports the result to the player. It becomes undefined after the first call. */
  settle: ((result: Result) => void) | undefined;
}
