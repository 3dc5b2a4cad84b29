import type { Request } from "../../adapters/discord/request.ts";
import { memberName, putMember } from "../../adapters/store/members.ts";
import type { Db } from "../../adapters/store/schema.ts";
import type { Store } from "../../adapters/store/store.ts";

/** Keeps the player's name in this server for its tables. Call it when they start to play there. */
export async function rememberName(db: Db, { guildId, player }: Request): Promise<void> {
  if (guildId !== null)
    await putMember(db, { scope: guildId, player: player.id, name: player.name });
}

/** Follows a rename. It stores nothing about a member who has never played in this server. */
export async function refreshName(store: Store, request: Request): Promise<void> {
  const { guildId, player } = request;
  const known = guildId === null ? undefined : await memberName(store.db, guildId, player.id);
  if (known !== undefined && known !== player.name)
    await store.write((db) => rememberName(db, request));
}
