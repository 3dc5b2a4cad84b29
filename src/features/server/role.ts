import { RESTJSONErrorCodes as Code } from "discord.js";
import { sql } from "kysely";
import { deleteSome } from "../../db/batches.ts";
import { prepared } from "../../db/prepared.ts";
import type { Db } from "../../db/schema.ts";
import { scheduleTask } from "../../db/task-queue.ts";
import type { Request } from "../../discord/request.ts";
import type { RestResult } from "../../discord/result.ts";
import type { ServerAccess } from "../../discord/server-access.ts";
import { HOUR } from "../../lib/clock.ts";
import type { App } from "../app.ts";
import { listChampions } from "../league/standings.ts";
import type { RoleFault } from "../settings/server-settings.ts";
import { changeSettings, readSettings } from "../settings/server-settings.ts";
import type { TableSpec } from "../table-spec.ts";
import { defineTable } from "../table-spec.ts";
import {
  AFTER_OUTAGE,
  againAt,
  CARRY_ON,
  DONE,
  needsManager,
  type Outcome,
  retryAfter,
  type Send,
  stopFor,
  type Task,
} from "./task.ts";

/** What the bot has done about one champion's role. */
export interface RoleGrantRow {
  scope: string;
  role: string;
  player: string;
  /** With "had", the member held the role already. With "left", they are no longer in the server. */
  state: "giving" | "given" | "had" | "left";
  /** When Discord last confirmed that state. */
  checked_at: number;
}

/** Without a privileged intent the bot is not told who leaves and rejoins, so it looks this often. */
const BETWEEN_CHECKS = 6 * HOUR;

type GrantKey = Pick<RoleGrantRow, "scope" | "role" | "player">;

export function listGrants(db: Db, scope: string): Promise<RoleGrantRow[]> {
  return db.selectFrom("role_grants").selectAll().where("scope", "=", scope).execute();
}

async function putGrant(db: Db, grant: RoleGrantRow): Promise<void> {
  await db
    .insertInto("role_grants")
    .values(grant)
    .onConflict((conflict) =>
      conflict
        .columns(["scope", "role", "player"])
        .doUpdateSet({ state: grant.state, checked_at: grant.checked_at }),
    )
    .execute();
}

async function removeGrant(db: Db, { scope, role, player }: GrantKey): Promise<void> {
  await db
    .deleteFrom("role_grants")
    .where((row) => row.and({ scope, role, player }))
    .execute();
}

/** Makes the bot look at each champion afresh, since members leave, come back and lose roles unseen. */
export async function markRoleGrantsUnverified(db: Db, scope: string): Promise<void> {
  await db
    .deleteFrom("role_grants")
    .where("scope", "=", scope)
    .where("state", "in", ["had", "left"])
    .execute();
  await db.updateTable("role_grants").set({ state: "giving" }).where("scope", "=", scope).execute();
}

const selectGrants = prepared((db, key: Omit<GrantKey, "role">) =>
  db
    .selectFrom("role_grants")
    .selectAll()
    .where((row) => row.and(key)),
);

/** A command shows its caller's roles, so a champion who has rejoined need not wait for the next check. */
export async function noticeMissingRole(
  { guildId, player, payload }: Request,
  { store, serverTasks }: App,
): Promise<void> {
  if (guildId === null) return;
  const { rows } = await selectGrants(store.db, { scope: guildId, player: player.id });
  const missing = rows.find(({ role }) => !payload.member?.roles.includes(role));
  if (!missing) return;
  await store.transact(async (db) => {
    await db
      .updateTable("role_grants")
      .set({ checked_at: 0 })
      .where((row) => row.and({ scope: guildId, role: missing.role, player: player.id }))
      .execute();
    await scheduleTask(db, guildId, "role", 0);
  });
  serverTasks.wake();
}

/** A role that has gained moderation powers since it was chosen is given to nobody new. */
export function givingFault(
  access: ServerAccess,
  scope: string,
  role: string,
): RoleFault | undefined {
  return access.roleFault(scope, role) ?? (access.hasPowers(scope, role) ? "powers" : undefined);
}

