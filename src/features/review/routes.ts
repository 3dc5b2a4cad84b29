import type { Db } from "../../db/schema.ts";
import type { Routes } from "../../discord/command.ts";
import type { Request } from "../../discord/request.ts";
import { listEvents } from "../../engine/recording.ts";
import { childId, rootId } from "../../engine/session.ts";
import { parseRecording } from "../../engine/session-store.ts";
import type { Game } from "../../games/game.ts";
import { findLatestEnd } from "../../lib/calendar.ts";
import { UNICODE_ART } from "../../ui/art.ts";
import { type Block, button, row, text } from "../../ui/blocks.ts";
import { privateMessage, type Reply, update } from "../../ui/reply.ts";
import { countdown } from "../../ui/text.ts";
import { msg, type Text } from "../../ui/translator.ts";
import type { App } from "../app.ts";
import { namesOn } from "../results/ranks.ts";
import { findResults } from "../results/record.ts";
import { readPreferences } from "../settings/preferences.ts";
import { PAGE_SELECT_ID, pageId, parseReviewLink, REVIEW_ROUTE, SUMMARY_PAGE } from "./links.ts";
import { playerOption, replaySelect } from "./lists.ts";
import type { ReplayRow } from "./replays.ts";
import {
  findHeadings,
  findOutcome,
  findReplay,
  isMatch,
  KEEP_DAYS,
  type ReplayHeading,
  rankedSaveRecordings,
  toPlayedGame,
} from "./replays.ts";
import { describeReplay, viewMove, viewSummary } from "./view.ts";

/** No match has more players, since one select must list them. */
const MAX_SEATS = 25;

/** Every press reads the replay and checks who may see it, so no button outlives a deletion. */
export const REVIEW_ROUTES: Routes<App> = {
  async [REVIEW_ROUTE](request, app, args): Promise<Reply> {
    const link = parseReviewLink(args, request.values);
    if (!link) return { type: "acknowledge" };
    if (link.action === "page") return update(await viewPage(request, app, link.id, link.page));
    const id =
      link.action === "open"
        ? link.id
        : await findOwnBoard(request, app.store.db, link.id, link.seats);
    return privateMessage(await viewPage(request, app, id, SUMMARY_PAGE));
  },
};

/** The presser's own side of a match, or else the first player's. */
async function findOwnBoard(
  { player }: Request,
  db: Db,
  match: string,
  seats: number,
): Promise<string> {
  const boards = await listBoards(db, match, 0, seats);
  return (boards.find((board) => board.player === player.id) ?? boards[0])?.id ?? "";
}

async function viewPage(request: Request, app: App, id: string, page: number): Promise<Block[]> {
  const { t, player } = request;
  const { db } = app.store;
  const now = app.clock.now();
  const replay = await findReplay(db, id);
  const named = app.games.find((it) => it.id === replay?.game);
  const game = replay && named && toPlayedGame(named, replay);
  if (!replay || !game?.coach) return [text(t("review.refusal.gone", { days: KEEP_DAYS }))];
  const refusal = await findRefusal(request, db, replay, now);
  if (refusal) {
    const again = button(pageId(id, SUMMARY_PAGE, "again"), { label: t("common.tryAgain") });
    return [text(t(refusal)), ...(refusal.key === "review.refusal.elsewhere" ? [] : [row(again)])];
  }
  const review = await app.reviews.find(game, replay);
  if (!review) return [text(t("review.refusal.oldRules"))];

  const inSight = await countEventsInSight(db, replay);
  const moves = review.moves.filter(({ events }) => events <= inSight);
  const look = await readPreferences(db, player.id);
  const secretUntil = findSecretEnd(replay, now);
  const screen = {
    t,
    art: look.plain ? UNICODE_ART : app.art.artFor(game.art),
    narrow: look.narrow === true,
    game,
    coach: game.coach,
    replay,
    ...review,
    moves,
    outcome: (await findOutcome(db, replay)) ?? review.result?.outcome,
    watched: replay.player === player.id ? undefined : await findName(request, db, replay),
    secretUntil,
    showsAdvice: secretUntil === undefined && !(await isMatchOpen(db, replay)),
    isCutShort: moves.length < review.moves.length,
  };
  const move = moves[page - 1];
  if (move) return viewMove(screen, page, move);
  return [...viewSummary(screen), ...(await viewOtherSeats(request, db, game, replay))];
}

