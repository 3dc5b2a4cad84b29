import { type Cancel, type Clock, MINUTE, SECOND } from "../clock.ts";
import type { Interaction } from "../discord/interaction.ts";
import type { Game } from "../games/game.ts";
import type { Logger } from "../log.ts";
import { sideId } from "../sessions/ending.ts";
import type { Sessions } from "../sessions/manager.ts";
import { type Session, type Surface, surfaceOf } from "../sessions/session.ts";
import { type Block, type ButtonLook, button, row, text } from "../ui/blocks.ts";
import { DUEL, gameIn } from "./duel-game.ts";
import { callOff, type Duel, dealFor, otherSeat, type Side, settle } from "./rules.ts";

const READY_MS = 2 * MINUTE;
/** The public message trails the boards by this much, so that a move stays one request. */
const STANDINGS_MS = 3 * SECOND;

const WAITING = "You are ready. The game starts here when your opponent is.";
const ASKING_AGAIN = "Two minutes have passed. Press Ready again when you are.";

/** The first of the two to press Ready. Their waiting message becomes their board. */
interface Waiter {
  seat: number;
  board: Surface;
  cancel: Cancel;
}

export interface RacesParts {
  games: readonly Game[];
  sessions: Sessions;
  clock: Clock;
  log: Logger;
}

/**
 * Duels on two boards. Each board is a session of its own, and the duel's session copies how they
 * stand. Ready is kept in memory alone, since the token that it holds cannot be stored.
 */
export class Races {
  private readonly waiters = new Map<string, Waiter>();
  private readonly refreshes = new Map<string, Cancel>();

  constructor(private readonly parts: RacesParts) {
    parts.sessions.events.on("step", (session) => this.noteStep(session));
  }

  /** Call it under `oneAtATime` for the duel. */
  async ready(interaction: Interaction, duel: Session, seat: number, again: string): Promise<void> {
    const { sessions } = this.parts;
    const surface = surfaceOf(interaction, true);
    const first = this.stopWaiting(duel.id);
    if (first?.seat !== otherSeat(seat)) {
      const elsewhere = first && !interaction.messageIsPrivate;
      if (elsewhere) void first.board.send([text("Your board will appear in the newer message.")]);
      this.wait(interaction, surface, duel.id, seat, again);
      return this.update(duel.id);
    }
    await sessions.change(duel.id, ({ state }) => ({
      state: { ...(state as Duel), phase: "racing", sides: [{ score: 0 }, { score: 0 }] },
    }));
    await this.openBoard(duel, first.seat, first.board);
    await this.openBoard(duel, seat, surface);
  }

  /** Brings a player's board back, or deals it if a crash came between the two deals. */
  async openBoard(duel: Session, seat: number, surface: Surface): Promise<void> {
    const { games, sessions } = this.parts;
    const id = sideId(duel.id, seat);
    const player = duel.players[seat];
    if (!player) return;
    if (await sessions.find("id", id)) return void (await sessions.resume(id, surface));
    const state = duel.state as Duel;
    const game = gameIn(games, state);
    const own = { id, game: game.id, options: state.options, home: duel.home, duel: duel.id };
    await sessions.open({ ...own, slot: "duel", players: [player] }, dealFor(game, state), surface);
  }

  /** Brings a duel's message up to date with its boards, and ends it when both are finished. */
  refresh(id: string): Promise<void> {
    this.refreshes.get(id)?.();
    this.refreshes.delete(id);
    const { sessions, log } = this.parts;
    return sessions
      .oneAtATime(id, () => this.update(id))
      .catch((err) => log.error({ err, session: id }, "A duel was not brought up to date"));
  }

  close(): void {
    for (const id of this.waiters.keys()) this.stopWaiting(id);
    for (const cancel of this.refreshes.values()) cancel();
    this.refreshes.clear();
  }

  private wait(by: Interaction, surface: Surface, id: string, seat: number, again: string): void {
    const prompt = (line: string, look: ButtonLook): Block[] => [
      text(line),
      row(button(again, look)),
    ];
    // A restart forgets who is ready, so even this message keeps a button.
    const shown = surface.send(prompt(WAITING, { label: "Still ready" }));
    const board: Surface = {
      ...surface,
      send: async (blocks) => ((await shown) === "accepted" ? by.edit(blocks) : "failed"),
    };
    const cancel = this.parts.clock.after(READY_MS, () => {
      this.waiters.delete(id);
      void board.send(prompt(ASKING_AGAIN, { label: "Ready", colour: "green" }));
      void this.refresh(id);
    });
    this.waiters.set(id, { seat, board, cancel });
  }

  private stopWaiting(id: string): Waiter | undefined {
    const waiter = this.waiters.get(id);
    waiter?.cancel();
    this.waiters.delete(id);
    return waiter;
  }

  private noteStep({ id, game, duel, ended }: Session): void {
    if (ended && (duel || game === DUEL)) void this.refresh(duel ?? id);
    else if (duel && !this.refreshes.has(duel)) {
      const cancel = this.parts.clock.after(STANDINGS_MS, () => void this.refresh(duel));
      this.refreshes.set(duel, cancel);
    }
  }

  private async update(id: string): Promise<void> {
    const { games, sessions, clock } = this.parts;
    const session = await sessions.find("id", id);
    if (!session || session.ended) return this.clearAway(id);
    const racing = (session.state as Duel).phase === "racing";
    const find = (seat: number) => (racing ? sessions.find("id", sideId(id, seat)) : undefined);
    const boards = [await find(0), await find(1)];

    await sessions.change(id, (latest) => {
      const duel = latest.state as Duel;
      const game = gameIn(games, duel);
      const unwatched = duel.phase === "invited" && sessions.stage.isInterrupted(latest);
      if (unwatched && clock.now() > duel.lapsesAt) return callOff(duel, "lapsed");
      if (duel.phase !== "ready" && duel.phase !== "racing") return undefined;

      const side = (seat: 0 | 1): Side => {
        if (duel.phase === "ready") return { score: 0, ready: this.waiters.get(id)?.seat === seat };
        const board = boards[seat];
        return board ? sideOf(game, board) : duel.sides[seat];
      };
      const next: Duel = { ...duel, sides: [side(0), side(1)] };
      if (next.sides.every(({ finished }) => finished)) return settle(game, next);
      return JSON.stringify(next.sides) === JSON.stringify(duel.sides)
        ? undefined
        : { state: next };
    });
  }

  private async clearAway(id: string): Promise<void> {
    const over = "This duel is over. Its own message shows how it ended.";
    void this.stopWaiting(id)?.board.send([text(over)]);
    for (const seat of [0, 1]) await this.parts.sessions.remove(sideId(id, seat), over);
  }
}

function sideOf(game: Game, { state, ended }: Session): Side {
  if (!ended) return { score: game.quit(state).result.score };
  return { score: ended.result.score, finished: true, failed: !ended.result.ranked };
}
