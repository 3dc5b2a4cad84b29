import { createHash } from "node:crypto";
import type { Request } from "../../discord/request.ts";
import { chunks } from "../../lib/collections.ts";
import { nameKey } from "../../lib/names.ts";
import type { Block } from "../../ui/blocks.ts";
import { button, card, GOLD, row, selects, text } from "../../ui/blocks.ts";
import { customId } from "../../ui/custom-id.ts";
import { privateMessage, type Reply, tell, update } from "../../ui/reply.ts";
import { plain } from "../../ui/text.ts";
import { msg } from "../../ui/translator.ts";
import type { App } from "../app.ts";
import { answerConfirmation, CANCEL, confirmation, YES } from "../boards/confirm.ts";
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
import { noteTablesChanged, readSettings } from "../settings/server-settings.ts";

export const SCORES = "scores";
export const REMOVE = "remove";
const CLEAR_NAME = "clear-name";
const BLOCKED = "blocked";
const UNBLOCK = "unblock";
const BLOCKED_A_PAGE = 10;

/** A guest's id holds their name, so a longer one would not fit in a button. */
const LONGEST_ID_IN_A_BUTTON = 50;
const HASH_MARK = "#";

/** Answers a press on any of this file's messages. An id of no known form does nothing. */
export function answerModeration(
  request: Request,
  app: App,
  args: string[],
): Promise<Reply | undefined> | Reply | undefined {
  const [control, ...rest] = args;
  const id = args.join(":");
  const number = /^\d+$/.test(rest.join(":")) ? rest[0] : undefined;
  if (id === YES || id === CANCEL) {
    return answerConfirmation(request.t, id, {
      run: () => app.erasures.clearScores(request.scope),
      done: "scores.reset.done",
      log: app.log,
    });
  }
  if (control === YES && rest[0] === REMOVE) return answerRemoval(request, app, rest.slice(1));
  if (number === undefined) return undefined;
  if (control === CLEAR_NAME) return answerClearName(request, app, number);
  if (control === BLOCKED) return viewBlocked(request, app, Number(number)).then(update);
  return control === UNBLOCK ? answerUnblock(request, app, Number(number)) : undefined;
}

export async function askToReset({ t, scope }: Request, { store }: App): Promise<Reply> {
  const { role } = await readSettings(store.db, scope);
  const question = msg("scores.reset.question", { role: role ? `<@&${role}>` : "none" });
  return privateMessage(confirmation(t, SCORES, question, "scores.reset.yes"));
}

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

async function answerRemoval(
  { t, scope }: Request,
  { games, erasures, store: { db }, log }: App,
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
  return answerConfirmation(t, YES, {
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
  app: App,
  isBlocked: boolean,
): Promise<Reply | undefined> {
  const { t, scope } = request;
  const member = request.userOption("member");
  if (!member) return undefined;
  const words = { name: plain(member.name) };
  if (isBlocked && member.bot) return tell(t("scores.block.bot", words));
  const hasChanged = await changeBlock(app, scope, member.id, isBlocked);
  if (isBlocked) return tell(t(hasChanged ? "scores.block.done" : "scores.block.already", words));
  return tell(t(hasChanged ? "scores.unblock.done" : "scores.unblock.already", words));
}

async function changeBlock(
  { store, serverTasks }: App,
  scope: string,
  player: string,
  isBlocked: boolean,
): Promise<boolean> {
  const hasChanged = await store.transact(async (db) => {
    await noteTablesChanged(db, scope);
    return (isBlocked ? block : unblock)(db, scope, player);
  });
  serverTasks.wake();
  return hasChanged;
}

/** One page of the blocked members, with a select that unblocks them. */
export async function viewBlocked(
  { t, scope }: Request,
  { store: { db } }: App,
  wantedPage = 0,
): Promise<Block[]> {
  const rows = await db.selectFrom("blocks").select("player").where("scope", "=", scope).execute();
  if (rows.length === 0) return [text(t("scores.blocked.none"))];
  // The block of a member who has deleted their data is kept under a hash.
  const ids = rows.map(({ player }) => player).filter((player) => /^\d+$/.test(player));
  const pages = chunks(ids.sort(), BLOCKED_A_PAGE);
  const page = wantedPage % Math.max(1, pages.length);
  const options = await Promise.all(
    (pages[page] ?? []).map(async (value) => ({
      value,
      label: (await memberName(db, scope, value))?.trim() || value,
    })),
  );
  const hidden = rows.length - ids.length;
  const next = button(customId(SCORES, BLOCKED, page + 1), {
    label: t("scores.blocked.button.next", { page: page + 1, pages: pages.length }),
  });
  return [
    card(
      GOLD,
      text(
        `### ${t("scores.blocked.heading", { count: rows.length })}`,
        ...options.map(({ value }) => `<@${value}>`),
        hidden > 0 && `-# ${t("scores.blocked.hidden", { count: hidden })}`,
      ),
      ...selects(() => customId(SCORES, UNBLOCK, page), t("scores.blocked.pick"), options),
    ),
    ...(pages.length > 1 ? [row(next)] : []),
  ];
}

async function answerUnblock(request: Request, app: App, page: number): Promise<Reply | undefined> {
  const { t, scope, values } = request;
  const [player] = values;
  if (!player) return undefined;
  await changeBlock(app, scope, player, false);
  const done = text(t("scores.unblock.done", { name: `<@${player}>` }));
  return update([done, ...(await viewBlocked(request, app, page))]);
}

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
        guarded: true,
      }),
    ),
  ]);
}

async function answerClearName(
  { t, scope }: Request,
  { store }: App,
  player: string,
): Promise<Reply> {
  await store.transact(async (db) =>
    clearName(db, { scope, player, name: (await memberName(db, scope, player)) ?? "" }),
  );
  return update([text(t("scores.whois.cleared", { holder: `<@${player}>` }))]);
}
