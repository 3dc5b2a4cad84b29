import { setImmediate as nextTurn } from "node:timers/promises";
import type { Outcome } from "../../engine/events.ts";
import type { EditToken, MessageSender, ReplyTarget } from "../../engine/ports.ts";
import { childId, type Draft, rootId, type Session } from "../../engine/session.ts";
import type { Sessions, StartOutcome } from "../../engine/sessions.ts";
import type { Game } from "../../games/game.ts";
import type { Step } from "../../games/rules.ts";
import { type Cancel, type Clock, SECOND } from "../../lib/clock.ts";
import type { Logger } from "../../lib/log.ts";
import { type Block, text } from "../../ui/blocks.ts";
import type { Languages } from "../../ui/languages.ts";
import type { Translator } from "../../ui/translator.ts";
import { isOver } from "../boards/replies.ts";
import { isRaceBoard, RACE_BOARD, type RaceBoard } from "../duel/race-board.ts";
import { WaitingRoom } from "../duel/waiting-room.ts";
import {
  dealRound,
  isParty,
  memberOf,
  type Party,
  type PartyAction,
  type PartySession,
  type PartySignal,
  type Seated,
  STANDINGS_MS,
  seated,
} from "./party.ts";
import { waitingView } from "./views.ts";

/** A phase that is overdue, because a write failed, is tried again this often. */
const RETRY_MS = 2 * SECOND;

export interface PartiesParts {
  games: readonly Game[];
  sessions: Sessions;
  sender: MessageSender;
  languages: Languages;
  clock: Clock;
  log: Logger;
}

/** What this process keeps in memory about one party. */
interface Watch {
  phase?: Party["phase"];
  dueAt?: number;
  cancelDue?: Cancel;
  cancelStandings?: Cancel;
}

/** What parties need besides their sessions: timers, and each player's private message. */
export class Parties {
  /** The boards that are being dealt, and the ticks under way. */
  readonly pending = new Set<Promise<unknown>>();
  private readonly room: WaitingRoom<string>;
  private readonly watches = new Map<string, Watch>();
  private isClosed = false;

  constructor(private readonly parts: PartiesParts) {
    this.room = new WaitingRoom(parts.clock, parts.sender);
    const { events } = parts.sessions;
    events.on("committed", (session) => this.onCommitted(session));
    events.on("removed", (session) => isParty(session) && this.forget(session.id));
    events.on("endingShown", (session, token) => void this.reuseBoard(session, token));
  }

  /** Starts to run a party's timers. */
  watch({ id, state }: PartySession): void {
    const watch = this.watches.get(id) ?? {};
    this.watches.set(id, Object.assign(watch, { phase: state.phase, dueAt: state.dueAt }));
    this.awaitDue(id);
  }

  /** With a `target`, the public message is redrawn as its answer. */
  async dispatch(
    id: string,
    action: PartyAction,
    messageId?: string,
    target?: ReplyTarget,
  ): Promise<Outcome> {
    const wasDown = this.watches.get(id)?.phase === undefined;
    if (!this.watches.has(id)) this.watches.set(id, {});
    const signal: PartySignal = { ...action, wasDown, messageId };
    const event = { type: "signal", signal, wantsBoard: target !== undefined } as const;
    const outcome = await this.parts.sessions.dispatch(id, event, target);
    if (isOver(outcome)) this.forget(id);
    return outcome;
  }

  /** Notes the private message that is to be this player's board, and retires their last one. */
  keepMessage(partyId: string, playerId: string, target: ReplyTarget, wasWaiting: boolean): void {
    const earlier = this.room.admit(partyId, playerId, target);
    if (earlier && wasWaiting && target.address.messageId === undefined)
      this.rewrite(earlier, (t) => [text(t("match.newerMessage"))]);
  }

  /** The player's private message, if the bot can still turn it into a board. */
  messageOf(partyId: string, playerId: string): ReplyTarget | undefined {
    const target = this.room.targetOf(partyId, playerId);
    return target && this.parts.sender.isUsable(target.token) ? target : undefined;
  }

  dealBoard(
    party: PartySession,
    { id, name, seat }: Seated,
    target: ReplyTarget,
    deal = this.dealOf(party),
  ): Promise<StartOutcome> {
    const draft: Draft<RaceBoard["data"]> = {
      id: childId(party.id, seat.board),
      game: party.game,
      mode: RACE_BOARD,
      data: { moved: false, party: { dealtAt: this.parts.clock.now() } },
      players: [{ id, name }],
      options: party.options,
      home: party.home,
    };
    return this.parts.sessions.start(draft, deal, target);
  }

  /** Does what a restart or a failed write left undone, for every live party. */
  async catchUp(live: readonly string[]): Promise<void> {
    for (const id of new Set([...live, ...this.watches.keys()]))
      await nextTurn().then(() => this.tick(id));
  }

