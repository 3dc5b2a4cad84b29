import { setImmediate as nextTurn } from "node:timers/promises";
import type { Store } from "../../db/store.ts";
import type { Request } from "../../discord/request.ts";
import type { MessageSender, ReplyTarget } from "../../engine/ports.ts";
import type { Draft, Session } from "../../engine/session.ts";
import { childId, rootId } from "../../engine/session.ts";
import type { Sessions, StartOutcome } from "../../engine/sessions.ts";
import type { Game } from "../../games/game.ts";
import type { Cancel, Clock } from "../../lib/clock.ts";
import { MINUTE, SECOND } from "../../lib/clock.ts";
import type { Logger } from "../../lib/log.ts";
import type { Block, ButtonLook } from "../../ui/blocks.ts";
import { button, row, text } from "../../ui/blocks.ts";
import type { Languages } from "../../ui/languages.ts";
import type { Reply } from "../../ui/reply.ts";
import { tell } from "../../ui/reply.ts";
import type { MessageKey } from "../../ui/translator.ts";
import { isOver, replyFor, showOn } from "../boards/replies.ts";
import { withOwnLook } from "../settings/look.ts";
import type { MatchSession } from "./match.ts";
import { DUEL, dealFor, isMatch, matchEvent } from "./match.ts";
import type { RaceBoard } from "./race-board.ts";
import { isRaceBoard, RACE_BOARD, resumeIfDealt } from "./race-board.ts";
import { matchLink, READY } from "./views.ts";
import { WaitingRoom } from "./waiting-room.ts";

/** The public message trails the boards by this much, so that a move stays one request. */
const STANDINGS_MS = 3 * SECOND;
/** How long a race waits for players who are not getting ready, or for the last ones to finish. */
const DESERTED_AFTER = 5 * MINUTE;

const READY_MS = 2 * MINUTE;

export interface RacesParts {
  sessions: Sessions;
  store: Store;
  sender: MessageSender;
  languages: Languages;
  clock: Clock;
  log: Logger;
}

/** What races need besides their sessions: the waiting room, and timers for the standings. */
export class Races {
  private readonly room: WaitingRoom;
  private readonly updateTimers = new Map<string, Cancel>();
  /** When anyone last acted in each match. It is in memory, so that downtime does not count. */
  private readonly lastActivity = new Map<string, number>();

  constructor(private readonly parts: RacesParts) {
    this.room = new WaitingRoom(parts.clock, parts.sender);
    parts.sessions.events.on("committed", (session) => this.onCommitted(session));
    parts.sessions.events.on("removed", (session) => isMatch(session) && this.forget(session.id));
  }

  /** The last player to press Ready starts everyone's board. */
  async ready(request: Request, game: Game, race: MatchSession, seat: number): Promise<Reply> {
    const { t } = request;
    const target = await this.boardTarget(request);
    const prompt = (line: MessageKey, look: ButtonLook): Block[] => [
      text(t(line)),
      row(button(matchLink(race, READY), look)),
    ];
    const earlier = this.room.admit(race.id, seat, target, {
      afterMs: READY_MS,
      onLapse: () => {
        void this.room.rewrite(
          target,
          prompt("match.readyAgain", { label: t("match.ready"), colour: "blue" }),
        );
        void this.update(race.id);
      },
    });
    if (earlier && !request.messageIsPrivate)
      void this.room.rewrite(earlier, [text(t("match.newerMessage"))]);

    const latest = await this.dispatchUpdate(race.id);
    // A restart forgets who is ready, so even the waiting message keeps a button.
    if (!isMatch(latest) || latest.state.phase !== "playing")
      return showOn(target, prompt("match.waiting", { label: t("match.stillReady") }));
    this.room.take(race.id, seat);
    for (const other of this.room.seatsIn(race.id)) {
      const waiting = this.room.take(race.id, other);
      if (waiting) await this.startBoard(game, latest, other, { ...waiting, isAnswered: true });
    }
    return this.showBoard(request, game, latest, seat);
  }

  /** Brings a player's board back, or deals it if they have none yet. */
  async showBoard(request: Request, game: Game, race: MatchSession, seat: number): Promise<Reply> {
    const target = await this.boardTarget(request);
    const started = await this.startBoard(game, race, seat, target);
    const outcome = await resumeIfDealt(this.parts.sessions, started, target);
    return outcome
      ? replyFor(request, outcome, target, DUEL)
      : tell(request.t("match.refusal.finished"));
  }

  /** Does what a restart, a failed write or an absent player left undone, for every live match. */
  async catchUp(live: readonly string[]): Promise<void> {
    for (const id of new Set([...live, ...this.lastActivity.keys()]))
      await nextTurn().then(() => this.update(id));
  }

  close(): void {
    this.room.close();
    for (const cancel of this.updateTimers.values()) cancel();
    this.updateTimers.clear();
  }

  private boardTarget(request: Request): Promise<ReplyTarget> {
    return withOwnLook(request, this.parts.store.db, request.target(true));
  }

  private startBoard(
    game: Game,
    { id, state, players, options, home }: MatchSession,
    seat: number,
    target: ReplyTarget,
  ): Promise<StartOutcome> {
    const draft: Draft<RaceBoard["data"]> = {
      id: childId(id, seat),
      game: game.id,
      mode: RACE_BOARD,
      data: { moved: false },
      players: [players[seat] ?? players[0]],
      options,
      home,
    };
    return this.parts.sessions.start(draft, dealFor(game, state, options), target);
  }

  private onCommitted(session: Session): void {
    if (!isMatch(session) && !(isRaceBoard(session) && !session.data.party)) return;
    const { clock } = this.parts;
    const id = rootId(session.id);
    this.lastActivity.set(id, clock.now());
    if (isMatch(session)) {
      if (session.result) this.forget(id);
    } else if (session.result) {
      void this.update(id);
    } else if (!this.updateTimers.has(id)) {
      this.updateTimers.set(
        id,
        clock.after(STANDINGS_MS, () => void this.update(id)),
      );
    }
  }

  private async update(id: string): Promise<void> {
    this.cancelUpdate(id);
    await this.dispatchUpdate(id).catch((err) =>
      this.parts.log.error({ err, session: id }, "A match was not brought up to date"),
    );
  }

  /** Returns the match if the event changed it. */
  private async dispatchUpdate(id: string): Promise<Session | undefined> {
    const { sessions, clock } = this.parts;
    const since = this.lastActivity.get(id) ?? clock.now();
    this.lastActivity.set(id, since);
    const isDeserted = clock.now() - since >= DESERTED_AFTER;
    const event = matchEvent({ type: "update", readySeats: this.room.seatsIn(id), isDeserted });
    const outcome = await sessions.dispatch(id, event);
    if (isOver(outcome)) this.forget(id);
    return outcome.type === "board" ? outcome.session : undefined;
  }

  private cancelUpdate(id: string): void {
    this.updateTimers.get(id)?.();
    this.updateTimers.delete(id);
  }

  private forget(id: string): void {
    this.cancelUpdate(id);
    this.lastActivity.delete(id);
    for (const seat of this.room.seatsIn(id)) {
      const waiting = this.room.take(id, seat);
      if (waiting)
        void this.room.rewrite(waiting, [
          text(this.parts.languages.of(waiting.token.locale)("match.boardOver")),
        ]);
    }
  }
}

declare module "../app.ts" {
  interface App {
    races: Races;
  }
}
