import type { MessageSender, ReplyTarget } from "../../engine/ports.ts";
import type { Cancel, Clock } from "../../lib/clock.ts";
import type { Block } from "../../ui/blocks.ts";

interface Waiter {
  /** Their private waiting message, which becomes their board. */
  target: ReplyTarget;
  cancelLapse?: Cancel;
}

/** Who is waiting for a board, by match and seat. It lives in memory, because tokens are never stored. */
export class WaitingRoom<Seat = number> {
  private readonly matches = new Map<string, Map<Seat, Waiter>>();

  constructor(
    private readonly clock: Clock,
    private readonly sender: MessageSender,
  ) {}

  /** Seats a player, in place of their earlier press, whose message it returns. */
  admit(
    matchId: string,
    seat: Seat,
    target: ReplyTarget,
    lapse?: { afterMs: number; onLapse(): void },
  ): ReplyTarget | undefined {
    const earlier = this.take(matchId, seat);
    const cancelLapse =
      lapse &&
      this.clock.after(lapse.afterMs, () => {
        this.take(matchId, seat);
        lapse.onLapse();
      });
    this.matches.set(
      matchId,
      (this.matches.get(matchId) ?? new Map()).set(seat, { target, cancelLapse }),
    );
    return earlier;
  }

  seatsIn(matchId: string): Seat[] {
    return [...(this.matches.get(matchId)?.keys() ?? [])];
  }

  targetOf(matchId: string, seat: Seat): ReplyTarget | undefined {
    return this.matches.get(matchId)?.get(seat)?.target;
  }

  take(matchId: string, seat: Seat): ReplyTarget | undefined {
    const waiters = this.matches.get(matchId);
    const waiter = waiters?.get(seat);
    waiter?.cancelLapse?.();
    waiters?.delete(seat);
    if (waiters?.size === 0) this.matches.delete(matchId);
    return waiter?.target;
  }

  /** Edits a waiting message, once Discord has accepted it. */
  async rewrite({ address, token, delivery }: ReplyTarget, blocks: Block[]): Promise<void> {
    if ((await delivery) === "accepted") await this.sender.edit(address, token, blocks);
  }

  close(): void {
    for (const id of this.matches.keys()) for (const seat of this.seatsIn(id)) this.take(id, seat);
  }
}
