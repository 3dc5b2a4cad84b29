import type { Reaction, Rules } from "../games/rules.ts";
import { msg, type Text } from "../ui/translator.ts";
import type {
  AnyStep,
  Decision,
  MoveEvent,
  Rejection,
  Removal,
  SessionEvent,
  TimerEvent,
} from "./events.ts";
import type { Mode, ModeContext } from "./mode.ts";
import type { GameEvent } from "./recording.ts";
import { readStamp } from "./render.ts";
import type { Session } from "./session.ts";

/** All that `decide` knows besides the session and the event. */
export interface DecisionContext extends ModeContext {
  mode: Mode;
  screen: ScreenReading;
}

/** What this process is doing with a session's message. */
export interface ScreenReading {
  /** A step is being shown, or its clock is running. */
  isActive: boolean;
  isPlayingFrames: boolean;
  /** The version whose frames were played last. A click on an earlier one is from an earlier turn. */
  framesVersion: number;
}

type AnyRules = Rules<unknown, unknown, unknown>;

/** A click that takes longer to be read has waited for the bot, and the excess is not charged. */
const USUAL_ARRIVAL_MS = 250;

const IGNORE = { type: "ignore" } as const;
const REDRAW = { type: "redraw" } as const;
const reject = (reason: Rejection) => ({ type: "reject", reason }) as const;

/** Says what an event does to a session. It reads no clock and touches nothing. */
export function decide(session: Session, event: SessionEvent, context: DecisionContext): Decision {
  const { mode } = context;
  const rules = mode.rules?.(session, context) ?? context.game;
  const isOver = session.result !== undefined;
  switch (event.type) {
    case "move":
      return decideMove(session, event, rules, context);
    case "resume": {
      if (isOver) return reject("over");
      if (context.clock.runsElsewhere) return reject("elsewhere");
      const step = recover(session, rules, context);
      return { type: "relocate", step, event: step && gameEvent("recover", context) };
    }
    case "wake": {
      const step = isOver ? undefined : mode.onWake?.(session, context);
      return step ? { type: "commit", step } : { type: "sleep" };
    }
    case "signal":
      if (isOver) return event.wantsBoard ? { type: "resendFinalFrame" } : reject("over");
      return fromReaction(mode.onSignal?.(session, event.signal, context));
    case "quit":
      return quit(session, rules, context, msg("board.replaced"));
    case "suspend":
      return suspend(session, context) ?? { type: "remove", notice: event.notice };
    case "leave": {
      const seat = findSeat(session, event.playerId);
      const step = isOver ? undefined : mode.onLeave?.(session, seat, context);
      if (step && step.result === undefined) return { type: "commit", step };
      return {
        type: "remove",
        notice: event.notice,
        ending: step && { ...step, result: step.result },
      };
    }
    default:
      return event.version === session.version
        ? decideTimer(session, event, rules, context)
        : IGNORE;
  }
}

function decideTimer(
  session: Session,
  { type }: TimerEvent,
  rules: AnyRules,
  context: DecisionContext,
): Decision {
  if (type === "idle")
    return suspend(session, context) ?? quit(session, rules, context, msg("board.leftIdle"));
  if (session.result !== undefined) return IGNORE;
  if (type === "boardLost")
    return context.mode.outlivesBoard
      ? IGNORE
      : quit(session, rules, context, msg("board.replaced"));
  const rule = type === "expire" ? rules.timer?.expire : rules.animation?.onThrottled;
  return fromReaction(rule?.(session.state), gameEvent(type, context));
}

function decideMove(
  session: Session,
  event: MoveEvent,
  rules: AnyRules,
  context: DecisionContext,
): Decision {
  const { move, text, at } = event;
  const { mode, screen, clock } = context;
  const seat = findSeat(session, event.playerId);
  if (move.tag !== (mode.tag ?? session.game)) return reject("over");
  if (seat === -1) return reject("stranger");
  if (move.version < session.board.version) return reject("moved");
  if (session.result !== undefined)
    return screen.isActive ? reject("over") : { type: "resendFinalFrame" };
  if (screen.isPlayingFrames) return IGNORE;
  if (session.recent.includes(event.interactionId)) return REDRAW;

  const recovered = recover(session, rules, context);
  if (recovered) return fromReaction(recovered, gameEvent("recover", context));
  if (isOutdated(session, event, rules, screen)) return REDRAW;

  const wait = Math.max(0, context.now - at - USUAL_ARRIVAL_MS);
  const elapsed = Math.round(Math.max(0, clock.elapsedMs - wait));
  const input = { type: "move", action: move.action, text, seat, at, elapsed } as const;
  const reaction = rules.play(session.state, input);
  // A press out of turn must not end the grace of a player whose own press is on its way.
  if (rules.timer && clock.isOverdue && !("refuse" in reaction) && isLate(session, event))
    return fromReaction(rules.timer.expire(session.state), gameEvent("expire", context));
  // Discord does not let a form answer a form.
  return "ask" in reaction && text !== undefined ? REDRAW : fromReaction(reaction, input);
}

/** An event of the game that is not a move. */
function gameEvent(type: Exclude<GameEvent["type"], "move">, { now }: ModeContext): GameEvent {
  return { type, at: now, elapsed: 0 };
}

function recover(session: Session, rules: AnyRules, { clock }: ModeContext): AnyStep | undefined {
  return clock.isInterrupted ? rules.timer?.recover(session.state) : undefined;
}

function isOutdated(
  session: Session,
  { move, stamp }: MoveEvent,
  rules: AnyRules,
  screen: ScreenReading,
): boolean {
  if (!rules.animation?.stableIds) return move.version !== session.version;
  const { version, duringFrames } = readStamp(stamp);
  return duringFrames || version < screen.framesVersion;
}

/** During the grace second, compare the click's timestamp with the message's. Both are Discord's. */
function isLate({ timeoutMs = 0 }: Session, { at, shownAt = at }: MoveEvent): boolean {
  return at - shownAt > timeoutMs;
}

/** A game that has not started, or has already ended, has no result left to record. */
function quit(session: Session, rules: AnyRules, context: ModeContext, notice: Text): Removal {
  const isUnderWay = session.result === undefined && rules.progress(session.state).started;
  const ending = isUnderWay ? rules.quit(session.state) : undefined;
  return { type: "remove", notice, ending, event: gameEvent("quit", context) };
}

function suspend(session: Session, context: DecisionContext): Removal | undefined {
  const kept = session.result === undefined ? context.mode.suspend?.(session, context) : undefined;
  return kept && { type: "remove", ...kept };
}

function fromReaction(
  reaction: Reaction<unknown, unknown, unknown> | undefined,
  event?: GameEvent,
): Decision {
  if (!reaction) return IGNORE;
  if ("refuse" in reaction) return { type: "refuse", text: reaction.refuse };
  return "ask" in reaction
    ? { type: "ask", question: reaction.ask }
    : { type: "commit", step: reaction, event };
}

export function findSeat({ players }: Session, playerId: string): number {
  return players.findIndex(({ id }) => id === playerId);
}
