import type { Links, Options } from "../games/game.ts";
import { customId, linkId } from "../ui/custom-id.ts";

export const START = "start";
export const CONTINUE_ROUTE = "continue";
export const CLOSE_ROUTE = "close";
export const SAVES_ROUTE = "saves";
export const DAILY_ROUTE = "daily";
export const SHARE = "share";

/** The ids are made on demand, since a board in play uses none of them. */
export class GameLinks implements Links {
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

export function savesId(button: string, game: string, owner: string, ...ids: string[]): string {
  return customId(SAVES_ROUTE, button, game, owner, ...ids);
}

export function shareId(game: string, day: string): string {
  return customId(DAILY_ROUTE, SHARE, game, day);
}
