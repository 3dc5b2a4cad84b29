import type { Db } from "./schema.ts";
import type { RoleGrantRow } from "./server-schema.ts";

export type GrantKey = Omit<RoleGrantRow, "state">;

export function grantsOf(db: Db, scope: string): Promise<RoleGrantRow[]> {
  return db.selectFrom("role_grants").selectAll().where("scope", "=", scope).execute();
}

export async function putGrant(db: Db, grant: RoleGrantRow): Promise<void> {
  await db
    .insertInto("role_grants")
    .values(grant)
    .onConflict((conflict) =>
      conflict.columns(["scope", "role", "player"]).doUpdateSet({ state: grant.state }),
    )
    .execute();
}

export async function removeGrant(db: Db, { scope, role, player }: GrantKey): Promise<void> {
  await db
    .deleteFrom("role_grants")
    .where((row) => row.and({ scope, role, player }))
    .execute();
}

/** Makes the bot look at each champion afresh, since members leave, come back and lose roles unseen. */
export async function doubtGrants(db: Db, scope: string): Promise<void> {
  await db
    .deleteFrom("role_grants")
    .where("scope", "=", scope)
    .where("state", "in", ["had", "left"])
    .execute();
  await db.updateTable("role_grants").set({ state: "giving" }).where("scope", "=", scope).execute();
}
