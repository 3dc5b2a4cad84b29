import { createHash } from "node:crypto";
import type { Request } from "../../discord/request.ts";
import { nameKey } from "../../lib/names.ts";
import { button, row, text } from "../../ui/blocks.ts";
import { customId } from "../../ui/custom-id.ts";
import { privateMessage, type Reply, tell, update } from "../../ui/reply.ts";
import { plain } from "../../ui/text.ts";
import { msg } from "../../ui/translator.ts";
import type { App } from "../app.ts";
import { answerConfirmation, confirmation } from "../boards/confirm.ts";
import { block, unblock } from "../results/blocks.ts";
import { hasScores } from "../results/history.ts";
import { memberName } from "../results/members.ts";
import { findBest } from "../results/record.ts";
import {
  clearName,
  findNameHolders,
  guestId,
  longGuestIds,
  namedTable,
} from "../results/typed-names.ts";
import { noteTablesChanged } from "../settings/server-settings.ts";

export const SCORES = "scores";
export const REMOVE = "remove";

/** A guest's id holds their name, so a longer one would not fit in a button. */
const LONGEST_ID_IN_A_BUTTON = 50;
const HASH_MARK = "#";

/** Asks whether to remove a member's scores, in one game or in all, or a guest's. */
export async function askToRemove(request: Request, { games, store: { db } }: App): Promise<Reply> {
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
  const [holder] = await findNameHolders(db, scope, [key]);
  return tell(
    holder
      ? t("scores.remove.notGuest", { name, holder: `<@${holder.player}>` })
      : t("scores.remove.noGuest", { name }),
  );
}

export async function answerRemoval(
  { t, scope }: Request,
  { games, erasures, store: { db }, log }: App,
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

export async function setBlocked(
  request: Request,
  { store, serverTasks }: App,
  isBlocked: boolean,
): Promise<Reply | undefined> {
  const { t, scope } = request;
  const member = request.userOption("member");
  if (!member) return undefined;
  const hasChanged = await store.transact(async (db) => {
    await noteTablesChanged(db, scope);
    return (isBlocked ? block : unblock)(db, scope, member.id);
  });
  serverTasks.wake();
  const words = { name: plain(member.name) };
  if (isBlocked) return tell(t(hasChanged ? "scores.block.done" : "scores.block.already", words));
  return tell(t(hasChanged ? "scores.unblock.done" : "scores.unblock.already", words));
}

export const CLEAR_NAME = "clear-name";

/** Says which account is behind a name that was typed in Concentration. */
export async function whoIs(
  { t, scope, options }: Request,
  { store: { db } }: App,
): Promise<Reply> {
  const { name: typed = "" } = options;
  const [key, name] = [nameKey(typed), plain(typed)];
  const [holder] = await findNameHolders(db, scope, [key]);
  if (!holder) {
    const isGuest = await hasScores(db, { scope, player: guestId(key) });
    return tell(t(isGuest ? "scores.whois.guest" : "scores.whois.nobody", { name }));
  }
  const { player } = holder;
  return privateMessage([
    text(
      t("scores.whois.holder", { name: plain(holder.name), holder: `<@${player}>`, id: player }),
    ),
    row(
      button(customId(SCORES, CLEAR_NAME, player), {
        label: t("scores.whois.clear"),
        colour: "red",
      }),
    ),
  ]);
}

export async function answerClearName(
  { t, scope }: Request,
  { store }: App,
  [player = ""]: string[],
): Promise<Reply> {
  await store.transact(async (db) =>
    clearName(db, { scope, player, name: (await memberName(db, scope, player)) ?? "" }),
  );
  return update([text(t("scores.whois.cleared", { holder: `<@${player}>` }))]);
}
