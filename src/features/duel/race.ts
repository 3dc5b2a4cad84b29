import type { Effect } from "../../engine/effects.ts";
import type { BoardContext, ModeContext } from "../../engine/mode.ts";
import { childId } from "../../engine/session.ts";
import { describeScore, findScoring, type Game } from "../../games/game.ts";
import { MINUTE } from "../../lib/clock.ts";
import { type Block, type Button, type ButtonLook, button, row, text } from "../../ui/blocks.ts";
import { type MessageKey, msg, type Text, type Translator } from "../../ui/translator.ts";
import { isRoundBoard } from "../rounds/board.ts";
import { findBoard, findVariant, listBoardIds, startBoards, updateSeat } from "../rounds/round.ts";
import { areAllDone } from "../rounds/standings.ts";
import type { Match, MatchButton, MatchEnding, MatchSession, MatchStep, Seat } from "./match.ts";
import { callOff, matchId, RACE, settle, toRound, withSeat } from "./match.ts";
import { type Format, type MatchMode, matchMode } from "./mode.ts";
import { matchCard, nameAt } from "./views.ts";

/** How long a race waits for players who are not getting ready, or for the last ones to finish. */
const PATIENCE_MS = 5 * MINUTE;
/** A player who has waited this long may have looked away, so they are asked again. */
const READY_MS = 2 * MINUTE;

const common = matchMode(RACE, raceFormat, raceView);

/** A match in which everyone plays one deal on a private board. Its message shows the standings. */
export const raceMode: MatchMode = {
  ...common,
  // The players' own boards go on, even if the public message is deleted.
  outlivesBoard: true,
  children: {
    ids: (race) => (race.state.phase === "playing" ? listBoardIds(toRound(race)) : []),
    lastFrame: (t) => [text(t("match.boardOver"))],
    endNotice: "match.boardOver",
  },

  wakeAt({ state: { phase, seats, lapsesAt } }) {
    if (phase === "playing" && !seats.some(({ finished }) => finished)) return undefined;
    return Math.min(lapsesAt, ...seats.flatMap(({ readyUntil }) => readyUntil ?? []));
  },

  onWake(race, context) {
    const { state: match } = race;
    if (match.phase === "invited") return common.onWake(race, context);
    const step =
      match.phase === "ready" ? updateReady(match, context.now) : updateRace(race, match, context);
    const isSame = JSON.stringify(step.state.seats) === JSON.stringify(match.seats);
    return { ...step, isSilent: isSame && !step.result };
  },

  // The waiting messages can no longer be edited, so their players must press Ready again.
  afterDowntime({ state: match }, now) {
    if (match.phase === "invited") return match;
    const seats = match.seats.map((seat) =>
      seat.readyUntil ? { ...seat, readyUntil: now } : seat,
    );
    return { ...match, seats, lapsesAt: now + PATIENCE_MS };
  },

  effects(change) {
    const { game, before, after, now } = change;
    if (before.state.phase !== "ready" || after.result) return common.effects(change);
    if (after.state.phase === "playing") return startBoards(game, toRound(after), now);
    return after.players.flatMap(({ id }, seat): Effect[] =>
      before.state.seats[seat]?.readyUntil && !after.state.seats[seat]?.readyUntil
        ? [{ type: "showWaiting", playerId: id, draw: (t) => readyAgainView(t, after) }]
        : [],
    );
  },
};

function raceFormat(race: MatchSession, context: ModeContext): Format {
  const { now } = context;
  return {
    begin: (match) => ({ state: { ...match, phase: "ready", lapsesAt: now + PATIENCE_MS } }),
    ready(match, seat) {
      const lapsesAt = now + PATIENCE_MS;
      const next = { ...withSeat(match, seat, { readyUntil: now + READY_MS }), lapsesAt };
      if (!next.seats.every(({ readyUntil = 0 }) => readyUntil > now)) return { state: next };
      const seats = next.seats.map(({ readyUntil: _, ...racer }) => racer);
      return { state: { ...next, seats, phase: "playing" } };
    },
    forfeit: (match, seat) => updateRace(race, withSeat(match, seat, { out: "forfeit" }), context),
    rules: {
      play: () => ({ refuse: msg("match.refusal.ownBoards") }),
      quit: (match) =>
        match.phase === "playing"
          ? endRace(race, withStandings(race, match, context), context)
          : callOff(match, "lapsed"),
      progress: () => ({ started: true }),
    },
  };
}

