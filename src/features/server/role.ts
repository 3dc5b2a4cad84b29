import { RESTJSONErrorCodes as Code } from "discord.js";
import type { Db } from "../../db/schema.ts";
import type { RoleFault, RoleGrantRow } from "../../db/server-schema.ts";
import type { RestResult } from "../../discord/result.ts";
import type { ServerAccess } from "../../discord/server-access.ts";
import { endedWeeks } from "../daily/server-days.ts";
import { listLeaders } from "../results/ranks.ts";
import { changeSettings, readSettings } from "../settings/server-settings.ts";
import { leagueWeek } from "./league-points.ts";
import {
  AFTER_OUTAGE,
  CARRY_ON,
  DONE,
  needsManager,
  type Outcome,
  retryAfter,
  type Send,
  stopFor,
  type Task,
  type TaskDeps,
} from "./task.ts";

export type GrantKey = Omit<RoleGrantRow, "state">;

export function listGrants(db: Db, scope: string): Promise<RoleGrantRow[]> {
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
export async function markRoleGrantsUnverified(db: Db, scope: string): Promise<void> {
  await db
    .deleteFrom("role_grants")
    .where("scope", "=", scope)
    .where("state", "in", ["had", "left"])
    .execute();
  await db.updateTable("role_grants").set({ state: "giving" }).where("scope", "=", scope).execute();
}

/** The winners of the latest week that had players. */
export async function reigningChampions(db: Db, scope: string): Promise<string[]> {
  const [week] = await endedWeeks(db, scope, 1);
  return week ? listLeaders(db, leagueWeek(scope, week)) : [];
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
  const champions = new Set(role ? await reigningChampions(store.db, scope) : []);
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
  const states = new Map(grants.filter(isWanted).map(({ player, state }) => [player, state]));
  const player = [...champions].find((it) => (states.get(it) ?? "giving") === "giving");
  if (role && player && !obstacle)
    return (states.has(player) ? give : lookUp)({ scope, role, player }, app);

  fault = obstacle ?? fault;
  if ((fault ?? null) !== role_fault)
    await store.write((db) => changeSettings(db, scope, { role_fault: fault ?? null }));
  return fault ? stopFor(fault, clock.now()) : DONE;
};

/** Discord does not say whether giving a role changed anything, so the bot looks first. */
function lookUp(key: GrantKey, app: TaskDeps): Send {
  return request(
    key,
    app,
    () => app.api.member(key),
    (db, member) =>
      putGrant(db, {
        ...key,
        state: member ? (member.roles.includes(key.role) ? "had" : "giving") : "left",
      }),
  );
}

function give(key: GrantKey, app: TaskDeps): Send {
  return request(
    key,
    app,
    () => app.api.giveRole(key),
    (db, answer) => putGrant(db, { ...key, state: answer === null ? "left" : "given" }),
  );
}

function take(key: GrantKey, app: TaskDeps): Send {
  return request(
    key,
    app,
    () => app.api.takeRole(key),
    (db) => removeGrant(db, key),
  );
}

/** `record` receives null for a member who has left the server. */
function request<Body>(
  { scope }: GrantKey,
  { store, log }: TaskDeps,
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
    await store.write((db) => changeSettings(db, scope, { role_fault: faultOf(answer.code) }));
    return DONE;
  };
  return { type: "send", send };
}

function faultOf(code: number | string): RoleFault {
  if (code === Code.UnknownRole) return "roleGone";
  return code === Code.TwoFactorAuthenticationIsRequired ? "twoFactor" : "refused";
}
