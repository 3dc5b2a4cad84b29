import { SnowflakeUtil } from "discord.js";
import type { Gateway } from "../adapters/discord/gateway.ts";
import type { Interaction } from "../adapters/discord/request.ts";
import type { Delivery, Sender } from "../adapters/discord/sender.ts";
import type { Speaker } from "../adapters/voice/speaker.ts";
import type { Game, Step } from "../games/game.ts";
import { type Clock, SECOND } from "../lib/clock.ts";
import { type Block, text } from "../ui/blocks.ts";
import { Boards } from "./boards.ts";
import { draw, readStamp } from "./draw.ts";
import { type Curtain, Performance, type Wings } from "./performance.ts";
import type { Session, Surface } from "./session.ts";
import { MOVED } from "./text.ts";

/** Even a brief outage this close to a deadline may have swallowed the click that would meet it. */
const LAST_MOMENTS = 6 * SECOND;

interface Act {
  session: Session;
  startedAt: number;
  performance: Performance;
  /** The version of the last show. A click made on an earlier frame belongs to an earlier turn. */
  showVersion: number;
}

export interface StageParts {
  sender: Sender;
  speaker: Speaker;
  clock: Clock;
  gateway: Pick<Gateway, "wasDown" | "wasDownForLong">;
}

/** Called when a performance is over. The session is the one that it last showed. */
export type CurtainCall = (session: Session, curtain: Curtain) => Promise<void>;

/**
 * All that sessions have outside the store: frames on their way, deadlines, tokens and sound. A
 * timed session that is not on stage was interrupted, and recovers at its next click.
 */
export class Stage {
  readonly boards: Boards;
  private readonly acts = new Map<string, Act>();

  constructor(
    private readonly parts: StageParts,
    private readonly onCurtain: CurtainCall,
  ) {
    this.boards = new Boards(parts.sender);
  }

  /** How many sessions have a frame on its way or a clock running. */
  get size(): number {
    return this.acts.size;
  }

  /** Carries out a stored step. With no surface, edits the session's board. */
  present(game: Game, session: Session, step: Step<unknown>, surface?: Surface): void {
    const earlier = this.acts.get(session.id);
    earlier?.performance.stop();
    const act: Act = {
      session,
      startedAt: this.parts.clock.now(),
      performance: new Performance(step, this.parts.clock, game.throttled !== undefined),
      showVersion: step.show ? session.version : (earlier?.showVersion ?? 0),
    };
    this.acts.set(session.id, act);
    void this.follow(act, act.performance.run(this.wings(game, act, step, surface)));
  }

  /** Shows a finished session whose last frame never reached Discord. */
  encore(game: Game, session: Session, surface: Surface): void {
    this.present(game, session, { state: session.state }, surface);
  }

  /** Draws the board as it stands. A show or a clock goes on as it was. */
  redraw(game: Game, session: Session, surface: Surface): Promise<Delivery> {
    return this.boards.send(session, surface, this.picture(game, session));
  }

  /** Retires the board of `from`, and carries on with `to` on a new one. */
  move(game: Game, from: Session, to: Session, surface: Surface): void {
    const act = this.actOf(from);
    if (act) act.session = to;
    this.retire(from, surface);
    void this.redraw(game, to, surface).then((delivery) => {
      if (delivery !== "accepted") this.interrupt(to.id);
    });
  }

  /** Lets go of a session's board, and says so there unless `next` is about to take it over. */
  retire(session: Session, next?: Surface, lastFrame: Block[] = [text(MOVED)]): void {
    const { messageId } = session.board;
    const takenOver = messageId !== undefined && messageId === next?.place.messageId;
    void this.boards.release(session, takenOver ? undefined : lastFrame);
  }

  /** Stops a session's show, clock and sound. */
  interrupt(id: string): void {
    this.acts.get(id)?.performance.stop();
    this.acts.delete(id);
    this.parts.speaker.finish(id);
  }

  has(session: Session): boolean {
    return this.actOf(session) !== undefined;
  }

  isInterrupted(session: Session): boolean {
    if (session.wait === undefined) return false;
    const act = this.actOf(session);
    return !act || this.parts.gateway.wasDownForLong(session.board.guildId, act.startedAt);
  }

  isShowing(session: Session): boolean {
    return this.actOf(session)?.performance.isShowing ?? false;
  }

  elapsed(session: Session): number {
    return session.wait === undefined ? 0 : (this.actOf(session)?.performance.elapsed ?? 0);
  }

  /** Whether a click on steady buttons was made during a show, or before the last one. */
  isOutOfTurn(session: Session, { message }: Interaction): boolean {
    const { version, inShow } = readStamp(message);
    return inShow || version < (this.actOf(session)?.showVersion ?? 0);
  }

  /** A click that arrives in the grace is judged by two of Discord's own times. */
  isLate(session: Session, { at, message }: Interaction): boolean {
    if (!message || !this.actOf(session)?.performance.isOverdue) return false;
    const editedAt = Date.parse(message.edited_timestamp ?? message.timestamp);
    // Discord does not document whether the answer to a click counts as an edit.
    const clickedAt = SnowflakeUtil.timestampFrom(session.recent[0] ?? message.id);
    return at - Math.max(editedAt, clickedAt) > (session.wait ?? 0);
  }

  picture(game: Game, session: Session): Block[] {
    return draw(game, session, {
      now: this.parts.clock.now(),
      elapsed: this.elapsed(session),
      cue: this.actOf(session)?.performance.cue,
      silence: game.tones && this.parts.speaker.silence(session.id),
    });
  }

  close(): void {
    for (const id of this.acts.keys()) this.interrupt(id);
  }

  /** Another process may have written a later version, which makes what we hold void. */
  private actOf(session: Session): Act | undefined {
    const act = this.acts.get(session.id);
    return act?.session.version === session.version ? act : undefined;
  }

  private async follow(act: Act, running: Promise<Curtain>): Promise<void> {
    const { id } = act.session;
    const curtain = await running;
    const unheard = curtain === "expired" && this.missedClicks(act);
    await this.onCurtain(act.session, unheard ? "failed" : curtain);
    if (this.acts.get(id) === act) this.interrupt(id);
  }

  private missedClicks({ session, startedAt }: Act): boolean {
    const { gateway, clock } = this.parts;
    const lately = Math.max(startedAt, clock.now() - LAST_MOMENTS);
    return this.isInterrupted(session) || gateway.wasDown(session.board.guildId, lately);
  }

  private wings(game: Game, act: Act, step: Step<unknown>, surface?: Surface): Wings {
    const { speaker } = this.parts;
    const { id, slot, options, board, players, ended } = act.session;
    // In a daily or a duel, the notes would give the deal away to the whole voice channel.
    const audible = game.tones !== undefined && slot === "solo" && options.sound !== "false";
    const listener = { sessionId: id, guildId: board.guildId, userId: players[0].id };
    const soundReady = audible && step.show ? speaker.join(listener) : undefined;
    if (audible && step.tone) speaker.play(id, [step.tone]);
    if (audible && ended) speaker.finish(id);

    let unused = surface;
    return {
      soundReady,
      play: ({ tones }) => {
        if (audible && tones) speaker.play(id, tones);
      },
      send: () => {
        const [first, blocks] = [unused, this.picture(game, act.session)];
        unused = undefined;
        return first
          ? this.boards.send(act.session, first, blocks)
          : this.boards.tryEdit(act.session, blocks);
      },
    };
  }
}
