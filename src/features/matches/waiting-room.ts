import type { MessageSender, ReplyTarget } from "../../engine/ports.ts";
import type { Cancel, Clock } from "../../lib/clock.ts";
import { MINUTE } from "../../lib/clock.ts";
import type { Block } from "../../ui/blocks.ts";

const READY_MS = 2 * MINUTE;

interface Waiter {
  /** Their private waiting message, which becomes their board. */
  target: ReplyTarget;
  cancelLapse: Cancel;
}

/** Who has pressed Ready, by race and seat. It lives in memory, because tokens are never stored. */
export class WaitingRoom {
  private readonly races = new Map<string, Map<number, Waiter>>();

  constructor(
    private readonly clock: Clock,
    private readonly sender: MessageSender,
  ) {}

  /** Seats a player for two minutes, in place of their earlier press, whose message it returns. */
  admit(
    raceId: string,
    seat: number,
    target: ReplyTarget,
    onLapse: () => void,
  ): ReplyTarget | undefined {
    const earlier = this.take(raceId, seat);
    const cancelLapse = this.clock.after(READY_MS, () => {
      this.take(raceId, seat);
      onLapse();
    });
    this.races.set(
      raceId,
      (this.races.get(raceId) ?? new Map()).set(seat, { target, cancelLapse }),
    );
    return earlier;
  }

  seatsIn(raceId: string): number[] {
    return [...(this.races.get(raceId)?.keys() ?? [])];
  }

  take(raceId: string, seat: number): ReplyTarget | undefined {
    const waiters = this.races.get(raceId);
    const waiter = waiters?.get(seat);
    waiter?.cancelLapse();
    waiters?.delete(seat);
    if (waiters?.size === 0) this.races.delete(raceId);
    return waiter?.target;
  }

  /** Edits a waiting message, once Discord has accepted it. */
  async rewrite({ address, token, delivery }: ReplyTarget, blocks: Block[]): Promise<void> {
    if ((await delivery) === "accepted") await this.sender.edit(address, token, blocks);
  }

  close(): void {
    for (const id of this.races.keys()) for (const seat of this.seatsIn(id)) this.take(id, seat);
  }
}