function updateReady(match: Match, now: number): MatchStep {
  const seats = match.seats.map(({ readyUntil = 0, ...seat }) =>
    readyUntil > now ? { ...seat, readyUntil } : seat,
  );
  const next = { ...match, seats };
  return now >= match.lapsesAt ? callOff(next, "lapsed") : { state: next };
}

/** Each step on any board puts off the time at which the race stops waiting. */
function withStandings({ id }: MatchSession, match: Match, context: ModeContext): Match {
  const { game, children, now } = context;
  const seats = match.seats.map((seat, index) =>
    updateSeat(game, seat, findBoard(children, childId(id, index))),
  );
  // A finish that is read only after a restart counts from now, as the downtime must not.
  const hasNewFinish = seats.some(({ finished }, seat) => finished !== match.seats[seat]?.finished);
  const times = children.filter(isRoundBoard).map(({ data }) => data.changedAt ?? 0);
  const changedAt = hasNewFinish ? now : Math.max(...times);
  return { ...match, seats, lapsesAt: Math.max(match.lapsesAt, changedAt + PATIENCE_MS) };
}

function updateRace(race: MatchSession, match: Match, context: ModeContext): MatchStep {
  const next = withStandings(race, match, context);
  const racers = next.seats.filter(({ out }) => !out);
  const isDeserted = context.now >= next.lapsesAt && next.seats.some(({ finished }) => finished);
  return racers.length <= 1 || areAllDone(racers) || isDeserted
    ? endRace(race, next, context)
    : { state: next };
}

function endRace(race: MatchSession, match: Match, { game }: ModeContext): MatchEnding {
  return settle(match, findScoring(game, findVariant(game, toRound(race).deal)).best);
}

function raceView(race: MatchSession, game: Game, { t }: BoardContext): Block[] {
  const { state: match, result } = race;
  const variant = findVariant(game, toRound(race).deal);
  const status = (seat: Seat): Text => {
    if (match.phase === "ready")
      return msg(seat.readyUntil ? "match.seat.ready" : "match.seat.notReady");
    const score = describeScore(game, variant, seat.score);
    // Where the fewest moves win, a board that was given up would otherwise read as the better one.
    if (seat.finished && seat.failed) return msg("match.seat.unfinished", { score });
    if (!result)
      return msg(seat.finished ? "match.seat.finished" : "match.seat.playing", { score });
    const isCutShort = !seat.finished && !match.seats.some(({ out }) => out);
    return isCutShort ? msg("match.seat.unfinished", { score }) : score;
  };
  const standings = match.seats.map((seat, index) => `${nameAt(race, index)}: ${t(status(seat))}`);
  if (result) return [matchCard(t, game, race, ...standings)];

  const link = (name: MatchButton, label: MessageKey, look?: ButtonLook): Button =>
    button(matchId(race, name), { label: t(label), ...look });
  const isRacing = match.phase === "playing";
  const howTo = `-# ${t(isRacing ? "match.howToRace" : "match.howToReady")}`;
  return [
    matchCard(t, game, race, ...standings, howTo),
    isRacing
      ? row(link("board", "match.myBoard", { colour: "blue" }), link("forfeit", "match.forfeit"))
      : row(link("ready", "match.ready", { colour: "blue" }), link("off", "match.callOff")),
  ];
}

/** A restart forgets who is ready, so even the waiting message keeps a button. */
export function waitingView(t: Translator, race: MatchSession): Block[] {
  const again = button(matchId(race, "ready"), { label: t("match.stillReady") });
  return [text(t("match.waiting")), row(again)];
}

function readyAgainView(t: Translator, race: MatchSession): Block[] {
  const again = button(matchId(race, "ready"), { label: t("match.ready"), colour: "blue" });
  return [text(t("match.readyAgain")), row(again)];
}
