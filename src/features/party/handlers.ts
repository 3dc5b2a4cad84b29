import type { Request } from "../../discord/request.ts";
import type { Outcome } from "../../engine/events.ts";
import type { ReplyTarget } from "../../engine/ports.ts";
import { type Draft, newRandom, rootId } from "../../engine/session.ts";
import { sessionIdsOfPlayer } from "../../engine/session-queries.ts";
import type { Game, Options } from "../../games/game.ts";
import { type Reply, tell } from "../../ui/reply.ts";
import type { App } from "../app.ts";
import { replyFor, showOn } from "../boards/replies.ts";
import { isBlocked } from "../results/blocks.ts";
import { choiceId, listChoices } from "../results/leaderboards.ts";
import { findVariant, readOwnTarget, showBoard, showWaiting } from "../rounds/round.ts";
import { withSharedLook } from "../settings/preferences.ts";
import { findMember, listPresent } from "./lobby.ts";
import type { Control, PartyAction, PartySession, PartySignal } from "./party.ts";
import { isParty, PARTY, parseControlId, toOptions, toRound } from "./party.ts";
import { newParty } from "./rules.ts";
import { invitationView, waitingView } from "./views.ts";

/** Each open party holds a channel, so one person may not host more than this many. */
export const MAX_HOSTED = 2;

/** A channel has one party, so that its standings stay within the channel's rate limit. */
export async function openParty(
  request: Request,
  app: App,
  game: Game,
  options: Options,
): Promise<Reply> {
  const { t, player } = request;
  const { sessions, store, clock } = app;
  if (request.inBotDm) return tell(t("party.refusal.botDm"));
  if (request.forcedPrivateBy)
    return tell(t("party.refusal.unseen", { why: request.forcedPrivateBy }));
  if (await isBlocked(store.db, request.scope, player.id)) return tell(t("party.refusal.blocked"));
  const variant = findVariant(game, { slot: PARTY, options, random: newRandom() });
  // Simon's style applies to a level too, whose variant is that of all levels.
  const met = game.ranking.variants.filter(({ id }) => id === variant || options.level);
  const option = Object.entries(options)
    .filter(([name]) => name !== "level")
    .map((it) => it.join(":"))
    .find((it) => !met.some((dealt) => dealt.option === it));
  if (option) return tell(t("party.refusal.option", { game: game.title, option }));

  const key = `${PARTY}:${request.channelId}`;
  const hosted = await listHostedChannels(app, player.id);
  if (hosted.length >= MAX_HOSTED && !(await sessions.find("key", key))) {
    const channels = t.list(hosted.map((id) => `<#${id}>`));
    return tell(t("party.refusal.tooMany", { channels }));
  }
  const target = await withSharedLook(request, store.db, request.newMessageTarget(false), [player]);
  const draft: Draft<null> = {
    game: game.id,
    mode: PARTY,
    data: null,
    key,
    players: [player],
    options,
    home: request.scope,
  };
  const first = { state: newParty(player, variant, clock.now()) };
  const outcome = await sessions.start(draft, first, target);
  if (outcome.type !== "conflict") return replyOrOver(request, outcome, target);

  const { current } = outcome;
  if (isParty(current) && !findMember(current.state, player.id))
    return showOn(request.newMessageTarget(true), invitationView(t, current));
  const moved = { ...target, look: current.look };
  const resumed = await sessions.dispatch(current.id, { type: "resume" }, moved);
  return replyOrOver(request, resumed, moved);
}

async function listHostedChannels({ sessions, store }: App, player: string): Promise<string[]> {
  const ids = (await sessionIdsOfPlayer(store.db, player)).filter((id) => rootId(id) === id);
  const found = await Promise.all(ids.map((id) => sessions.find("id", id)));
  return found
    .filter(isParty)
    .filter(({ state, result }) => !result && state.host === player)
    .map(({ board }) => board.channelId);
}

/** Answers a party's buttons and its select. */
export async function pressControl(
  request: Request,
  app: App,
  args: string[],
): Promise<Reply | undefined> {
  const pressed = parseControlId(args);
  if (!pressed) return undefined;
  const { control, id } = pressed;
  const { t, player, scope } = request;
  if (control !== "leave" && (await isBlocked(app.store.db, scope, player.id))) {
    await send(request, app, id, { type: "leave", by: player.id });
    return tell(t("party.refusal.blocked"));
  }
  if (control === "start" || control === "next") await removeBlocked(request, app, id);
  return HANDLERS[control](request, app, id);
}

