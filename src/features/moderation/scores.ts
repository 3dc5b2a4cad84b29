import { createHash } from "node:crypto";
import type { Request } from "../../adapters/discord/request.ts";
import { hasScores } from "../../adapters/store/erasure.ts";
import { memberName } from "../../adapters/store/members.ts";
import { guestId, holdersOf, longGuestIds, namedTable } from "../../adapters/store/names.ts";
import { findBest } from "../../adapters/store/results.ts";
import type { Store } from "../../adapters/store/store.ts";
import type { Game } from "../../games/game.ts";
import type { Logger } from "../../lib/log.ts";
import { nameKey } from "../../lib/names.ts";
import type { Reply } from "../../ui/reply.ts";
import { privateMessage, tell } from "../../ui/reply.ts";
import { plain } from "../../ui/text.ts";
import { msg } from "../../ui/translator.ts";
import { answerConfirmation, confirmation } from "../deletion/confirm.ts";
import type { Erasures } from "../deletion/erasures.ts";
import type { ServerTasks } from "../server-tasks/runner.ts";

export const SCORES = "scores";
export const REMOVE = "remove";

/** A guest's id holds their name, so a longer one would not fit in a button. */
const LONGEST_ID_IN_A_BUTTON = 50;
const HASH_MARK = "#";

export interface ModerationDeps {
  games: readonly Game[];
  erasures: Erasures;
  serverTasks: Pick<ServerTasks, "wake">;
  store: Store;
  log: Logger;
}

/** Asks whether to remove a member's scores, in one game or in all, or a guest's. */
export async function askToRemove(
  request: Request,
  { games, store: { db } }: ModerationDeps,
): Promise<Reply> {
  const { t, scope, options } = request;
  const member = request.userOption("member");
  if (Boolean(member) === Boolean(options.guest)) return tell(t("scores.remove.either"));
  const game = games.find(({ id }) => id === options.game);
  const key = nameKey(options.guest ?? "");
  const [player, name] = member
    ? [member.id, plain(member.name)]
    : [guestId(key), plain(options.guest ?? "")];
  const words = { name, game: game?.title ?? "", games: game ? "one" : "all" };

  if (await hasScores(db, { scope, player, ...(game && { game: game.id }) })) {
    const question = msg(member ? "scores.remove.question" : "scores.remove.guestQuestion", words);
    return privateMessage(
      confirmation(
        t,
        SCORES,
        question,
        "scores.remove.yes",
        REMOVE,
        game?.id ?? "",
        shorten(player),
      ),
    );
  }
  if (member || (await hasScores(db, { scope, player })))
    return tell(t("scores.remove.noScores", words));
  const [holder] = await holdersOf(db, scope, [key]);
  return tell(
    holder
      ? t("scores.remove.notGuest", { name, holder: `<@${holder.player}>` })
      : t("scores.remove.noGuest", { name }),
  );
}

export async function answerRemoval(
  { t, scope }: Request,
  { games, erasures, store: { db }, log }: ModerationDeps,
  answer: string | undefined,
  [gameId, ...rest]: string[],
): Promise<Reply | undefined> {
  const game = games.find(({ id }) => id === gameId);
  const short = rest.join(":");
  const player = short.startsWith(HASH_MARK)
    ? (await longGuestIds(db, scope, LONGEST_ID_IN_A_BUTTON / 2)).find(
        (id) => shorten(id) === short,
      )
    : short;
  // With no player, the whole server's scores would go.
  if (!player || (gameId && !game)) return undefined;
  const name =
    (await memberName(db, scope, player)) ?? (await findBest(db, namedTable(scope), player))?.name;
  const who = name === undefined ? `<@${player}>` : plain(name);
  return answerConfirmation(t, answer, {
    run: () => erasures.clearScores(scope, player, game?.id),
    done: msg("scores.remove.done", {
      name: who,
      game: game?.title ?? "",
      games: game ? "one" : "all",
    }),
    log,
  });
}

function shorten(player: string): string {
  if (player.length <= LONGEST_ID_IN_A_BUTTON) return player;
  return HASH_MARK + createHash("sha256").update(player).digest("base64url");
}
