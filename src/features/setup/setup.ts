import type { Request } from "../../adapters/discord/request.ts";
import type { ServerAccess } from "../../adapters/discord/server-access.ts";
import type { Db } from "../../adapters/store/schema.ts";
import { changeSettings, settingsOf } from "../../adapters/store/server-settings.ts";
import type { Store } from "../../adapters/store/store.ts";
import type { Clock } from "../../lib/clock.ts";
import type { Block } from "../../ui/blocks.ts";
import { customId } from "../../ui/custom-id.ts";
import type { Languages } from "../../ui/languages.ts";
import type { Reply } from "../../ui/reply.ts";
import { ask, update } from "../../ui/reply.ts";
import { plain } from "../../ui/text.ts";
import { msg } from "../../ui/translator.ts";
import { pickedLanguage } from "../preferences/language.ts";
import type { ServerTasks } from "../server-tasks/runner.ts";
import { setChannel, setHour, setLanguage, setRole, setZone, tryAgain } from "./changes.ts";
import { HOURS, SETUP, viewPanel, viewZones } from "./panel.ts";
import { problemsOf } from "./problems.ts";
import { findZones, isKnown } from "./zones.ts";

export interface SetupDeps {
  store: Store;
  access: ServerAccess;
  languages: Languages;
  serverTasks: Pick<ServerTasks, "wake">;
  clock: Clock;
}

const ZONE_QUESTION = {
  title: msg("setup.zone.title"),
  label: msg("setup.zone.label"),
  placeholder: msg("setup.zone.example"),
  maxLength: 60,
};

export async function panel(
  { t, scope }: Request,
  { store, access, languages, clock }: SetupDeps,
  refusal?: string,
): Promise<Block[]> {
  const settings = await settingsOf(store.db, scope);
  const problems = await problemsOf(t, store.db, access, settings);
  return viewPanel(t, { settings, problems, access, languages, now: clock.now(), refusal });
}

/** Answers a press on the panel. The caller has checked that it is a manager's. */
export async function changeSetup(
  request: Request,
  deps: SetupDeps,
  [control, state]: string[],
): Promise<Reply | undefined> {
  const { scope, typed } = request;
  const [picked = null] = request.values;
  const [now, isOn] = [deps.clock.now(), Number(state === "on")];
  const change = (write: (db: Db) => Promise<void>): Promise<Reply> => apply(request, deps, write);
  switch (control) {
    case "channel":
      return change((db) => setChannel(db, scope, picked, now));
    case "hour": {
      const hour = HOURS.find((it) => String(it) === picked);
      return hour === undefined ? undefined : change((db) => setHour(db, scope, hour));
    }
    case "find":
      return typed === undefined
        ? ask(customId(SETUP, control), ZONE_QUESTION)
        : searchZones(request, deps, typed);
    case "zone":
      return picked && isKnown(picked, now)
        ? change((db) => setZone(db, scope, picked, now))
        : undefined;
    case "role": {
      const refusal = picked && roleRefusal(request, deps, picked);
      return refusal
        ? update(await panel(request, deps, refusal))
        : change((db) => setRole(db, scope, picked));
    }
    case "private":
      return change((db) => changeSettings(db, scope, { private_boards: isOn }));
    case "names":
      return change((db) => changeSettings(db, scope, { discord_names: isOn }));
    case "language":
      return change((db) => setLanguage(db, scope, pickedLanguage(request, deps.languages)));
    case "retry":
      return change((db) => tryAgain(db, scope, now));
    case "show":
      return update(await panel(request, deps));
    default:
      return undefined;
  }
}

async function apply(
  request: Request,
  deps: SetupDeps,
  write: (db: Db) => Promise<void>,
): Promise<Reply> {
  await deps.store.transact(write);
  deps.serverTasks.wake();
  return update(await panel(request, deps));
}

async function searchZones(request: Request, deps: SetupDeps, typed: string): Promise<Reply> {
  const { t, scope } = request;
  const now = deps.clock.now();
  const matches = await findZones(typed, now);
  const [first, second] = matches;
  if (!first)
    return update(await panel(request, deps, t("setup.zone.unknown", { typed: plain(typed) })));
  if (second) return update(viewZones(t, matches, now));
  return apply(request, deps, (db) => setZone(db, scope, first.zone, now));
}

/** The bot must not let a manager hand out, by winning, what they could not hand out themselves. */
function roleRefusal(
  { t, scope, player, payload }: Request,
  { access }: SetupDeps,
  role: string,
): string | undefined {
  const { roles = [], permissions = "0" } = payload.member ?? {};
  const fault =
    access.grantFault(scope, role, { id: player.id, roles, permissions }) ??
    (access.hasPowers(scope, role) ? "powers" : undefined);
  return fault && t(`setup.roleRefusal.${fault}`, { role: `<@&${role}>` });
}
