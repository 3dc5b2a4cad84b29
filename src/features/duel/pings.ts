import type { Sessions } from "../../engine/sessions.ts";
import type { Clock } from "../../lib/clock.ts";
import { MINUTE } from "../../lib/clock.ts";
import { isMatch } from "./match.ts";

const QUIET_MS = 10 * MINUTE;

/** After a challenge is declined or taken back, its host cannot ping those players for a while. */
export class PingLimits {
  /** By host and invited player. The entries are in the order in which they lapse. */
  private readonly quietUntil = new Map<string, number>();

  constructor(
    sessions: Sessions,
    private readonly clock: Clock,
  ) {
    sessions.events.on("committed", (session) => {
      if (!isMatch(session) || !session.result || !("calledOff" in session.result)) return;
      if (session.result.calledOff === "lapsed") return;
      const [host, ...invited] = session.players;
      for (const { id } of invited) {
        this.quietUntil.delete(keyOf(host.id, id));
        this.quietUntil.set(keyOf(host.id, id), clock.now() + QUIET_MS);
      }
    });
  }

  mayPing(host: string, invited: string): boolean {
    for (const [key, until] of this.quietUntil) {
      if (until > this.clock.now()) break;
      this.quietUntil.delete(key);
    }
    return !this.quietUntil.has(keyOf(host, invited));
  }
}

const keyOf = (host: string, invited: string): string => `${host}:${invited}`;

declare module "../app.ts" {
  interface App {
    pings: PingLimits;
  }
}
