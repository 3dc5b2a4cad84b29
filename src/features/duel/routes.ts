import type { Routes } from "../../discord/command.ts";
import type { Request } from "../../discord/request.ts";
import { seatOf } from "../../engine/decide.ts";
import type { Rejection } from "../../engine/events.ts";
import { childId } from "../../engine/session.ts";
import type { Link } from "../../ui/custom-id.ts";
import { parseLink } from "../../ui/custom-id.ts";
import type { Reply } from "../../ui/reply.ts";
import { tell } from "../../ui/reply.ts";
import { plain } from "../../ui/text.ts";
import type { App } from "../app.ts";
import { replyFor } from "../boards/replies.ts";
import { findResults } from "../results/record.ts";
import { postChallenge } from "./challenge.ts";
import { DUEL, isMatch, matchEvent, RACE } from "./match.ts";
import { CALL_OFF, FORFEIT, MY_BOARD, READY, REMATCH } from "./views.ts";

export const MATCH_ROUTES: Routes<App> = {
  [DUEL]: (request, app, args) => {
    const link = parseLink(args);
    if (link?.button === REMATCH) return rematch(request, app, link);
    return link && [READY, CALL_OFF, MY_BOARD, FORFEIT].includes(link.button)
      ? pressOnRace(request, app, link)
      : undefined;
  },
};

const turnAway = ({ t }: Request, reason: Rejection): Reply =>
  tell(t(`board.${reason}`, { game: DUEL }));

async function pressOnRace(
  request: Request,
  { games, sessions, races }: App,
  { button, sessionId }: Link,
): Promise<Reply> {
  const race = await sessions.find("id", sessionId);
  const game = games.find(({ id }) => id === race?.game);
  if (!isMatch(race) || !game) return turnAway(request, "over");
  const seat = seatOf(race, request.player.id);
  if (seat === -1) return turnAway(request, "stranger");

  if (race.result || button === FORFEIT || button === CALL_OFF) {
    const target = request.target();
    const signal = { type: button === FORFEIT ? "forfeit" : "callOff", seat } as const;
    // If the public message has missed the ending, a press there shows it.
    const event = matchEvent(signal, !request.messageIsPrivate);
    return replyFor(request, await sessions.dispatch(race.id, event, target), target, DUEL);
  }
  if (race.state.phase === "ready") return races.ready(request, game, race, seat);
  return race.mode === RACE && race.state.phase === "playing"
    ? races.showBoard(request, game, race, seat)
    : turnAway(request, "over");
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
