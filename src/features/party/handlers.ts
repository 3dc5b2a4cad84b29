import type { Request } from "../../discord/request.ts";
import type { Outcome } from "../../engine/events.ts";
import type { ReplyTarget } from "../../engine/ports.ts";
import { type Draft, newRandom } from "../../engine/session.ts";
import type { Game, Options } from "../../games/game.ts";
import { type Reply, tell } from "../../ui/reply.ts";
import type { App } from "../app.ts";
import { replyFor, showOn } from "../boards/replies.ts";
import { resumeIfDealt } from "../duel/race-board.ts";
import { isBlocked } from "../results/blocks.ts";
import { choiceId, listChoices } from "../results/leaderboards.ts";
import { withOwnLook, withSharedLook } from "../settings/look.ts";
import {
  dealRound,
  isParty,
  memberOf,
  optionsOf,
  PARTY,
  type PartyAction,
  type PartySession,
} from "./party.ts";
import { newParty } from "./rules.ts";
import { type Control, invitationView, waitingView } from "./views.ts";

/** A channel has one party, so that its standings stay within the channel's rate limit. */
export async function openParty(
  request: Request,
  { sessions, parties, store, clock }: App,
  game: Game,
  options: Options,
): Promise<Reply> {
  const { t, player } = request;
  if (request.inBotDm) return tell(t("party.refusal.botDm"));
  if (request.forcedPrivateBy)
    return tell(t("party.refusal.unseen", { why: request.forcedPrivateBy }));
  if (await isBlocked(store.db, request.scope, player.id)) return tell(t("party.refusal.blocked"));
  const { variant } = game.progress(dealRound(game, options, newRandom()).state);
  const dealt = game.ranking.variants.find(({ id }) => id === variant)?.option;
  const option = Object.entries(options)
    .map((it) => it.join(":"))
    .find((it) => it !== dealt);
  if (option) return tell(t("party.refusal.option", { game: game.title, option }));

  const target = await withSharedLook(request, store.db, request.newMessageTarget(false), [player]);
  const draft: Draft<null> = {
    game: game.id,
    mode: PARTY,
    data: null,
    key: `${PARTY}:${request.channelId}`,
    players: [player],
    options,
    home: request.scope,
  };
  const outcome = await sessions.start(
    draft,
    { state: newParty(player, variant, clock.now()) },
    target,
  );
  if (outcome.type === "board" && isParty(outcome.session)) parties.watch(outcome.session);
  if (outcome.type !== "conflict") return replyOrOver(request, outcome, target);

  const { current } = outcome;
  if (isParty(current) && !memberOf(current.state, player.id))
    return showOn(request.newMessageTarget(true), invitationView(t, current));
  // After a restart, the party must first get its time back.
  await parties.dispatch(current.id, { type: "tick" });
  const moved = { ...target, look: current.look };
  return replyOrOver(
    request,
    await sessions.dispatch(current.id, { type: "resume" }, moved),
    moved,
  );
}

type ControlHandler = (request: Request, app: App, id: string) => Promise<Reply | undefined>;

export const CONTROLS: Record<Control, ControlHandler> = {
  async join(request, app, id) {
    const { t, player, scope } = request;
    if (await isBlocked(app.store.db, scope, player.id)) return tell(t("party.refusal.blocked"));
    const target = await ownTarget(request, app);
    const outcome = await send(request, app, id, {
      type: "join",
      player,
      wantsPlain: target.look?.plain,
    });
    const party = partyOf(outcome);
    return party ? showOwn(request, app, party, target) : refusalOf(request, outcome);
  },

  async board(request, app, id) {
    const target = await ownTarget(request, app);
    const party = await app.sessions.find("id", id);
    // If the public message has missed the end of a round, a press there shows it.
    const isStale =
      !isParty(party) || party.result || ["lobby", "podium"].includes(party.state.phase);
    if (isStale && !request.messageIsPrivate) return redraw(request, app, id, { type: "redraw" });
    if (!isParty(party) || party.result) return tell(request.t("party.refusal.over"));
    if (!memberOf(party.state, request.player.id)) return tell(request.t("party.refusal.notIn"));
    return showOwn(request, app, party, target);
  },

  async leave(request, app, id) {
    const outcome = await send(request, app, id, { type: "leave", by: request.player.id });
    return outcome.type === "board" ? tell(request.t("party.left")) : refusalOf(request, outcome);
  },

  // The host never pressed Join, so Start may have to answer with their private message.
  async start(request, app, id) {
    const action = { type: "start", by: request.player.id, random: newRandom() } as const;
    if (app.parties.messageOf(id, action.by)) return redraw(request, app, id, action);
    const target = await ownTarget(request, app);
    const outcome = await send(request, app, id, action);
    const party = partyOf(outcome);
    return party ? showOwn(request, app, party, target) : refusalOf(request, outcome);
  },

  next: (request, app, id) => redraw(request, app, id, { type: "next", by: request.player.id }),
  end: (request, app, id) => redraw(request, app, id, { type: "end", by: request.player.id }),

  async choose(request, app, id) {
    const picked = listChoices(app.games).find((it) => choiceId(it) === request.values[0]);
    if (!picked) return undefined;
    const { game, variant } = picked;
    const choice = { game: game.id, options: optionsOf(variant), variant: variant.id };
    return redraw(request, app, id, { type: "choose", by: request.player.id, choice });
  },
};

const ownTarget = (request: Request, { store }: App): Promise<ReplyTarget> =>
  withOwnLook(request, store.db, request.target(true));

function partyOf(outcome: Outcome): PartySession | undefined {
  const session = outcome.type === "board" ? outcome.session : undefined;
  return isParty(session) && !session.result ? session : undefined;
}

/** The public message follows by an edit, unless there is a `target`. */
function send(
  request: Request,
  { parties }: App,
  id: string,
  action: PartyAction,
  target?: ReplyTarget,
): Promise<Outcome> {
  return parties.dispatch(
    id,
    action,
    request.messageIsPrivate ? undefined : request.message?.id,
    target,
  );
}

async function redraw(request: Request, app: App, id: string, action: PartyAction): Promise<Reply> {
  const target = request.target();
  return replyOrOver(request, await send(request, app, id, action, target), target);
}

/** A member's board if they have a seat in a running round, and otherwise a message that waits. */
async function showOwn(
  request: Request,
  { sessions, parties }: App,
  party: PartySession,
  target: ReplyTarget,
): Promise<Reply> {
  const { t, player } = request;
  const member = memberOf(party.state, player.id);
  const { phase, round } = party.state;
  if (phase !== "playing" || !member?.seat || member.seat.out) {
    parties.keepMessage(
      party.id,
      player.id,
      target,
      phase === "countdown" || (phase === "lobby" && round === 1),
    );
    return showOn(target, waitingView(t, party));
  }
  const started = await parties.dealBoard(party, { ...member, seat: member.seat }, target);
  const outcome = await resumeIfDealt(sessions, started, target);
  if (outcome?.type !== "board")
    return tell(t(outcome ? "party.board.roundOver" : "party.refusal.finished"));
  parties.keepMessage(party.id, player.id, target, false);
  return showOn(target, outcome.blocks);
}

function replyOrOver(request: Request, outcome: Outcome, target: ReplyTarget): Reply {
  return outcome.type === "reject"
    ? tell(request.t("party.refusal.over"))
    : replyFor(request, outcome, target, PARTY);
}

/** For an action that was meant to get a private answer. A party that it ended is shown by an edit. */
function refusalOf(request: Request, outcome: Outcome): Reply {
  return tell(request.t(outcome.type === "refuse" ? outcome.text : "party.refusal.over"));
}
