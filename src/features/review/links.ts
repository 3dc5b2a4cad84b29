import type { Session } from "../../engine/session.ts";
import type { Game } from "../../games/game.ts";
import { isUntouched, type Result } from "../../games/rules.ts";
import { type Button, button } from "../../ui/blocks.ts";
import { customId } from "../../ui/custom-id.ts";
import type { Translator } from "../../ui/translator.ts";

export const REVIEW_ROUTE = "review";

/** The moves are the pages from 1 on. */
export const SUMMARY_PAGE = 0;

/** What a button or a select asks for. A select gives the replay's id as its value. */
export type ReviewLink =
  /** Opens a replay in a new private message. */
  | { action: "open"; id: string }
  /** Opens the presser's own side of a match, or else the first player's. */
  | { action: "match"; id: string; seats: number }
  /** Turns to a page of the review that it is on. */
  | { action: "page"; id: string; page: number };

export const OPEN_SELECT_ID = customId(REVIEW_ROUTE, "open");
export const PAGE_SELECT_ID = customId(REVIEW_ROUTE, "page");

/** `name` keeps two ways to one page apart. */
export const pageId = (id: string, page: number, name: string): string =>
  customId(REVIEW_ROUTE, "page", id, page, name);

/** For a button that does nothing, such as a tile of a reviewed board. */
export const inertId = (name: string): string => customId(REVIEW_ROUTE, "inert", name);

/** Review, for the ending of one player's board. A game that leaves no replay has none. */
export function reviewButtons(t: Translator, game: Game, session: Session): Button[] {
  const { id, mode, recording, result } = session;
  if (!game.coach || !recording || (mode === "solo" && isUntouched(result as Result))) return [];
  return [button(customId(REVIEW_ROUTE, "open", id), { label: t("review.open") })];
}

export function matchReviewButtons(t: Translator, game: Game, { id, players }: Session): Button[] {
  const link = customId(REVIEW_ROUTE, "match", id, players.length);
  return game.coach ? [button(link, { label: t("review.open") })] : [];
}

export function parseReviewLink(
  [action, named = "", number]: readonly string[],
  [id = named]: readonly string[],
): ReviewLink | undefined {
  if (action === "open") return { action, id };
  if (action === "match") return { action, id, seats: Number(number) };
  return action === "page" ? { action, id, page: Number(number ?? SUMMARY_PAGE) } : undefined;
}
