import type { Routes } from "../../discord/command.ts";
import type { Request } from "../../discord/request.ts";
import { findSeat } from "../../engine/decide.ts";
import type { Rejection } from "../../engine/events.ts";
import { childId, type Draft, newRandom, type Session } from "../../engine/session.ts";
import type { Game, Options, Player } from "../../games/game.ts";
import { text } from "../../ui/blocks.ts";
import type { Link } from "../../ui/custom-id.ts";
import { privateMessage, type Reply, tell, update } from "../../ui/reply.ts";
import { plain } from "../../ui/text.ts";
import type { MessageKey } from "../../ui/translator.ts";
import type { App } from "../app.ts";
import { CANCEL, confirmation, YES } from "../boards/confirm.ts";
import { replyFor, showOn } from "../boards/replies.ts";
import { isBlocked } from "../results/blocks.ts";
import { findResults } from "../results/record.ts";
import { readOwnTarget, showBoard, showWaiting } from "../rounds/round.ts";
import { withSharedLook } from "../settings/preferences.ts";
import type { MatchButton, MatchSession } from "./match.ts";
import {
  DUEL,
  HOST,
  invite,
  isMatch,
  matchEvent,
  parseMatchId,
  RACE,
  TURNS,
  toRound,
} from "./match.ts";
import { mayPing } from "./mode.ts";
import { waitingView } from "./race.ts";

/** A game's command, run with `opponent`. */
export function challenge(
  request: Request,
  app: App,
  game: Game,
  { opponent: _, private: __, ...options }: Options,
): Promise<Reply> | Reply {
  const opponent = request.userOption("opponent");
  const refusal = findRefusal(request, opponent);
  if (refusal || !opponent) return tell(request.t(refusal ?? "match.refusal.noOpponent"));
  return postChallenge(request, app, game, { id: opponent.id, name: opponent.name }, options);
}

function findRefusal(
  { inBotDm, forcedPrivateBy, options, player }: Request,
  opponent: ReturnType<Request["userOption"]>,
): MessageKey | undefined {
  if (inBotDm) return "match.refusal.botDm";
  if (options.private === "true") return "match.refusal.private";
  if (forcedPrivateBy) return `match.refusal.${forcedPrivateBy}`;
  if (opponent?.id === player.id) return "match.refusal.self";
  if (opponent?.bot) return "match.refusal.bot";
  return opponent?.absent ? "match.refusal.absent" : undefined;
}

/** Two players have one duel of a game in a channel. It stays there, where both can see it. */
async function postChallenge(
  request: Request,
  app: App,
  game: Game,
  opponent: Player,
  options: Options,
): Promise<Reply> {
  const { player, channelId, at } = request;
  const { db } = app.store;
  if (await isBlocked(db, request.scope, player.id))
    return tell(request.t("match.refusal.blocked"));
  const players = [player, opponent] as const;
  const target = await withSharedLook(request, db, request.newMessageTarget(false), players);
  const draft: Draft<null> = {
    game: game.id,
    mode: game.turns ? TURNS : RACE,
    data: null,
    key: [DUEL, game.id, channelId, ...[player.id, opponent.id].sort()].join(":"),
    players,
    options,
    home: request.scope,
  };
  const hasLapsed = (current: Session): boolean =>
    isMatch(current) && current.state.phase === "invited" && at > current.state.lapsesAt;
  const outcome = await app.sessions.start(draft, invite(players.length, newRandom(), at), target, {
    replace: (current) => (hasLapsed(current) ? { type: "quit" } : undefined),
  });
  if (outcome.type === "conflict") return rejoin(request, app, game, outcome.current);
  if (outcome.type !== "board") return replyFor(request, outcome, target, DUEL);
  if (mayPing(app, player.id, opponent.id)) return showOn(target, outcome.blocks, opponent.id);
  return showOn(target, [
    ...outcome.blocks,
    text(`-# ${request.sharedT("match.notPinged", { name: plain(opponent.name) })}`),
  ]);
}

