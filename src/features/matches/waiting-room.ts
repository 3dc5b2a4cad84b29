import type { Interaction } from "../../adapters/discord/request.ts";
import { type Surface, surfaceOf } from "../../engine/session.ts";
import { type Cancel, type Clock, MINUTE } from "../../lib/clock.ts";
import { type Block, type ButtonLook, button, row, text } from "../../ui/blocks.ts";

const READY_MS = 2 * MINUTE;

const WAITING = "You are ready. Keep watching: the game starts here when your opponent is.";
const ASKING_AGAIN = "Two minutes have passed. Press Ready again when you are.";

/** The first of a race's two players to press Ready. Their waiting message becomes their board. */
export interface Waiter {
  seat: number;
  board: Surface;
}

/** Who is ready, by duel. It is kept in memory alone, since the tokens in it cannot be stored. */
export class WaitingRoom {
  private readonly waiters = new Map<string, Waiter & { cancel: Cancel }>();

  constructor(
    private readonly clock: Clock,
    private readonly onLapse: (duel: string) => void,
  ) {}

  /** Answers the press. `readyId` is the `custom_id` of a Ready button. */
  admit(duel: string, seat: number, press: Interaction, readyId: string): void {
    const prompt = (line: string, look: ButtonLook): Block[] => [
      text(line),
      row(button(readyId, look)),
    ];
    const surface = surfaceOf(press, true);
    // A restart forgets who is ready, so even this message keeps a button.
    const shown = surface.send(prompt(WAITING, { label: "Still ready" }));
    const board: Surface = {
      ...surface,
      send: async (blocks) => ((await shown) === "accepted" ? press.edit(blocks) : "failed"),
    };
    const cancel = this.clock.after(READY_MS, () => {
      this.waiters.delete(duel);
      void board.send(prompt(ASKING_AGAIN, { label: "Ready", colour: "green" }));
      this.onLapse(duel);
    });
    this.waiters.set(duel, { seat, board, cancel });
  }

  seatIn(duel: string): number | undefined {
    return this.waiters.get(duel)?.seat;
  }

  take(duel: string): Waiter | undefined {
    const waiter = this.waiters.get(duel);
    waiter?.cancel();
    this.waiters.delete(duel);
    return waiter;
  }

  close(): void {
    for (const duel of this.waiters.keys()) this.take(duel);
  }
}
