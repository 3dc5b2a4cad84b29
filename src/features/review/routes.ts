import type { Db, ReplayRow } from "../../db/schema.ts";
import type { Routes } from "../../discord/command.ts";
import type { Request } from "../../discord/request.ts";
import { childId, rootId } from "../../engine/session.ts";
import type { Game } from "../../games/game.ts";
import { UNICODE_ART } from "../../ui/art.ts";
import { type Block, button, row, text } from "../../ui/blocks.ts";
import { privateMessage, type Reply, update } from "../../ui/reply.ts";
import type { App } from "../app.ts";
import { namesOn } from "../results/ranks.ts";
import { findResults } from "../results/record.ts";
import { readPreferences } from "../settings/preferences.ts";
import { eventsInSight, refusalOf, secretUntil } from "./access.ts";
import { MATCH, OPEN, PAGE, REVIEW_ROUTE, reviewId } from "./links.ts";
import { playerOption, replaySelect } from "./lists.ts";
import { findReplay, headingsOf, KEEP_DAYS, type ReplayHeading } from "./replays.ts";
import { describeReplay, SUMMARY_PAGE, viewMove, viewSummary } from "./view.ts";

/** No match has more players, since one select must list them. */
const MAX_SEATS = 25;

/** Every press reads the replay and checks who may see it, so no button outlives a deletion. */
export const REVIEW_ROUTES: Routes<App> = {
  async [REVIEW_ROUTE](request, app, [action, id = "", number]): Promise<Reply> {
    const show = (replayId: string | undefined, page = SUMMARY_PAGE): Promise<Block[]> =>
      viewPage(request, app, replayId ?? "", page);
    switch (action) {
      case OPEN:
        return privateMessage(await show(request.values[0] ?? id));
      case MATCH: {
        const seats = await boardsOf(app.store.db, id, 0, Number(number));
        const own = seats.find(({ player }) => player === request.player.id);
        return privateMessage(await show((own ?? seats[0])?.id));
      }
      case PAGE:
        return update(await show(request.values[0] ?? id, Number(number ?? SUMMARY_PAGE)));
      default:
        return { type: "acknowledge" };
    }
  },
};

async function viewPage(request: Request, app: App, id: string, page: number): Promise<Block[]> {
  const { t, player } = request;
  const { db } = app.store;
  const now = app.clock.now();
  const replay = await findReplay(db, id);
  const game = app.games.find((it) => it.id === replay?.game);
  if (!replay || !game?.coach) return [text(t("review.refusal.gone", { days: KEEP_DAYS }))];
  const refusal = await refusalOf(request, db, replay, now);
  if (refusal) {
    const again = button(reviewId(PAGE, id, SUMMARY_PAGE), { label: t("common.tryAgain") });
    return [text(t(refusal)), ...(refusal.key === "review.refusal.elsewhere" ? [] : [row(again)])];
  }
  const review = await app.reviews.of(game, replay);
  if (!review) return [text(t("review.refusal.oldRules"))];

  const inSight = await eventsInSight(db, replay);
  const moves = review.moves.filter(({ events }) => events <= inSight);
  const look = await readPreferences(db, player.id);
  const screen = {
    t,
    art: look.plain ? UNICODE_ART : app.art.artFor(game.art),
    narrow: look.narrow === true,
    game,
    coach: game.coach,
    replay,
    moves,
    summary: review.summary,
    watched: replay.player === player.id ? undefined : await nameOf(request, db, replay),
    secretUntil: secretUntil(replay, now),
    isCutShort: moves.length < review.moves.length,
  };
  const move = moves[page - 1];
  if (move) return viewMove(screen, page, move);
  return [...viewSummary(screen), ...(await otherSeats(request, db, game, replay))];
}

async function nameOf({ t, scope }: Request, db: Db, replay: ReplayHeading): Promise<string> {
  const names = await namesOn(db, { ...replay, scope }, [replay.player]);
  // Someone who has played only matches here is on no table, but their result has a name.
  const name = names.get(replay.player) ?? (await findResults(db, [replay.id]))[0]?.name;
  return name ?? t("review.someone");
}

/** The replays of a match's boards, from number `first` up to `end`. */
async function boardsOf(
  db: Db,
  match: string,
  first: number,
  end: number,
): Promise<ReplayHeading[]> {
  const ids = Array.from({ length: end - first }, (_, index) => childId(match, first + index));
  const found = await headingsOf(db, ids);
  return found.sort((one, other) => ids.indexOf(one.id) - ids.indexOf(other.id));
}

/** Boards are numbered on from one round of a match to the next, and a round's results share a time. */
async function rivalsOf(db: Db, { id }: ReplayRow): Promise<ReplayHeading[]> {
  const match = rootId(id);
  const number = Number(id.slice(match.length + 1));
  const near = await boardsOf(db, match, Math.max(0, number - MAX_SEATS), number + MAX_SEATS);
  const results = await findResults(db, [id, ...near.map((board) => board.id)]);
  const endOf = (board: string): number | undefined => results.find((it) => it.id === board)?.at;
  const end = endOf(id);
  return near.filter((board) => board.id !== id && end !== undefined && endOf(board.id) === end);
}

/** In a match, a way to the other players' reviews. */
async function otherSeats(
  request: Request,
  db: Db,
  game: Game,
  replay: ReplayRow,
): Promise<Block[]> {
  if (replay.slot === "solo" || replay.slot === "daily" || replay.scope !== request.guildId)
    return [];
  const { t } = request;
  const options = [];
  for (const seat of await rivalsOf(db, replay)) {
    options.push(
      playerOption(seat.id, await nameOf(request, db, seat), describeReplay(t, game, seat)),
    );
  }
  return replaySelect(reviewId(PAGE), t("review.pick.seat"), options);
}
