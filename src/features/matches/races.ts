import type { Interaction } from "../../adapters/discord/request.ts";
import { sideId } from "../../engine/ending.ts";
import type { Sessions } from "../../engine/manager.ts";
import { type Session, type Surface, surfaceOf } from "../../engine/session.ts";
import type { Game } from "../../games/game.ts";
import { type Cancel, type Clock, MINUTE, SECOND } from "../../lib/clock.ts";
import type { Logger } from "../../lib/log.ts";
import { text } from "../../ui/blocks.ts";
import { DUEL, gameIn } from "./duel-game.ts";
import { callOff, type Duel, dealFor, otherSeat, type Side, settle } from "./rules.ts";
import { WaitingRoom } from "./waiting-room.ts";

/** The public message trails the boards by this much, so that a move stays one request. */
const STANDINGS_MS = 3 * SECOND;
/** How long a race waits for players who are not getting ready, or for a last one who has left. */
const PATIENCE = 5 * MINUTE;

export interface RacesParts {
  games: readonly Game[];
  sessions: Sessions;
  clock: Clock;
  log: Logger;
}

/** Duels on two boards. Each is a session of its own, and the duel's session copies how they stand. */
export class Races {
  private readonly room: WaitingRoom;
  private readonly refreshes = new Map<string, Cancel>();
  /** When each race last showed life. In memory, so that downtime uses up no one's patience. */
  private readonly stirredAt = new Map<string, number>();

  constructor(private readonly parts: RacesParts) {
    this.room = new WaitingRoom(parts.clock, (id) => void this.refresh(id));
    parts.sessions.events.on("step", (session) => this.noteStep(session));
  }

  /** Call it under `oneAtATime` for the duel. */
  async ready(interaction: Interaction, duel: Session, seat: number, again: string): Promise<void> {
    const { sessions } = this.parts;
    const first = this.room.take(duel.id);
    if (first?.seat !== otherSeat(seat)) {
      const elsewhere = first && !interaction.messageIsPrivate;
      if (elsewhere) void first.board.send([text("Your board will appear in the newer message.")]);
      this.room.admit(duel.id, seat, interaction, again);
      return this.update(duel.id);
    }
    await sessions.change(duel.id, ({ state }) => ({
      state: { ...(state as Duel), phase: "racing", sides: [{ score: 0 }, { score: 0 }] },
    }));
    await this.openBoard(duel, first.seat, first.board);
    await this.openBoard(duel, seat, surfaceOf(interaction, true));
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

  /** Does what a restart, a failed write or an absent player left undone, for every live duel. */
  async catchUp(live: readonly string[]): Promise<void> {
    for (const id of new Set([...live, ...this.stirredAt.keys()])) await this.refresh(id);
  }

  close(): void {
    this.room.close();
    for (const cancel of this.refreshes.values()) cancel();
    this.refreshes.clear();
  }

  private noteStep({ id, game, duel, ended }: Session): void {
    if (duel || game === DUEL) this.stirredAt.set(duel ?? id, this.parts.clock.now());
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

    const stirredAt = this.stirredAt.get(id) ?? clock.now();
    this.stirredAt.set(id, stirredAt);
    const deserted = clock.now() - stirredAt >= PATIENCE;

    await sessions.change(id, (latest) => {
      const duel = latest.state as Duel;
      const game = gameIn(games, duel);
      const unwatched = duel.phase === "invited" && sessions.stage.isInterrupted(latest);
      if (unwatched && clock.now() > duel.lapsesAt) return callOff(duel, "lapsed");
      if (duel.phase !== "ready" && duel.phase !== "racing") return undefined;

      const side = (seat: 0 | 1): Side => {
        if (duel.phase === "ready") return { score: 0, ready: this.room.seatIn(id) === seat };
        const board = boards[seat];
        return board ? sideOf(game, board) : duel.sides[seat];
      };
      const next: Duel = { ...duel, sides: [side(0), side(1)] };
      const playing = next.sides.filter(({ finished }) => !finished).length;
      if (playing === 0 || (playing === 1 && deserted)) return settle(game, next);
      const nobodyReady = duel.phase === "ready" && this.room.seatIn(id) === undefined;
      if (nobodyReady && deserted) return callOff(duel, "lapsed");
      return JSON.stringify(next.sides) === JSON.stringify(duel.sides)
        ? undefined
        : { state: next };
    });
  }

  private async clearAway(id: string): Promise<void> {
    const over = "This duel is over. Its own message shows how it ended.";
    this.stirredAt.delete(id);
    void this.room.take(id)?.board.send([text(over)]);
    for (const seat of [0, 1]) await this.parts.sessions.remove(sideId(id, seat), over);
  }
}

function sideOf(game: Game, { state, ended }: Session): Side {
  if (!ended) return { score: game.quit(state).result.score };
  return { score: ended.result.score, finished: true, failed: !ended.result.ranked };
}
