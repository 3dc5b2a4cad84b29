import type { Request } from "../../discord/request.ts";
import { seatOf } from "../../engine/decide.ts";
import type { Draft, Session } from "../../engine/session.ts";
import { newRandom } from "../../engine/session.ts";
import type { Game, Options, Player } from "../../games/game.ts";
import { text } from "../../ui/blocks.ts";
import type { Reply } from "../../ui/reply.ts";
import { tell } from "../../ui/reply.ts";
import { plain } from "../../ui/text.ts";
import type { MessageKey } from "../../ui/translator.ts";
import type { App } from "../app.ts";
import { replyFor, showOn } from "../boards/replies.ts";
import { isBlocked } from "../results/blocks.ts";
import { withSharedLook } from "../settings/look.ts";
import { invite } from "./lobby.ts";
import { DUEL, HOST, isMatch, matchEvent, RACE, TURNS } from "./match.ts";

/** A game's command, run with `opponent`. */
export function challenge(request: Request, app: App, game: Game): Promise<Reply> | Reply {
  const { opponent: _, private: __, ...options } = request.options;
  const opponent = request.userOption("opponent");
  const refusal = refusalOf(request, opponent);
  if (refusal || !opponent) return tell(request.t(refusal ?? "match.refusal.noOpponent"));
  return postChallenge(request, app, game, { id: opponent.id, name: opponent.name }, options);
}

function refusalOf(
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
export async function postChallenge(
  request: Request,
  app: App,
  game: Game,
  opponent: Player,
  options: Options,
): Promise<Reply> {
  const { player, channelId, at } = request;
  if (await isBlocked(app.store.db, request.scope, player.id))
    return tell(request.t("match.refusal.blocked"));
  const target = await withSharedLook(request, app.store.db, request.newMessageTarget(false), [
    player,
    opponent,
  ]);
  const draft: Draft<null> = {
    game: game.id,
    mode: game.turns ? TURNS : RACE,
    data: null,
    key: [DUEL, game.id, channelId, ...[player.id, opponent.id].sort()].join(":"),
    players: [player, opponent],
    options,
    home: request.scope,
  };
  const hasLapsed = (current: Session): boolean =>
    isMatch(current) && current.state.phase === "invited" && at > current.state.lapsesAt;
  const outcome = await app.sessions.start(
    draft,
    invite(draft.players.length, newRandom(), at),
    target,
    {
      replace: (current) => (hasLapsed(current) ? { type: "quit" } : undefined),
    },
  );
  if (outcome.type === "conflict") return rejoin(request, app, game, outcome.current);
  if (outcome.type !== "board") return replyFor(request, outcome, target, DUEL);
  if (app.pings.mayPing(player.id, opponent.id)) return showOn(target, outcome.blocks, opponent.id);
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
  const seat = seatOf(session, request.player.id);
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
  const target = await withSharedLook(
    request,
    store.db,
    request.newMessageTarget(false),
    session.players,
  );
  return replyFor(
    request,
    await sessions.dispatch(session.id, { type: "resume" }, target),
    target,
    DUEL,
  );
}