/** Asking again brings a match back, with no new ping. */
async function rejoin(
  request: Request,
  { sessions, store }: App,
  game: Game,
  session: Session,
): Promise<Reply> {
  const seat = findSeat(session, request.player.id);
  const match = isMatch(session) ? session.state : undefined;
  if (match?.phase === "invited" && seat !== HOST) {
    // Both have asked for it, as when both press Rematch.
    await sessions.dispatch(session.id, matchEvent({ type: "accept", seat }));
  } else if (
    match?.phase === "playing" &&
    game.turns &&
    seat !== game.turns.seat(match.board) &&
    sessions.isActive(session)
  ) {
    // Moving the board would take it from under the other player, with their clock running.
    return tell(request.t("match.refusal.waiting"));
  }
  const fresh = request.newMessageTarget(false);
  const target = await withSharedLook(request, store.db, fresh, session.players);
  const outcome = await sessions.dispatch(session.id, { type: "resume" }, target);
  return replyFor(request, outcome, target, DUEL);
}

export const DUEL_ROUTES: Routes<App> = {
  [DUEL]: (request, app, args) => {
    const [answer, id] = args;
    if (answer === CANCEL) return update([text(request.t("match.playOn"))]);
    if (answer === YES && id) return press(request, app, id, YES);
    const link = parseMatchId(args);
    if (link?.button === "rematch") return rematch(request, app, link);
    return link && press(request, app, link.sessionId, link.button);
  },
};

const turnAway = ({ t }: Request, reason: Rejection): Reply =>
  tell(t(`board.${reason}`, { game: DUEL }));

/** `YES` confirms a forfeit. */
async function press(
  request: Request,
  app: App,
  id: string,
  button: MatchButton | typeof YES,
): Promise<Reply> {
  const { t } = request;
  const match = await app.sessions.find("id", id);
  const game = app.games.find((it) => it.id === match?.game);
  if (!isMatch(match) || !game) return turnAway(request, "over");
  const seat = findSeat(match, request.player.id);
  if (seat === -1) return turnAway(request, "stranger");

  if (match.result || button === "off") {
    const target = request.target();
    // If the public message has missed the ending, a press there shows it.
    const event = matchEvent({ type: "callOff", seat }, !request.messageIsPrivate);
    return replyFor(request, await app.sessions.dispatch(id, event, target), target, DUEL);
  }
  if (button === "forfeit")
    return privateMessage(confirmation(t, DUEL, "match.askForfeit", "match.forfeit", id));
  if (button === YES) {
    const outcome = await app.sessions.dispatch(id, matchEvent({ type: "forfeit", seat }));
    return update([text(t(outcome.type === "board" ? "match.forfeited" : "match.boardOver"))]);
  }
  return match.mode === RACE
    ? enterRace(request, app, game, match, seat)
    : turnAway(request, "over");
}

/** Ready and My board. The last player to get ready starts everyone's board. */
async function enterRace(
  request: Request,
  app: App,
  game: Game,
  { id, state }: MatchSession,
  seat: number,
): Promise<Reply> {
  const { sessions } = app;
  const target = await readOwnTarget(request, app);
  const outcome =
    state.phase === "ready" && (await sessions.dispatch(id, matchEvent({ type: "ready", seat })));
  const race =
    outcome && outcome.type === "board" ? outcome.session : await sessions.find("id", id);
  if (!isMatch(race) || race.result) return turnAway(request, "over");
  if (race.state.phase === "ready")
    return showWaiting(request, app, id, target, waitingView(request.t, race));
  const shown = await showBoard(request, app, game, toRound(race), target);
  if (shown === "finished") return tell(request.t("match.refusal.finished"));
  return shown === "over" ? turnAway(request, "over") : shown;
}

/** The match's session is gone by now, so its results say who played. */
async function rematch(request: Request, app: App, link: Link): Promise<Reply> {
  const { game: gameId, ...options } = link.options;
  const game = app.games.find(({ id }) => id === gameId);
  const ids = [0, 1].map((seat) => childId(link.sessionId, seat));
  const sides = await findResults(app.store.db, ids);
  if (!game || sides.length < ids.length) return turnAway(request, "over");
  const [other, stranger] = sides.filter(({ player }) => player !== request.player.id);
  if (!other || stranger) return turnAway(request, "stranger");
  if (request.forcedPrivateBy) return tell(request.t(`match.refusal.${request.forcedPrivateBy}`));
  if (await app.members.hasLeft(request.guildId, other.player))
    return tell(request.t("match.refusal.departed", { name: plain(other.name) }));
  return postChallenge(request, app, game, { id: other.player, name: other.name }, options);
}