  async close(): Promise<void> {
    this.isClosed = true;
    for (const id of this.watches.keys()) this.stopTimers(id);
    await Promise.all(this.pending);
  }

  private onCommitted(session: Session): void {
    const watch = this.watches.get(rootId(session.id));
    // A deletion can change a party that another process runs.
    if (!watch || this.isClosed) return;
    if (isParty(session)) this.onPartyChanged(session, watch.phase);
    else if (session.result) this.tickSoon(rootId(session.id));
    else
      watch.cancelStandings ??= this.parts.clock.after(STANDINGS_MS, () =>
        this.tickSoon(rootId(session.id)),
      );
  }

  private onPartyChanged(party: PartySession, earlier: Party["phase"] | undefined): void {
    const { id, state, result } = party;
    const isNew = (phase: Party["phase"]): boolean => state.phase === phase && earlier !== phase;
    // A message that has been a board keeps its ending until the next countdown.
    const isWaiting = earlier === "countdown" || (earlier === "lobby" && state.round === 1);
    for (const player of this.room.seatsIn(id)) {
      const target = this.messageOf(id, player);
      if (result || !memberOf(state, player)) {
        this.room.take(id, player);
        if (target && isWaiting)
          this.rewrite(target, (t) => [text(t(result ? "party.refusal.over" : "party.left"))]);
      } else if (target && (isNew("countdown") || (isNew("lobby") && isWaiting))) {
        this.rewrite(target, (t) => waitingView(t, party));
      }
    }
    if (result) this.forget(id);
    else this.watch(party);
    if (isNew("playing") && earlier) this.track(id, this.dealBoards(party));
  }

  private async dealBoards(party: PartySession): Promise<void> {
    const deal = this.dealOf(party);
    for (const member of seated(party.state)) {
      await nextTurn();
      const target = this.messageOf(party.id, member.id);
      if (!target || this.isClosed) continue;
      // One board that fails must not keep the others from their players. My board deals it again.
      await this.dealBoard(party, member, { ...target, isAnswered: true }, deal).catch((err) =>
        this.parts.log.error({ err, session: party.id }, "A party's board was not dealt"),
      );
    }
  }

  private dealOf({ game: id, options, state }: PartySession): Step<unknown> {
    const game = this.parts.games.find((it) => it.id === id);
    if (!game) throw new Error(`This release cannot play ${id}`);
    return dealRound(game, options, state.random);
  }

  /** The last click on a finished board has the freshest token, for the next round's board. */
  private async reuseBoard(
    board: Session,
    lastToken: Promise<EditToken | undefined>,
  ): Promise<void> {
    if (!isRaceBoard(board) || !board.data.party) return;
    const [partyId, [player]] = [rootId(board.id), board.players];
    const token = await lastToken;
    const known = this.room.targetOf(partyId, player.id);
    if (!token || !known || token.receivedAt <= known.token.receivedAt) return;
    const interactionId = board.recent[0] ?? known.interactionId;
    this.room.admit(partyId, player.id, { ...known, interactionId, token, address: board.board });
  }

  private rewrite(target: ReplyTarget, draw: (t: Translator) => Block[]): void {
    if (!this.parts.sender.isUsable(target.token)) return;
    void this.room.rewrite(target, draw(this.parts.languages.of(target.token.locale)));
  }

  private tickSoon(id: string): void {
    this.track(id, this.tick(id));
  }

  private async tick(id: string): Promise<void> {
    const watch = this.watches.get(id);
    watch?.cancelStandings?.();
    if (watch) watch.cancelStandings = undefined;
    await this.dispatch(id, { type: "tick" }).catch((err) =>
      this.parts.log.error({ err, session: id }, "A party was not brought up to date"),
    );
    // A timer may also fire a little early, and find nothing due.
    this.awaitDue(id);
  }

  private awaitDue(id: string): void {
    const { clock } = this.parts;
    const watch = this.watches.get(id);
    if (watch?.dueAt === undefined || this.isClosed) return;
    const left = watch.dueAt - clock.now();
    watch.cancelDue?.();
    watch.cancelDue = clock.after(left > 0 ? left : RETRY_MS, () => this.tickSoon(id));
  }

  private track(id: string, work: Promise<void>): void {
    const tracked: Promise<unknown> = work
      .catch((err) => this.parts.log.error({ err, session: id }, "A party's round did not begin"))
      .finally(() => this.pending.delete(tracked));
    this.pending.add(tracked);
  }

  private stopTimers(id: string): void {
    const watch = this.watches.get(id);
    watch?.cancelDue?.();
    watch?.cancelStandings?.();
  }

  private forget(id: string): void {
    this.stopTimers(id);
    this.watches.delete(id);
    for (const player of this.room.seatsIn(id)) this.room.take(id, player);
  }
}

declare module "../app.ts" {
  interface App {
    parties: Parties;
  }
}
