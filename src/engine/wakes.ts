import { setImmediate as nextTurn } from "node:timers/promises";
import { type Cancel, type Clock, SECOND } from "../lib/clock.ts";
import type { Logger } from "../lib/log.ts";
import { type Shards, serves } from "../lib/shards.ts";
import type { LoadedSession } from "./mode.ts";
import type { SessionStore } from "./ports.ts";
import type { Session } from "./session.ts";

/** How soon a failed wake is tried again, and how often the wakes of other processes are read. */
const POLL_MS = 2 * SECOND;

export interface WakesParts {
  store: SessionStore;
  shards: Shards;
  clock: Clock;
  log: Logger;
}

/**
 * Wakes sessions at the times that their modes ask for. Each time is also in the session's row, so
 * it survives a restart, and another process can set it. A wake may come early, or twice.
 */
export class Wakes {
  readonly pending = new Set<Promise<unknown>>();
  private readonly timers = new Map<string, { at: number; cancel: Cancel }>();
  /** Each session that is waiting for a wake, as this process last stored it. */
  private readonly latest = new Map<string, LoadedSession>();
  private cancelPoll?: Cancel;
  private isClosed = false;

  constructor(
    private readonly parts: WakesParts,
    private readonly wake: (id: string) => Promise<unknown>,
  ) {}

  /** Wakes every session that has a time, so that each can catch up with the restart. */
  open(): void {
    this.track(this.poll(Number.MAX_SAFE_INTEGER));
  }

  /** Notes a session that this process has just stored. */
  note(loaded: LoadedSession, at: number | null): void {
    const { id, board, result } = loaded.session;
    if (!serves(this.parts.shards, board.guildId)) return;
    if (at === null || result !== undefined) this.forget(id);
    else {
      this.latest.set(id, loaded);
      this.wakeBy(id, at);
    }
  }

  findLatest(id: string): LoadedSession | undefined {
    return this.latest.get(id);
  }

  /** Whether the session has been waiting for a wake since before this process started. */
  wasDown({ session, mode }: LoadedSession): boolean {
    return (
      mode.wakeAt?.(session) !== undefined &&
      !this.latest.has(session.id) &&
      serves(this.parts.shards, session.board.guildId)
    );
  }

  /** Whether the board may be behind, because another process stored this version. */
  isBehind({ id, version }: Session): boolean {
    return (this.latest.get(id)?.session.version ?? version) !== version;
  }

  /** An earlier timer stays as it is. */
  wakeBy(id: string, at: number): void {
    const { clock } = this.parts;
    const earlier = this.timers.get(id);
    if (this.isClosed || (earlier && earlier.at <= at)) return;
    earlier?.cancel();
    const fire = (): void => {
      this.timers.delete(id);
      this.track(this.run(id));
    };
    if (at <= clock.now()) fire();
    else this.timers.set(id, { at, cancel: clock.after(at - clock.now(), fire) });
  }

  forget(id: string): void {
    this.timers.get(id)?.cancel();
    this.timers.delete(id);
    this.latest.delete(id);
  }

  close(): void {
    this.isClosed = true;
    this.cancelPoll?.();
    for (const { cancel } of this.timers.values()) cancel();
  }

  private async run(id: string): Promise<void> {
    try {
      await this.wake(id);
    } catch (err) {
      this.parts.log.error({ err, session: id }, "A session was not woken, and will be retried");
      this.wakeBy(id, this.parts.clock.now() + POLL_MS);
    }
  }

  /** A process that serves every shard sets every wake itself, so it reads them only once. */
  private async poll(until: number): Promise<void> {
    const { store, shards, clock, log } = this.parts;
    const pollAgain = (next: () => number): void => {
      if (!this.isClosed)
        this.cancelPoll = clock.after(POLL_MS, () => this.track(this.poll(next())));
    };
    try {
      for (const id of await store.listWakes(shards, until)) {
        await nextTurn();
        if (!this.isClosed) await this.run(id);
      }
      if (shards.ids.length < shards.count) pollAgain(() => clock.now());
    } catch (err) {
      log.warn({ err }, "The sessions to wake were not read, and will be read again");
      pollAgain(() => until);
    }
  }

  private track(work: Promise<void>): void {
    const tracked: Promise<unknown> = work.finally(() => this.pending.delete(tracked));
    this.pending.add(tracked);
  }
}
