import type { Gateway } from "../adapters/discord/gateway.ts";
import { forgetDaysBefore } from "../adapters/store/dailies.ts";
import { noteServers, serversRemovedBy } from "../adapters/store/servers.ts";
import { liveSessionIds } from "../adapters/store/sessions.ts";
import { closeIdleSessions } from "../features/boards/idle.ts";
import { DUEL } from "../features/matches/match.ts";
import { eraseServer } from "../features/privacy/erase.ts";
import { dayOf } from "../lib/calendar.ts";
import { DAY, MINUTE } from "../lib/clock.ts";
import type { Services } from "./services.ts";

const KEEP_AFTER_REMOVAL = 30 * DAY;
const FAILED = "A job failed, and will be retried";

type Job = (services: Services) => Promise<unknown>;

export interface Jobs {
  /** The round under way, if there is one. */
  pending(): Promise<unknown>[];
  stop(): Promise<void>;
}

/** Does the jobs now, and then as each minute begins, so that one round falls on midnight. */
export function startJobs(services: Services, gateway: Gateway): Jobs {
  const startedAt = services.clock.now();
  const jobs: Job[] = [
    forgetYesterday,
    (services) => closeIdleSessions(services, startedAt),
    catchUpMatches,
    forgetRemovedServers(gateway),
  ];
  let round: Promise<void> | undefined;
  let cancel = (): void => {};
  const doAll = async (): Promise<void> => {
    for (const job of jobs) {
      await job(services).catch((err) => services.log.warn({ err }, FAILED));
    }
    round = undefined;
  };
  const tick = (): void => {
    round ??= doAll();
    cancel = services.clock.after(MINUTE - (services.clock.now() % MINUTE), tick);
  };
  tick();
  return {
    pending: () => (round ? [round] : []),
    stop: async () => {
      cancel();
      await round;
    },
  };
}

const forgetYesterday: Job = ({ store, clock }) =>
  store.write((db) => forgetDaysBefore(db, dayOf(clock.now())));

const catchUpMatches: Job = async ({ races, store, shards }) =>
  races.catchUp(await liveSessionIds(store.db, shards, DUEL));

function forgetRemovedServers(gateway: Gateway): Job {
  let noted = 0;
  return async (services) => {
    const { store, shards, clock } = services;
    const { ids, revision } = gateway.membership;
    if (!gateway.isUp) return;
    if (revision !== noted) await store.transact((db) => noteServers(db, shards, ids, clock.now()));
    noted = revision;
    for (const id of await serversRemovedBy(store.db, shards, clock.now() - KEEP_AFTER_REMOVAL)) {
      await eraseServer(services, id).catch((err) => services.log.warn({ err }, FAILED));
    }
  };
}
