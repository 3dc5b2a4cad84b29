import type { Options } from "../games/game.ts";

// A custom_id is "route:argument:...". Boards outlive releases, so a released form never changes.

export function customId(route: string, ...args: (string | number)[]): string {
  return `${route}:${args.join(":")}`;
}

export function splitCustomId(id: string): { route: string; args: string[] } {
  const [route = "", ...args] = id.split(":");
  return { route, args };
}

export const MOVE_ROUTE = "play";

/** A button on a live board. */
export interface Move {
  game: string;
  sessionId: string;
  /** The version that the board showed, which is how an outdated click is told. */
  version: number;
  action: string;
}

export function moveId({ game, sessionId, version, action }: Move): string {
  return `${MOVE_ROUTE}:${game}:${sessionId}:${version}:${action}`;
}

export function parseMove([game, sessionId, version, action]: string[]): Move | undefined {
  if (!game || !sessionId || !action || !/^\d+$/.test(version ?? "")) return undefined;
  return { game, sessionId, version: Number(version), action };
}

/** A button that needs no live session: it carries all that its handler needs. */
export interface Link {
  /** Which of the route's handlers it runs. */
  button: string;
  /** The one user who may press it. */
  owner: string;
  /** The session that it sits under. A game started from it replaces that one without asking. */
  sessionId: string;
  options: Options;
}

export function linkId(route: string, { button, owner, sessionId, options }: Link): string {
  return customId(route, button, owner, sessionId, String(new URLSearchParams(options)));
}

export function parseLink([button, owner, sessionId, query]: string[]): Link | undefined {
  if (!button || !owner || sessionId === undefined || query === undefined) return undefined;
  return { button, owner, sessionId, options: Object.fromEntries(new URLSearchParams(query)) };
}
