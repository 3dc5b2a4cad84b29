import type { Db } from "../../db/schema.ts";
import type { Request } from "../../discord/request.ts";
import type { Draft, Session } from "../../engine/session.ts";
import { newRandom } from "../../engine/session.ts";
import type { Game, Options, Player } from "../../games/game.ts";
import type { Block } from "../../ui/blocks.ts";
import { button, row, text } from "../../ui/blocks.ts";
import type { Reply } from "../../ui/reply.ts";
import { plain } from "../../ui/text.ts";
import type { Translator } from "../../ui/translator.ts";
import type { App } from "../app.ts";
import { continueId, GameLinks } from "../boards/links.ts";
import { replyFor, showOn } from "../boards/replies.ts";
import { rememberName } from "../results/members.ts";
import { soloTarget } from "../settings/preferences.ts";
import type { SoloData } from "./session.ts";
import { SOLO, soloKey } from "./session.ts";

export interface Start {
  options: Options;
  /** The session that the player has agreed to give up. Any other is offered first. */
  sessionId?: string;
  /** For a game in which the player goes by another name. */
  player?: Player;
  /** Shows the title screen, although a button was pressed to get here. */
  showsTitle?: boolean;
  /** More to store with the new game. */
  write?(db: Db): Promise<unknown>;
}

export async function startSolo(
  request: Request,
  { sessions, store }: App,
  game: Game,
  { options, sessionId, player = request.player, showsTitle, write }: Start,
): Promise<Reply> {
  const target = await soloTarget(request, store.db, options);
  const skipTitleScreen = request.message !== undefined && !showsTitle;
  const first = game.deal({
    random: newRandom(),
    options,
    slot: "solo",
    seats: 1,
    skipTitleScreen,
  });
  const draft: Draft<SoloData> = {
    game: game.id,
    mode: SOLO,
    data: {},
    key: soloKey(game, request),
    players: [player],
    options,
    home: request.scope,
  };
  const mayGo = ({ id, state }: Session): boolean =>
    id === sessionId || !game.progress(state).started;
  const outcome = await sessions.start(draft, first, target, {
    replace: (current) => (mayGo(current) ? { type: "quit" } : undefined),
    async write(db) {
      await rememberName(db, request);
      await write?.(db);
    },
  });
  if (outcome.type !== "conflict") return replyFor(request, outcome, target, game.id);

  const { current } = outcome;
  const isSecondPress =
    request.message !== undefined && current.board.messageId === request.message.id;
  // The first press has started this very game, and its answer draws the board.
  return isSecondPress
    ? { type: "acknowledge" }
    : showOn(target, offer(request.t, game, current, options));
}

/** Shows a game's menu. That ends nothing: an unfinished game is offered above it. */
export async function showMenu(
  request: Request,
  app: App,
  game: Game,
  options: Options,
  menu: Block[],
): Promise<Reply> {
  const above = await unfinishedOffer(request, app, game, options);
  return showOn(await soloTarget(request, app.store.db, options), [...above, ...menu]);
}

/** "Continue" and "New game", if the player has an unfinished game. Otherwise it is empty. */
export async function unfinishedOffer(
  request: Request,
  { sessions }: App,
  game: Game,
  options: Options,
): Promise<Block[]> {
  const current = await sessions.find("key", soloKey(game, request));
  return current ? offer(request.t, game, current, options) : [];
}

function offer(t: Translator, game: Game, current: Session, options: Options): Block[] {
  const links = new GameLinks(game.id, current.players[0].id, options, current.id);
  return [
    text(t("solo.unfinished", { name: plain(current.players[0].name), game: game.title })),
    row(
      button(continueId(current), { label: t("common.continue"), colour: "blue" }),
      button(links.start, { label: t("common.newGame"), guarded: true }),
    ),
  ];
}
