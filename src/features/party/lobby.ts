// An open lobby: anyone may join, and a host starts the game. It knows nothing of rounds or points.

import * as z from "zod";
import type { Player } from "../../games/game.ts";
import { MINUTE } from "../../lib/clock.ts";

/** A lobby lapses after this long with nobody joining or acting. */
export const LAPSE_MS = 10 * MINUTE;
/** After this long, any member may go ahead without the host, and becomes the host. */
export const HOST_PATIENCE_MS = 2 * MINUTE;

export const LOBBY_MEMBER = z.object({
  id: z.string(),
  name: z.string(),
  /** They stay on the list for the sake of what they have earned, and may join again. */
  hasLeft: z.boolean().optional(),
});

/** Extend it with `members`, which are in the order of joining. */
export const LOBBY = z.object({
  host: z.string(),
  /** Since when the members have been waiting for the host. A Join does not put it off. */
  waitingSince: z.number().default(0),
  /** When this phase ends by itself. */
  dueAt: z.number(),
});

export type LobbyMember = z.infer<typeof LOBBY_MEMBER>;
export type Lobby<Member = LobbyMember> = z.infer<typeof LOBBY> & { members: readonly Member[] };

/** The times of a lobby that begins to wait for its host now. */
export const awaitHost = (now: number): Pick<Lobby, "waitingSince" | "dueAt"> => ({
  waitingSince: now,
  dueAt: now + LAPSE_MS,
});

export const listPresent = <Member extends LobbyMember>({ members }: Lobby<Member>): Member[] =>
  members.filter(({ hasLeft }) => !hasLeft);

export const findMember = <Member extends LobbyMember>(
  lobby: Lobby<Member>,
  id: string,
): Member | undefined => listPresent(lobby).find((member) => member.id === id);

export const mayGoAhead = ({ host, waitingSince }: Lobby, id: string, now: number): boolean =>
  id === host || now - waitingSince >= HOST_PATIENCE_MS;

/** Puts a member last. One who had left keeps their name, and all that they had earned. */
export function addMember<L extends Lobby>(lobby: L, newcomer: L["members"][number]): L {
  const earlier = lobby.members.find(({ id }) => id === newcomer.id);
  const others = lobby.members.filter((member) => member !== earlier);
  return { ...lobby, members: [...others, { ...newcomer, ...earlier, hasLeft: undefined }] };
}

/** If the host is no longer among them, whoever has been there longest takes over. */
export function withMembers<L extends Lobby>(lobby: L, members: L["members"]): L {
  const next = { ...lobby, members };
  return { ...next, host: (findMember(next, lobby.host) ?? listPresent(next)[0])?.id ?? "" };
}

/** Leaves no trace of a member, as when they delete their data. */
export function removeMember<L extends Lobby>(lobby: L, id: string): L {
  return withMembers(
    lobby,
    lobby.members.filter((member) => member.id !== id),
  );
}

/** A session's players are how deletion and export find it, so they include those who left. */
export function changePlayers(
  players: readonly Player[],
  { members }: Lobby,
): { players?: [Player, ...Player[]] } {
  const [first, ...others] = members.map(({ id, name }) => ({ id, name }));
  const isSame = JSON.stringify([first, ...others]) === JSON.stringify(players);
  return first && !isSame ? { players: [first, ...others] } : {};
}
