import type { RestResult } from "../../discord/result.ts";
import { MINUTE, SECOND } from "../../lib/clock.ts";
import type { App } from "../app.ts";
import type { PostFault, RoleFault } from "../settings/server-settings.ts";

const RETRY_AFTER_NO_ANSWER = 10 * SECOND;
const RECHECK_AFTER = 10 * MINUTE;

export type Outcome =
  | { type: "done" }
  | { type: "again"; at: number }
  /** The task keeps its place in the queue. */
  | { type: "retry"; afterMs: number; wasUnanswered?: boolean };

/** One request to Discord, which is sent when the budget allows. */
export interface Send {
  type: "send";
  send(): Promise<Outcome>;
}

/** Works out from the store what one server needs next. It must be safe to run at any time, and twice. */
export type Task = (scope: string, app: App) => Promise<Outcome | Send>;

export const DONE: Outcome = { type: "done" };
/** The task has more to do, and goes on before any other. */
export const CARRY_ON: Outcome = { type: "retry", afterMs: 0 };
export const AFTER_OUTAGE: Outcome = { type: "retry", afterMs: MINUTE };

export const againAt = (at: number): Outcome => ({ type: "again", at });

export function retryAfter(
  answer: Extract<RestResult, { type: "throttled" | "unknown" }>,
): Outcome {
  return answer.type === "throttled"
    ? { type: "retry", afterMs: Math.max(SECOND, Math.ceil(answer.retryAfter)) }
    : { type: "retry", afterMs: RETRY_AFTER_NO_ANSWER, wasUnanswered: true };
}

/** The bot cannot tell when these faults are fixed, so the job waits until a manager retries it in /setup. */
export const needsManager = (fault: PostFault | RoleFault | null): boolean =>
  fault === "refused" || fault === "twoFactor" || fault === "channelGone" || fault === "roleGone";

/** Any other fault can be seen to pass without a request, so the job starts again by itself. */
export const stopFor = (fault: PostFault | RoleFault, now: number): Outcome =>
  needsManager(fault) ? DONE : againAt(now + RECHECK_AFTER);
