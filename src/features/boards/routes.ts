import { ComponentType } from "discord-api-types/v10";
import type { Routes } from "../../discord/command.ts";
import type { Request } from "../../discord/request.ts";
import type { MoveEvent } from "../../engine/events.ts";
import { type Block, type Button, rows } from "../../ui/blocks.ts";
import { MOVE_ROUTE, type Move, parseMove, splitCustomId } from "../../ui/custom-id.ts";
import { tell, update } from "../../ui/reply.ts";
import type { Translator } from "../../ui/translator.ts";
import type { App } from "../app.ts";
import { refreshName } from "../results/members.ts";
import { applyChosenLanguages } from "../settings/language.ts";
import { withOwnLook } from "../settings/preferences.ts";
import { CLOSE_ROUTE, CONTINUE_ROUTE } from "./links.ts";
import { refuseStranger, replyFor } from "./replies.ts";

/** The buttons that any game may have. */
export const BOARD_ROUTES: Routes<App> = {
  [MOVE_ROUTE]: async (request, { sessions, store }, args) => {
    const move = parseMove(args);
    if (!move) return undefined;
    if (request.typed !== undefined) await applyChosenLanguages(request, store.db).catch(() => {});
    const target = request.target();
    const outcome = await sessions.dispatch(move.sessionId, moveEvent(request, move), target);
    // A board keeps its own language, so only the other answers need the player's choice.
    if (outcome.type !== "board") await applyChosenLanguages(request, store.db).catch(() => {});
    const reply = replyFor(request, outcome, target, move.tag);
    // An ordinary move does not pay for this, but an ending is about to appear on the tables.
    const isEnding = outcome.type === "board" && outcome.session.result !== undefined;
    if (isEnding) await refreshName(store, request).catch(() => {});
    return reply;
  },

  [CONTINUE_ROUTE]: async (request, { sessions, store }, [game, owner, id]) => {
    if (!game || !id) return undefined;
    const refusal = refuseStranger(request, game, owner);
    if (refusal) return refusal;
    const session = await sessions.find("id", id);
    if (!session || session.players[0].id !== owner) return tell(request.t("board.over", { game }));
    // A private game stays private, wherever its Continue button was drawn.
    const isPrivate = session.board.private || request.messageIsPrivate;
    const target = await withOwnLook(request, store.db, request.target(isPrivate));
    return replyFor(request, await sessions.dispatch(id, { type: "resume" }, target), target, game);
  },

  [CLOSE_ROUTE]: (request, { speaker }, [game = "", owner]) => {
    const refusal = refuseStranger(request, game, owner);
    if (refusal) return refusal;
    if (request.guildId) speaker.dismiss(request.guildId, request.player.id);
    return update(withoutGameButtons(request.message?.components ?? [], game));
  },
};

function moveEvent(request: Request, move: Move): MoveEvent {
  const { id, at, player, typed, message, shownAt, t } = request;
  return {
    type: "move",
    move,
    playerId: player.id,
    interactionId: id,
    text: typed && inEnglishWords(t, typed),
    at,
    stamp: message?.components?.[0]?.id,
    shownAt,
  };
}

/** Keeps the buttons that lead elsewhere, such as Review and Top 10. */
function withoutGameButtons(blocks: readonly Block[], game: string): Block[] {
  const leadsElsewhere = (id: string): boolean =>
    ![game, CLOSE_ROUTE].includes(splitCustomId(id).route);
  const kept = blocks
    .flatMap((block) => (block.type === ComponentType.ActionRow ? block.components : []))
    .filter((it): it is Button => "custom_id" in it && leadsElsewhere(it.custom_id));
  return [...blocks.filter(({ type }) => type !== ComponentType.ActionRow), ...rows(kept, 3)];
}

/** The words that the rules know. A catalogue lists its own for each, with commas between them. */
export const TYPED_WORDS = [
  "up",
  "down",
  "left",
  "right",
  "start",
  "pause",
  "save",
  "load",
  "hint",
  "exit",
  "and",
] as const;

/** One word or several. A single Latin letter before a digit is a column, and no part of it. */
const PHRASE = /(?:(?!(?<!\p{L})[a-z]\d)[\p{L}\p{M}]|(?<=\p{L})['’ -](?=\p{L})(?![a-z]\d))+/giu;
/** Cyrillic letters that look like those over the columns. */
const LOOKALIKES: Readonly<Record<string, string>> = {
  А: "A",
  В: "B",
  С: "C",
  Е: "E",
  Н: "H",
  І: "I",
};
const CYRILLIC_COLUMN = /(?<!\p{L})\p{Script=Cyrillic}(?=\d)/gu;

/** The ways to type a word that one of a catalogue's `typed` messages lists. */
export const spellingsIn = (message: string): string[] =>
  tidy(message)
    .split(",")
    .map((spelling) => spelling.trim());

/** Neither letter case nor accents tell two spellings apart. */
export function sameWordIn(locale: string): (one: string, other: string) => boolean {
  const collator = new Intl.Collator(locale, { sensitivity: "base" });
  return (one, other) => collator.compare(one, other) === 0;
}

/**
 * Puts English in place of each word of the player's language that the rules know. The rules then
 * need no language, and a recorded game plays the same for everyone.
 */
export function inEnglishWords(t: Translator, typed: string): string {
  const isSame = sameWordIn(t.locale);
  const english = (given: string): string | undefined =>
    TYPED_WORDS.find((word) => spellingsIn(t(`typed.${word}`)).some((own) => isSame(own, given)));
  return tidy(typed)
    .replace(PHRASE, (phrase) => english(phrase) ?? phrase)
    .replace(CYRILLIC_COLUMN, (letter) => LOOKALIKES[letter.toUpperCase()] ?? letter);
}

const tidy = (text: string): string =>
  text.normalize("NFKC").replaceAll("、", ",").replace(/\s+/g, " ").trim();
