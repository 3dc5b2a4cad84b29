import type { ServerAccess } from "../../adapters/discord/server-access.ts";
import { postsOf } from "../../adapters/store/posts.ts";
import { grantsOf } from "../../adapters/store/role-grants.ts";
import type { Db } from "../../adapters/store/schema.ts";
import type { SettingsRow } from "../../adapters/store/server-schema.ts";
import type { Translator } from "../../ui/translator.ts";
import { NAMES_A_PLACE, namesOf } from "../league/podium.ts";
import { givingFault } from "../league/role.ts";
import { needsManager } from "../server-tasks/task.ts";

export interface Problems {
  /** What has stopped a job, and how to start it again. */
  faults: string[];
  /** What went wrong once, and needs nothing done. */
  notes: string[];
}

/** What is wrong at this moment, and what Discord has refused since a manager last looked. */
export async function problemsOf(
  t: Translator,
  db: Db,
  access: ServerAccess,
  settings: SettingsRow,
): Promise<Problems> {
  const { scope } = settings;
  const grants = await grantsOf(db, scope);
  const left = grants.filter(({ state }) => state === "left").map(({ player }) => player);
  const departed =
    left.length > 0 &&
    t("setup.problem.departed", {
      names: await namesOf(
        { db, t, scope },
        { players: left.slice(0, NAMES_A_PLACE), count: left.length },
      ),
      count: left.length,
    });
  const skipped = (await postsOf(db, scope)).find(({ state }) => state === "skipped");
  // A role that is no longer the champion's may still have to be taken back.
  const role = settings.role ?? grants[0]?.role;
  return {
    faults: [
      postProblem(t, access, settings),
      role && roleProblem(t, access, settings, role),
      departed,
    ].filter(isLine),
    notes: skipped
      ? [t("setup.problem.skipped", { kind: skipped.kind, day: t.day(skipped.day) })]
      : [],
  };
}

function postProblem(
  t: Translator,
  access: ServerAccess,
  { scope, channel, post_fault }: SettingsRow,
): string | undefined {
  if (!channel) return undefined;
  const fault =
    access.channelFault(scope, channel) ?? (needsManager(post_fault) ? post_fault : null);
  if (!fault) return undefined;
  const missing = access.missingToPost(scope, channel).map((name) => t(`setup.permission.${name}`));
  return t(`setup.postFault.${fault}`, {
    channel: `<#${channel}>`,
    permissions: t.list(missing),
    count: missing.length,
  });
}

function roleProblem(
  t: Translator,
  access: ServerAccess,
  { scope, role_fault }: SettingsRow,
  role: string,
): string | undefined {
  const fault = givingFault(access, scope, role) ?? role_fault;
  return fault ? t(`setup.roleFault.${fault}`, { role: `<@&${role}>` }) : undefined;
}

const isLine = (line: string | false | undefined): line is string => Boolean(line);
