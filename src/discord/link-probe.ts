import { GatewayOpcodes, type GatewaySendPayload } from "discord.js";
import { type Cancel, type Clock, SECOND } from "../lib/clock.ts";

/** On a busy shard an event comes within this time, and no probe is needed. */
const QUIET_MS = 250;
/** Discord closes a connection that sends over 120 events a minute. This leaves half for voice. */
const PROBE_GAP = SECOND;
/** A probe is a network request, so its time limit is real time and not the games' clock. */
const PROBE_TIMEOUT = 4 * SECOND;

interface Check {
  isAlive: Promise<boolean>;
  settle(isAlive: boolean): void;
  isSent: boolean;
  cancel: Cancel;
}

/**
 * Finds out whether one shard's link still carries events. A link can go silent with no socket
 * closing, and Discord's own heartbeat takes over a minute to show that.
 */
export class LinkProbe {
  private sequence: number | null = null;
  private sentAt = Number.NEGATIVE_INFINITY;
  private current?: Check;
  private isSilent = false;

  constructor(
    private readonly clock: Clock,
    private readonly link: {
      send(payload: GatewaySendPayload): Promise<void>;
      onSilent(): void;
      onHeardAgain(): void;
    },
  ) {}

  /** The probe that awaits Discord's answer, if there is one. */
  get inFlight(): Promise<boolean> | undefined {
    return this.current?.isSent ? this.current.isAlive : undefined;
  }

  /** Resolves to true once Discord is heard from. All who ask meanwhile share one probe. */
  check(): Promise<boolean> {
    if (this.current) return this.current.isAlive;
    let settle: Check["settle"] = () => {};
    const isAlive = new Promise<boolean>((resolve) => {
      settle = resolve;
    });
    const wait = Math.min(PROBE_GAP, this.sentAt + PROBE_GAP - this.clock.now());
    const cancel = this.clock.after(Math.max(QUIET_MS, wait), () => this.send(check));
    const check: Check = { isAlive, settle, isSent: false, cancel };
    this.current = check;
    return isAlive;
  }

  noteEvent(sequence: number): void {
    this.sequence = sequence;
    // Clicks may be queued behind this event. The answer to a probe comes after all of them.
    if (!this.inFlight) this.noteHeard();
  }

  noteHeard(): void {
    if (this.isSilent) this.link.onHeardAgain();
    this.isSilent = false;
    this.end(true);
  }

  /** Call it when the socket closes, since no answer can come then. */
  abandon(): void {
    this.end(false);
  }

  private send(check: Check): void {
    const timer = setTimeout(() => {
      this.isSilent = true;
      this.link.onSilent();
      this.end(false);
    }, PROBE_TIMEOUT);
    check.isSent = true;
    check.cancel = () => clearTimeout(timer);
    this.sentAt = this.clock.now();
    this.link.send({ op: GatewayOpcodes.Heartbeat, d: this.sequence }).catch(() => this.end(false));
  }

  private end(isAlive: boolean): void {
    this.current?.cancel();
    this.current?.settle(isAlive);
    this.current = undefined;
  }
}