/** Brings the role's holders one step closer to the reigning champions. */
export const roleTask: Task = async (scope, app) => {
  const { store, access, clock } = app;
  if (access.isUnavailable(scope)) return AFTER_OUTAGE;
  const { role, role_fault } = await readSettings(store.db, scope);
  const champions = new Set(role ? await listChampions(store.db, scope) : []);
  const grants = await listGrants(store.db, scope);
  const isWanted = (grant: RoleGrantRow): boolean =>
    grant.role === role && champions.has(grant.player);

  let fault: RoleFault | undefined;
  for (const grant of grants.filter((it) => !isWanted(it))) {
    const obstacle = access.roleFault(scope, grant.role);
    // The bot takes back only what it gave.
    if (grant.state === "had" || grant.state === "left" || obstacle === "roleGone")
      await store.write((db) => removeGrant(db, grant));
    else if (!obstacle && !needsManager(role_fault)) return take(grant, app);
    else fault = obstacle;
  }
  if (needsManager(role_fault)) return DONE;

  const obstacle = role ? givingFault(access, scope, role) : undefined;
  const wanted = new Map(grants.filter(isWanted).map((grant) => [grant.player, grant]));
  for (const player of role && !obstacle ? champions : []) {
    const grant = wanted.get(player);
    if (grant?.state === "giving") return give(grant, app);
    if (role && (!grant || grant.checked_at + BETWEEN_CHECKS <= clock.now()))
      return lookUp({ scope, role, player }, grant?.state, app);
  }

  fault = obstacle ?? fault;
  if ((fault ?? null) !== role_fault)
    await store.write((db) => changeSettings(db, scope, { role_fault: fault ?? null }));
  if (fault) return stopFor(fault, clock.now());
  const checks = [...wanted.values()].map(({ checked_at }) => checked_at + BETWEEN_CHECKS);
  return checks.length > 0 ? againAt(Math.min(...checks)) : DONE;
};

/** Discord does not say whether giving a role changed anything, so the bot looks first. */
function lookUp(key: GrantKey, before: RoleGrantRow["state"] | undefined, app: App): Send {
  const held = before === "given" ? "given" : "had";
  return request(
    key,
    app,
    () => app.serverApi.member(key),
    (db, member) =>
      putGrant(db, {
        ...key,
        state: member ? (member.roles.includes(key.role) ? held : "giving") : "left",
        checked_at: app.clock.now(),
      }),
  );
}

function give(key: GrantKey, app: App): Send {
  return request(
    key,
    app,
    () => app.serverApi.giveRole(key),
    (db, answer) =>
      putGrant(db, {
        ...key,
        state: answer === null ? "left" : "given",
        checked_at: app.clock.now(),
      }),
  );
}

function take(key: GrantKey, app: App): Send {
  return request(
    key,
    app,
    () => app.serverApi.takeRole(key),
    (db) => removeGrant(db, key),
  );
}

/** `record` receives null for a member who has left the server. */
function request<Body>(
  { scope }: GrantKey,
  { store, log }: App,
  ask: () => Promise<RestResult<Body>>,
  record: (db: Db, body: Body | null) => Promise<void>,
): Send {
  const send = async (): Promise<Outcome> => {
    const answer = await ask();
    if (answer.type === "throttled" || answer.type === "unknown") return retryAfter(answer);
    if (answer.type === "accepted" || answer.code === Code.UnknownMember) {
      await store.write((db) => record(db, answer.type === "accepted" ? answer.body : null));
      return CARRY_ON;
    }
    log.info(
      { server: scope, code: answer.code },
      "Discord refused a change of role. It is shown in /setup",
    );
    await store.write((db) => changeSettings(db, scope, { role_fault: toRoleFault(answer.code) }));
    return DONE;
  };
  return { type: "send", send };
}

function toRoleFault(code: number | string): RoleFault {
  if (code === Code.UnknownRole) return "roleGone";
  return code === Code.TwoFactorAuthenticationIsRequired ? "twoFactor" : "refused";
}

declare module "../../db/schema.ts" {
  interface Tables {
    role_grants: RoleGrantRow;
  }
}

export const ROLE_GRANTS: TableSpec = defineTable({
  name: "role_grants",
  primaryKey: ["scope", "role", "player"],
  outlastsRestore: true,
  // The backup may have other champions, or no role at all.
  async afterRestore(db, now) {
    const servers = await db.selectFrom("role_grants").select("scope").distinct().execute();
    for (const { scope } of servers) await scheduleTask(db, scope, "role", now);
  },
  player: {
    column: "player",
    export: {
      list: "championRoles",
      describe: ({ scope, role, state }) => ({ server: scope, role, state }),
    },
    // A role that the bot gave is remembered until the bot has taken it back.
    delete: (player) => [
      deleteSome(ROLE_GRANTS, sql`player = ${player} and state in ('had', 'left')`),
    ],
  },
  server: { column: "scope" },
});
