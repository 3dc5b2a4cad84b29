import { restoreBlock } from "./blocks.ts";
import { prepared } from "./prepared.ts";
import type { Db, Schema } from "./schema.ts";

type Member = Schema["members"];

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
