import type { BoardContext } from "../../engine/mode.ts";
import type { Session } from "../../engine/session.ts";
import type { Game, Links, Options, Slot, ViewContext } from "../../games/game.ts";
import { customId, linkId } from "../../ui/custom-id.ts";

export const START = "start";
/** Does what typing the game's command does. */
export const OPEN = "open";
export const CONTINUE_ROUTE = "continue";
export const CLOSE_ROUTE = "close";
export const SAVES_ROUTE = "saves";
// "play" is the route of every move.
export const PLAY_ROUTE = "play-menu";
export const SHOW_GAMES = "show";
/** Opens the /play screen for whoever presses it. */
export const PLAY_SCREEN_ID = customId(PLAY_ROUTE, SHOW_GAMES);
export const HELP = "help";
export const HELP_SCREEN_ID = customId(HELP, "");

/** The ids are made on demand, since a board in play uses none of them. */
export class GameLinks implements Links {
  readonly games = PLAY_SCREEN_ID;

  constructor(
    private readonly game: string,
    private readonly owner: string,
    private readonly options: Options,
    private readonly sessionId = "",
  ) {}

  get start(): string {
    return this.to(START);
  }

  get close(): string {
    return customId(CLOSE_ROUTE, this.game, this.owner);
  }

  get load(): string {
    return savesId("load", this.game, this.owner);
  }

  to(button: string): string {
    const { owner, sessionId, options } = this;
    return linkId(this.game, { button, owner, sessionId, options });
  }
}

export const openId = (game: Game, owner: string): string =>
  new GameLinks(game.id, owner, {}).to(OPEN);

export function savesId(button: string, game: string, owner: string, ...ids: string[]): string {
  return customId(SAVES_ROUTE, button, game, owner, ...ids);
}

export function continueId({ game, players, id }: Session): string {
  return customId(CONTINUE_ROUTE, game, players[0].id, id);
}

/** What a game's view receives when its mode has nothing to add. */
export function viewContext(
  { id, game, players, options }: Session,
  slot: Slot,
  board: BoardContext,
): ViewContext {
  const links = new GameLinks(game, players[0].id, options, id);
  return { slot, players, links, practice: false, ...board };
}
