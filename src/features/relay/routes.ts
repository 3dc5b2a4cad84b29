import type { Routes } from "../../discord/command.ts";
import type { Request } from "../../discord/request.ts";
import type { Outcome } from "../../engine/events.ts";
import type { ReplyTarget } from "../../engine/ports.ts";
import type { Session } from "../../engine/session.ts";
import { asRelay, type Game, type Options } from "../../games/game.ts";
import { type Reply, tell } from "../../ui/reply.ts";
import type { App } from "../app.ts";
import { replyFor } from "../boards/replies.ts";
import { findMember } from "../party/lobby.ts";
import { isBlocked } from "../results/blocks.ts";
import { withSharedLook } from "../settings/preferences.ts";
import { openLobby } from "./mode.ts";
import { CONTROLS, type Control, isRelay, OPEN, RELAY, type RelaySignal } from "./relay.ts";

/** Besides `sound`, these are the options that ask for nothing that a relay lacks. */
const MET_OPTIONS = [`mode:${RELAY}`, "private:false", "style:lights"];

export const RELAY_ROUTES: Routes<App> = {
  [RELAY](request, app, [name, argument]) {
    const game = app.games.find(({ relay }) => relay);
    if (!game) return undefined;
    if (name === OPEN) return openRelay(request, app, game, argument ? { sound: argument } : {});
    const control = CONTROLS.find((it) => it === name);
    return control && argument ? pressControl(request, app, game, control, argument) : undefined;
  },
};

/** A channel has one relay. Asking for another joins it, or brings its message back. */
export async function openRelay(
  request: Request,
  app: App,
  game: Game,
  { sound, ...others }: Options,
): Promise<Reply> {
  const { t, player, scope } = request;
  const { sessions, store, clock } = app;
  const [option] = Object.entries(others).find((it) => !MET_OPTIONS.includes(it.join(":"))) ?? [];
  if (!game.relay) return tell(t("party.refusal.option", { game: game.title, option: "mode" }));
  if (option) return tell(t("party.refusal.option", { game: asRelay(game).title, option }));
  if (request.inBotDm || request.forcedPrivateBy) return tell(t("relay.refusal.unseen"));
  if (await isBlocked(store.db, scope, player.id)) return tell(t("relay.refusal.blocked"));

  const target = await withSharedLook(request, store.db, request.newMessageTarget(false), [player]);
  const options: Options = sound ? { sound } : {};
  const key = `${RELAY}:${request.channelId}`;
  const outcome = await sessions.start(
    { game: game.id, mode: RELAY, data: {}, key, players: [player], options, home: scope },
    { state: openLobby(player, clock.now()) },
    target,
  );
  if (outcome.type !== "conflict") return replyFor(request, outcome, target, game.id);

  const { current } = outcome;
  const lobby = isRelay(current) && current.state.phase === "lobby" ? current.state : undefined;
  if (lobby && !findMember(lobby, player.id)) {
    const signal: RelaySignal = { type: "join", player, look: target.look };
    const joined = await sessions.dispatch(current.id, { type: "signal", signal });
    return joined.type === "board"
      ? tell(t("relay.joined"))
      : replyFor(request, joined, target, game.id);
  }
  // Moving the board would take it from under a player whose clock is running.
  if (!lobby && sessions.isActive(current)) return tell(t("relay.refusal.begun"));
  return bringBack(request, app, current, target);
}

/** Anyone may bring back a relay that was interrupted, so that a forgotten one frees its channel. */
async function bringBack(
  request: Request,
  { sessions }: App,
  { id, game, look }: Session,
  target: ReplyTarget,
): Promise<Reply> {
  const outcome = await sessions.dispatch(id, { type: "resume" }, { ...target, look });
  return replyFor(request, outcome, target, game);
}

async function pressControl(
  request: Request,
  app: App,
  game: Game,
  type: Control,
  id: string,
): Promise<Reply> {
  const { t, player, scope } = request;
  const { sessions, store } = app;
  const send = (signal: RelaySignal, target?: ReplyTarget): Promise<Outcome> =>
    sessions.dispatch(id, { type: "signal", signal, wantsBoard: target !== undefined }, target);
  const relay = await sessions.find("id", id);
  const target = request.target();
  // The lobby is still on screen if the answer to Start was lost.
  if (isRelay(relay) && !relay.result && relay.state.phase !== "lobby" && !sessions.isActive(relay))
    return bringBack(request, app, relay, target);

  if (type !== "leave" && (await isBlocked(store.db, scope, player.id))) {
    if (isRelay(relay) && findMember(relay.state, player.id)) await send({ type: "leave", player });
    return tell(t("relay.refusal.blocked"));
  }
  // A member who was blocked after joining gets no seat.
  for (const member of type === "start" && relay ? relay.players : []) {
    if (await isBlocked(store.db, scope, member.id)) await send({ type: "leave", player: member });
  }
  const { look } = type === "join" ? await withSharedLook(request, store.db, target, [player]) : {};
  const signal = { type, player, look, messageId: request.message?.id };
  return replyFor(request, await send(signal, target), target, game.id);
}