/** A member who was blocked after joining plays no further round, and cannot hold it up as its host. */
async function removeBlocked(request: Request, app: App, id: string): Promise<void> {
  const party = await app.sessions.find("id", id);
  for (const member of isParty(party) ? listPresent(party.state) : []) {
    if (await isBlocked(app.store.db, request.scope, member.id))
      await send(request, app, id, { type: "leave", by: member.id });
  }
}

type ControlHandler = (request: Request, app: App, id: string) => Promise<Reply | undefined>;

const HANDLERS: Record<Control, ControlHandler> = {
  async join(request, app, id) {
    const target = await readOwnTarget(request, app);
    const action = {
      type: "join",
      player: request.player,
      wantsPlain: target.look?.plain,
    } as const;
    return showOwnAfter(request, app, await send(request, app, id, action), target);
  },

  async board(request, app, id) {
    const target = await readOwnTarget(request, app);
    const party = await app.sessions.find("id", id);
    // If the public message has missed the end of a round, a press there shows it.
    const isStale =
      !isParty(party) || party.result || ["lobby", "podium"].includes(party.state.phase);
    if (isStale && !request.messageIsPrivate) return redraw(request, app, id, { type: "redraw" });
    if (!isParty(party) || party.result) return tell(request.t("party.refusal.over"));
    if (!findMember(party.state, request.player.id)) return tell(request.t("party.refusal.notIn"));
    return showOwn(request, app, party, target);
  },

  async leave(request, app, id) {
    const outcome = await send(request, app, id, { type: "leave", by: request.player.id });
    return outcome.type === "board" ? tell(request.t("party.left")) : refuse(request, outcome);
  },

  // The host never pressed Join, so Start may have to answer with their private message.
  async start(request, app, id) {
    const action = { type: "start", by: request.player.id, random: newRandom() } as const;
    if (app.sessions.privateMessages.find(id, action.by)) return redraw(request, app, id, action);
    const target = await readOwnTarget(request, app);
    return showOwnAfter(request, app, await send(request, app, id, action), target);
  },

  next: (request, app, id) => redraw(request, app, id, { type: "next", by: request.player.id }),
  end: (request, app, id) => redraw(request, app, id, { type: "end", by: request.player.id }),

  async choose(request, app, id) {
    const picked = listChoices(app.games).find((it) => choiceId(it) === request.values[0]);
    if (!picked) return undefined;
    const { game, variant } = picked;
    const choice = { game: game.id, options: toOptions(variant), variant: variant.id };
    return redraw(request, app, id, { type: "choose", by: request.player.id, choice });
  },
};

/** The public message follows by an edit, unless there is a `target`. */
function send(
  request: Request,
  { sessions }: App,
  id: string,
  action: PartyAction,
  target?: ReplyTarget,
): Promise<Outcome> {
  const messageId = request.messageIsPrivate ? undefined : request.message?.id;
  const signal: PartySignal = { ...action, messageId };
  return sessions.dispatch(
    id,
    { type: "signal", signal, wantsBoard: target !== undefined },
    target,
  );
}

async function redraw(request: Request, app: App, id: string, action: PartyAction): Promise<Reply> {
  const target = request.target();
  return replyOrOver(request, await send(request, app, id, action, target), target);
}

function showOwnAfter(
  request: Request,
  app: App,
  outcome: Outcome,
  target: ReplyTarget,
): Promise<Reply> | Reply {
  const party = outcome.type === "board" ? outcome.session : undefined;
  return isParty(party) && !party.result
    ? showOwn(request, app, party, target)
    : refuse(request, outcome);
}

/** A member's board if they have a seat in a running round, and otherwise a message that waits. */
async function showOwn(
  request: Request,
  app: App,
  party: PartySession,
  target: ReplyTarget,
): Promise<Reply> {
  const { t, player } = request;
  const seat = findMember(party.state, player.id)?.seat;
  const game = app.games.find(({ id }) => id === party.game);
  if (party.state.phase !== "playing" || !seat || seat.out || !game)
    return showWaiting(request, app, party.id, target, waitingView(t, party));
  const shown = await showBoard(request, app, game, toRound(party), target);
  if (shown === "finished") return tell(t("party.refusal.finished"));
  return shown === "over" ? tell(t("party.board.roundOver")) : shown;
}

function replyOrOver(request: Request, outcome: Outcome, target: ReplyTarget): Reply {
  return outcome.type === "reject"
    ? tell(request.t("party.refusal.over"))
    : replyFor(request, outcome, target, PARTY);
}

/** For an action that was meant to get a private answer. A party that it ended is shown by an edit. */
function refuse(request: Request, outcome: Outcome): Reply {
  return tell(request.t(outcome.type === "refuse" ? outcome.text : "party.refusal.over"));
}
