import { ComponentType } from "discord-api-types/v10";
import type { Routes } from "../../adapters/discord/command.ts";
import type { Request } from "../../adapters/discord/request.ts";
import type { Db } from "../../adapters/store/schema.ts";
import type { Store } from "../../adapters/store/store.ts";
import type { VoiceSpeaker } from "../../adapters/voice/voice.ts";
import type { MoveEvent } from "../../engine/events.ts";
import type { Sessions } from "../../engine/sessions.ts";
import type { Block } from "../../ui/blocks.ts";
import type { Move } from "../../ui/custom-id.ts";
import { MOVE_ROUTE, parseMove } from "../../ui/custom-id.ts";
import { tell, update } from "../../ui/reply.ts";
import { applyChosenLanguages } from "../preferences/language.ts";
import { withOwnLook } from "../preferences/preferences.ts";
import { refreshName } from "../results/members.ts";
import { CLOSE_ROUTE, CONTINUE_ROUTE } from "./links.ts";
import { refuseStranger, replyFor } from "./replies.ts";
import { inEnglishWords } from "./typed-words.ts";

export interface BoardDeps {
  sessions: Sessions<Db>;
  store: Store;
  speaker: Pick<VoiceSpeaker, "dismiss">;
}

/** The buttons that any game may have. */
export const BOARD_ROUTES: Routes<BoardDeps> = {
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
    return update(withoutButtons(request.message?.components ?? []));
  },
};

function moveEvent({ id, at, player, typed, message, t }: Request, move: Move): MoveEvent {
  return {
    type: "move",
    move,
    playerId: player.id,
    interactionId: id,
    text: typed && inEnglishWords(t, typed),
    at,
    message: message && {
      stamp: message.components?.[0]?.id,
      changedAt: message.edited_timestamp ?? message.timestamp,
    },
  };
}

function withoutButtons<T extends Block>(blocks: readonly T[]): T[] {
  return blocks
    .filter((block) => block.type !== ComponentType.ActionRow)
    .map((block) =>
      block.type === ComponentType.Container
        ? { ...block, components: withoutButtons(block.components) }
        : block,
    );
}
