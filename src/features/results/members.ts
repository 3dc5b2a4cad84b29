import { prepared } from "../../db/prepared.ts";
import type { Db, Tables } from "../../db/schema.ts";
import type { Store } from "../../db/store.ts";
import type { Request } from "../../discord/request.ts";
import { restoreBlock } from "./blocks.ts";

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

type Member = Tables["members"];

const upsert = prepared((db, member: Member) =>
  db
    .insertInto("members")
    .values(member)
    .onConflict((conflict) =>
      conflict
        .columns(["scope", "player"])
        .doUpdateSet({ name: member.name })
        .where("members.name", "!=", member.name),
    ),
);
const select = prepared((db, key: Omit<Member, "name">) =>
  db
    .selectFrom("members")
    .select("name")
    .where((row) => row.and(key)),
);

export async function putMember(db: Db, member: Member): Promise<void> {
  const { numAffectedRows } = await upsert(db, member);
  if (numAffectedRows) await restoreBlock(db, member.scope, member.player);
}

export async function memberName(
  db: Db,
  scope: string,
  player: string,
): Promise<string | undefined> {
  return (await select(db, { scope, player })).rows[0]?.name;
}
