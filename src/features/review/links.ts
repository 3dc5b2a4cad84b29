import type { Session } from "../../engine/session.ts";
import type { Game } from "../../games/game.ts";
import { type Button, button } from "../../ui/blocks.ts";
import { customId } from "../../ui/custom-id.ts";
import type { Translator } from "../../ui/translator.ts";

export const REVIEW_ROUTE = "review";

/** Opens a replay in a new private message. A select gives the id as its value instead. */
export const OPEN = "open";
/** Opens the presser's own side of a match, or else the first player's. */
export const MATCH = "match";
/** Turns to a page of the review that it is on. */
export const PAGE = "page";
export const INERT = "inert";

export const reviewId = (...args: (string | number)[]): string => customId(REVIEW_ROUTE, ...args);

/** Review, for the ending of one player's board. There is none if the game was not recorded. */
export function reviewButtons(t: Translator, game: Game, { id, recording }: Session): Button[] {
  return game.coach && recording ? [button(reviewId(OPEN, id), { label: t("review.open") })] : [];
}

export function matchReviewButtons(t: Translator, game: Game, { id, players }: Session): Button[] {
  const label = t("review.open");
  return game.coach ? [button(reviewId(MATCH, id, players.length), { label })] : [];
}
