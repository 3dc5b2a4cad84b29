import type { Coach, SceneContext } from "../../games/coach.ts";
import { describeScore, type Game } from "../../games/game.ts";
import { drawStars } from "../../games/level.ts";
import { MINUTE, SECOND } from "../../lib/clock.ts";
import { type Block, type Button, button, card, GOLD, row, text } from "../../ui/blocks.ts";
import { ICONS } from "../../ui/icons.ts";
import { countdown, plain } from "../../ui/text.ts";
import { msg, type Text } from "../../ui/translator.ts";
import type { ResultRow } from "../results/tables.ts";
import { inertId, pageId, SUMMARY_PAGE } from "./links.ts";
import type { ReplayRow } from "./replays.ts";
import { isMatch, toPlayedGame } from "./replays.ts";
import type { JudgedMove, Review } from "./reviews.ts";

const KEY_MOMENTS = 2;

/** One person's copy of a review. */
export interface ReviewScreen extends Review, Pick<SceneContext, "t" | "art" | "narrow"> {
  game: Game;
  coach: Coach;
  replay: ReplayRow;
  outcome?: ResultRow["outcome"];
  /** The name of the player who is being watched. It is missing in a player's own review. */
  watched?: string;
  /** Set while better moves are held back. */
  secretUntil?: number;
  /** It is false while others can still play the same deal, in a daily or in a round. */
  showsAdvice: boolean;
  /** The last moves are left out, because a save can still be played on from there. */
  isCutShort: boolean;
}

export function viewSummary(screen: ReviewScreen): Block[] {
  const { t, art, game, coach, moves, summary, secretUntil, isCutShort } = screen;
  const moments = keyMoments(moves);
  const nameMove = (page: number): string => t("review.move", { move: coach.move, page });
  const holdsAdvice = secretUntil !== undefined && moves.some(({ advice }) => advice);
  const lines = summary.lines.map((line) => say(screen, line));
  const overview = card(
    GOLD,
    text(`### ${art.inText(game.icon)} ${t("review.title", { game: game.title })}`, byline(screen)),
    text(...(lines.length > 0 ? lines : [t("review.noMoves")])),
    ...(moments.length > 0
      ? [
          text(
            t("review.moments"),
            ...moments.map(([page, move]) => `- **${nameMove(page)}:** ${commentOn(screen, move)}`),
          ),
        ]
      : []),
    ...(screen.lacksStart ? [text(t("review.lacksStart"))] : []),
    ...(holdsAdvice ? [text(t("review.adviceLater", { countdown: countdown(secretUntil) }))] : []),
    ...(isCutShort ? [text(t("review.cutShort"))] : []),
  );
  if (moves.length === 0) return [overview];
  const toMoments = moments.map(([page]) => turnTo(screen, page, `moment${page}`, nameMove(page)));
  return [
    overview,
    ...(toMoments.length > 0 ? [row(...toMoments)] : []),
    row(
      turnTo(screen, 1, "start", t("review.fromStart"), true),
      turnTo(screen, nextMistake(moves, SUMMARY_PAGE), "mistake", t("review.firstMistake")),
    ),
  ];
}

export function viewMove(screen: ReviewScreen, page: number, move: JudgedMove): Block[] {
  const { t, art, narrow, coach, moves, showsAdvice } = screen;
  const time = describeTime(move.ms);
  const place = t("review.place", {
    move: coach.move,
    page,
    pages: moves.length,
    time: move.isOwn ? msg("review.took", { time }) : time,
  });
  const isMistake = move.isOwn && move.isMistake;
  return [
    text(
      move.isOwn ? place : t("review.opponent", { place }),
      `${isMistake ? `${art.inText(ICONS.miss)} ` : ""}${commentOn(screen, move)}`,
    ),
    ...coach.view(move.scene, {
      t,
      art,
      narrow,
      showsAdvice,
      inert: inertId,
    }),
    row(
      turnTo(screen, page > 1 ? page - 1 : undefined, "back", t("review.previous")),
      turnTo(screen, page < moves.length ? page + 1 : undefined, "next", t("review.next"), true),
    ),
    row(
      turnTo(screen, nextMistake(moves, page), "mistake", t("review.nextMistake")),
      turnTo(screen, SUMMARY_PAGE, "summary", t("review.summary")),
    ),
  ];
}

function byline({ t, art, game, replay, outcome, result, watched }: ReviewScreen): string {
  const parts = [
    watched !== undefined && plain(watched),
    describeReplay(t, game, replay, outcome),
    result?.stars !== undefined && !isMatch(replay) && drawStars(art, result.stars),
    `<t:${Math.floor(replay.at / SECOND)}:d>`,
  ];
  return `-# ${parts.filter(Boolean).join(" · ")}`;
}

/** Such as "Classic · Solo · 7 tries · Won". */
export function describeReplay(
  t: ReviewScreen["t"],
  named: Game,
  { variant, slot, score }: Pick<ReplayRow, "variant" | "slot" | "score">,
  outcome?: ResultRow["outcome"],
): string {
  const game = toPlayedGame(named, { slot });
  const { variants } = game.ranking;
  const label = variants.length > 1 && variants.find(({ id }) => id === variant)?.label;
  // A shared board's score is the points of a seat, which the game's own unit does not describe.
  const points = slot === "duel" && game.turns ? msg("review.points", { score }) : undefined;
  const parts = [
    label,
    slot === "relay" ? msg("relay.slot") : msg("review.slot", { slot }),
    points ?? describeScore(game, variant, score),
    outcome && msg("review.outcome", { outcome }),
  ];
  return parts.flatMap((part) => (part ? t(part) : [])).join(" · ");
}

/** The player's weightiest moves with their pages, in the order in which they were played. */
function keyMoments(moves: readonly JudgedMove[]): [number, JudgedMove][] {
  return moves
    .map((move, index): [number, JudgedMove] => [index + 1, move])
    .filter(([, { isOwn, weight }]) => isOwn && weight > 0)
    .sort(([, one], [, other]) => other.weight - one.weight)
    .slice(0, KEY_MOMENTS)
    .sort(([one], [other]) => one - other);
}

function nextMistake(moves: readonly JudgedMove[], page: number): number | undefined {
  const index = moves.findIndex((move, at) => at >= page && move.isOwn && move.isMistake);
  return index === -1 ? undefined : index + 1;
}

function commentOn(screen: ReviewScreen, { comment, advice, isOwn }: JudgedMove): string {
  const lines = advice && screen.showsAdvice ? [comment, advice] : [comment];
  return lines.map((line) => say(screen, line, isOwn)).join(" ");
}

function say({ t, watched }: ReviewScreen, { key, values }: Text, isOwn = true): string {
  return t(key, { ...values, who: isOwn && watched === undefined ? "you" : "other" });
}

function describeTime(ms: number): Text {
  if (ms >= 2 * MINUTE) return msg("review.minutes", { minutes: Math.round(ms / MINUTE) });
  return msg("review.seconds", { seconds: Math.max(0, ms) / SECOND });
}

/** With no page to turn to, the button is disabled. */
function turnTo(
  { replay }: ReviewScreen,
  page: number | undefined,
  name: string,
  label: string,
  isMain = false,
): Button {
  return button(pageId(replay.id, page ?? SUMMARY_PAGE, name), {
    label,
    colour: isMain ? "blue" : "grey",
    disabled: page === undefined || undefined,
  });
}
