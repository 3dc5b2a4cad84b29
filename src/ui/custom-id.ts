// A custom_id is "route:argument:...". Boards outlive releases, so a released form never changes.

const MAX_LENGTH = 100;

export function customId(route: string, ...args: (string | number)[]): string {
  return withinLimit(`${route}:${args.join(":")}`);
}

export function splitCustomId(id: string): { route: string; args: string[] } {
  const [route = "", ...args] = id.split(":");
  return { route, args };
}

export const MOVE_ROUTE = "play";

/** A button on a live board. */
export interface Move {
  /** The game's id, or "duel" on the public message of a match. */
  tag: string;
  sessionId: string;
  /** The session's version when the button was drawn. It tells an outdated click. */
  version: number;
  action: string;
}

export function moveId({ tag, sessionId, version, action }: Move): string {
  if (action === "") throw new Error("A move needs an action");
  return withinLimit(`${MOVE_ROUTE}:${tag}:${sessionId}:${version}:${action}`);
}

/** The action comes last, so it may hold colons of its own. */
export function parseMove([tag, sessionId, version = "", ...rest]: string[]): Move | undefined {
  const action = rest.join(":");
  if (!tag || !sessionId || !action || !/^\d+$/.test(version)) return undefined;
  return { tag, sessionId, version: Number(version), action };
}

/** A button that needs no live session, because it carries all that its handler needs. */
export interface Link {
  /** Which of the route's handlers it runs. */
  button: string;
  /** The user for whom it was drawn. */
  owner: string;
  /** The session that it was drawn under, or "" on a menu. */
  sessionId: string;
  options: Readonly<Record<string, string>>;
}

export function linkId(route: string, { button, owner, sessionId, options }: Link): string {
  return customId(route, button, owner, sessionId, String(new URLSearchParams(options)));
}

export function parseLink([button, owner, sessionId, query]: string[]): Link | undefined {
  if (!button || !owner || sessionId === undefined || query === undefined) return undefined;
  return { button, owner, sessionId, options: Object.fromEntries(new URLSearchParams(query)) };
}

/** Discord would refuse the whole message, so the mistake is reported where it is made. */
function withinLimit(id: string): string {
  if (id.length > MAX_LENGTH)
    throw new Error(`A custom_id is over ${MAX_LENGTH} characters: ${id}`);
  return id;
}
