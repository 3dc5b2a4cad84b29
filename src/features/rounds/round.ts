// A round is one deal, played by several players on private boards. A race is one round, and a party
// is many. Each keeps its round in its own state, and describes it to these functions.

import type { Db } from "../../db/schema.ts";
import type { Request } from "../../discord/request.ts";
import type { Effect } from "../../engine/effects.ts";
import type { Change } from "../../engine/mode.ts";
import type { ReplyTarget } from "../../engine/ports.ts";
import { childId, type Draft, type Session } from "../../engine/session.ts";
import type { Game, Player, Setup } from "../../games/game.ts";
import type { Step } from "../../games/rules.ts";
import { dmScope } from "../../lib/shards.ts";
import type { Block } from "../../ui/blocks.ts";
import type { Reply } from "../../ui/reply.ts";
import type { App } from "../app.ts";
import { showOn } from "../boards/replies.ts";
import { findLevel } from "../journey/levels.ts";
import { recordResult } from "../results/record.ts";
import type { ResultRow } from "../results/tables.ts";
import { withOwnLook } from "../settings/preferences.ts";
import {
  isRoundBoard,
  keepBoardReplay,
  ROUND_BOARD,
  type RoundBoard,
  readStanding,
} from "./board.ts";
import type { SeatStanding } from "./standings.ts";

/** All that decides a deal. The option `level` holds the id of a level of the journey. */
export type Deal = Pick<Setup, "slot" | "random" | "options">;

/** One player's part in a round. */
export interface Entrant {
  player: Player;
  /** Numbers the player's board and its result. No two boards of one parent share a number. */
  board: number;
  seat: SeatStanding;
}

export interface Round {
  parent: Session;
  deal: Deal;
  entrants: readonly Entrant[];
}

/** Every duel and party deals here. `seats` is how many players share the board. */
export function dealRound(game: Game, deal: Deal, seats = 1): Step<unknown> {
  const level = findLevel(deal.options.level);
  return game.deal({ ...deal, level, seats, skipTitleScreen: true, isFair: deal.slot === "party" });
}

export const findVariant = (game: Game, deal: Deal): string =>
  game.progress(dealRound(game, deal).state).variant;

/** A finished board stays until the round ends, so that its player cannot be dealt another. */
export function listBoardIds({ parent, entrants }: Round): string[] {
  return entrants.flatMap(({ board, seat }) => (seat.out ? [] : childId(parent.id, board)));
}

export function findBoard(children: readonly Session[], id: string): RoundBoard | undefined {
  const board = children.find((child) => child.id === id);
  return board && isRoundBoard(board) ? board : undefined;
}

/** Copies how a seat stands from its board. Do it at every event, so no round ends on an old score. */
export function updateSeat<Seat extends SeatStanding>(
  game: Game,
  seat: Seat,
  board: RoundBoard | undefined,
): Seat {
  if (seat.finished) return seat;
  if (board) return { ...seat, ...readStanding(game, board) };
  return seat.out || seat.score > 0 ? seat : { ...seat, idle: true };
}

function draftBoard({ parent, deal }: Round, { player, board }: Entrant, now: number): Draft {
  const data: RoundBoard["data"] = {
    moved: false,
    party: deal.slot === "party" ? { dealtAt: now } : undefined,
  };
  const { id, game, options, home } = parent;
  return {
    id: childId(id, board),
    game,
    mode: ROUND_BOARD,
    data,
    players: [player],
    options,
    home,
  };
}

/** The effects that put a new round's boards on the players' private messages. */
export function startBoards(game: Game, round: Round, now: number): Effect[] {
  const first = dealRound(game, round.deal);
  return round.entrants.map((entrant) => ({
    type: "startChild",
    draft: draftBoard(round, entrant, now),
    first,
  }));
}

/** Keeps the replays of the unfinished boards that a step deletes. */
export async function keepUnfinishedReplays(
  db: Db,
  { game, children, now }: Change<Session>,
  { parent, entrants }: Round,
  isOver: boolean,
): Promise<void> {
  for (const entrant of entrants) {
    const board = findBoard(children, childId(parent.id, entrant.board));
    if (board && !board.result && (isOver || entrant.seat.out))
      await keepBoardReplay(db, game, board, now);
  }
}

/** Writes a result for each entrant who has an outcome, under the id of their board. It sets no best. */
export async function recordRound(
  db: Db,
  { game, now }: Change<Session>,
  { parent, deal, entrants }: Round,
  outcomes: readonly (ResultRow["outcome"] | undefined)[],
): Promise<void> {
  const variant = findVariant(game, deal);
  for (const [index, { player, board, seat }] of entrants.entries()) {
    const outcome = outcomes[index];
    if (!outcome) continue;
    await recordResult(db, {
      id: childId(parent.id, board),
      scope: parent.board.guildId ?? dmScope(player.id),
      game: game.id,
      variant,
      slot: deal.slot,
      player: player.id,
      name: player.name,
      outcome,
      score: seat.score,
      sort: null,
      at: now,
      day: null,
      stars: null,
      picture: "",
    });
  }
}

/** Where a player's own board goes: the clicked message if it is private, or else a new one. */
export const readOwnTarget = (request: Request, { store }: App): Promise<ReplyTarget> =>
  withOwnLook(request, store.db, request.target(true));

/** Answers with a private message that waits, and on which the player's next board will appear. */
export function showWaiting(
  request: Request,
  app: App,
  parentId: string,
  target: ReplyTarget,
  blocks: Block[],
): Reply {
  dismissOlderMessage(request, app, parentId);
  app.sessions.privateMessages.keep(parentId, request.player.id, target, true);
  return showOn(target, blocks);
}

/** Brings a player's board back, or deals it if they have none yet. */
export async function showBoard(
  request: Request,
  app: App,
  game: Game,
  round: Round,
  target: ReplyTarget,
): Promise<Reply | "finished" | "over"> {
  const { sessions, clock } = app;
  const entrant = round.entrants.find(({ player }) => player.id === request.player.id);
  if (!entrant) return "over";
  if (entrant.seat.finished) return "finished";
  dismissOlderMessage(request, app, round.parent.id);
  const draft = draftBoard(round, entrant, clock.now());
  const started = await sessions.start(draft, dealRound(game, round.deal), target);
  if (started.type === "board") return showOn(target, started.blocks);
  if (started.type !== "conflict") return "over";
  const resumed = await sessions.dispatch(started.current.id, { type: "resume" }, target);
  return resumed.type === "board" ? showOn(target, resumed.blocks) : "finished";
}

function dismissOlderMessage({ messageIsPrivate, player }: Request, app: App, id: string): void {
  if (!messageIsPrivate) app.sessions.privateMessages.dismiss(id, player.id, "match.newerMessage");
}