async function findName({ t, scope }: Request, db: Db, replay: ReplayHeading): Promise<string> {
  // A typed name belongs to solo games alone.
  const variant = replay.slot === "solo" ? replay.variant : "";
  const names = await namesOn(db, { ...replay, scope, variant }, [replay.player]);
  // Someone who has played only matches here is on no table, but their result has a name.
  const name = names.get(replay.player) ?? (await findResults(db, [replay.id]))[0]?.name;
  return name ?? t("review.someone");
}

/** The replays of a match's boards, from number `first` up to `end`. */
async function listBoards(
  db: Db,
  match: string,
  first: number,
  end: number,
): Promise<ReplayHeading[]> {
  const ids = Array.from({ length: end - first }, (_, index) => childId(match, first + index));
  const found = await findHeadings(db, ids);
  return found.sort((one, other) => ids.indexOf(one.id) - ids.indexOf(other.id));
}

/** Boards are numbered on from one round of a match to the next, and a round's results share a time. */
async function listRivals(db: Db, { id }: ReplayRow): Promise<ReplayHeading[]> {
  const match = rootId(id);
  const number = Number(id.slice(match.length + 1));
  const near = await listBoards(db, match, Math.max(0, number - MAX_SEATS), number + MAX_SEATS);
  const results = await findResults(db, [id, ...near.map((board) => board.id)]);
  const findEnd = (board: string): number | undefined => results.find((it) => it.id === board)?.at;
  const end = findEnd(id);
  return near.filter((board) => board.id !== id && end !== undefined && findEnd(board.id) === end);
}

/** In a match, a way to the other players' reviews. */
async function viewOtherSeats(
  request: Request,
  db: Db,
  game: Game,
  replay: ReplayRow,
): Promise<Block[]> {
  if (!isMatch(replay) || replay.scope !== request.guildId) return [];
  const { t } = request;
  const options = [];
  for (const seat of await listRivals(db, replay)) {
    options.push(
      playerOption(
        seat.id,
        await findName(request, db, seat),
        describeReplay(t, game, seat, await findOutcome(db, seat)),
      ),
    );
  }
  return replaySelect(PAGE_SELECT_ID, t("review.pick.seat"), options);
}

/** When a daily's deal stops being a secret, if that is still to come. */
function findSecretEnd({ day }: ReplayRow, now: number): number | undefined {
  const end = day === null ? now : findLatestEnd(day);
  return end > now ? end : undefined;
}

/** Why this person may not watch a replay. Its own player always may. */
async function findRefusal(
  { player, guildId }: Request,
  db: Db,
  replay: ReplayRow,
  now: number,
): Promise<Text | undefined> {
  if (replay.player === player.id) return undefined;
  // A daily shows on the table of every server where its player ran /daily.
  if (replay.scope !== guildId && (replay.slot !== "daily" || guildId === null))
    return msg("review.refusal.elsewhere");
  const until = findSecretEnd(replay, now);
  if (until) return msg("review.refusal.daily", { countdown: countdown(until) });
  return (await isMatchOpen(db, replay)) ? msg("review.refusal.match") : undefined;
}

/** How many events may be shown. Any more would give away what follows a save that still counts. */
async function countEventsInSight(db: Db, { run }: ReplayRow): Promise<number> {
  const saves = await rankedSaveRecordings(db, run);
  return Math.min(...saves.map((json) => (json ? listEvents(parseRecording(json)).length : 0)));
}

/** A match writes its results as it ends, under the ids of its players' boards. */
async function isMatchOpen(db: Db, replay: ReplayRow): Promise<boolean> {
  return isMatch(replay) && (await findResults(db, [replay.id])).length === 0;
}
