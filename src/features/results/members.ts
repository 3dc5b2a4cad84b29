import { prepared } from "../../db/prepared.ts";
import type { Db, Tables } from "../../db/schema.ts";
import type { Store } from "../../db/store.ts";
import type { Request } from "../../discord/request.ts";
import { noteTablesChanged } from "../settings/server-settings.ts";
import { defineTable } from "../table-spec.ts";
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

declare module "../../db/schema.ts" {
  interface Tables {
    /** The Discord name that a player last had in a server. */
    members: { scope: string; player: string; name: string };
  }
}

/** Deleting a member or their scores ends by telling the server's posts and role, which may name them. */
export const MEMBERS = defineTable({
  name: "members",
  primaryKey: ["scope", "player"],
  player: {
    column: "player",
    export: { list: "discordNames", describe: ({ scope, name }) => ({ server: scope, name }) },
    delete: (player) => [(db) => leaveServers(db, player)],
    isDeletedLast: true,
  },
  server: { column: "scope" },
  deleteScores: ({ scope }) => [(db) => noteTablesChanged(db, scope).then(() => false)],
});

async function leaveServers(db: Db, player: string): Promise<boolean> {
  const left = await db
    .deleteFrom("members")
    .where("player", "=", player)
    .returning("scope")
    .execute();
  for (const { scope } of left) await noteTablesChanged(db, scope);
  return false;
}
