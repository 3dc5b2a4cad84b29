import type { Gateway } from "../adapters/discord/gateway.ts";
import { forgetDaysBefore } from "../adapters/store/dailies.ts";
import { noteServers, serversRemovedBy } from "../adapters/store/servers.ts";
import type { App } from "../app.ts";
import { endIdleSessions } from "../engine/idle.ts";
import { catchUpDuels } from "../features/matches/routes.ts";
import { eraseServer } from "../features/privacy/erase-server.ts";
import { dayOf } from "../lib/calendar.ts";
import { DAY, MINUTE } from "../lib/clock.ts";

const KEEP_AFTER_REMOVAL = 30 * DAY;
const FAILED = "A chore failed, and will be retried";

type Chore = (app: App) => Promise<unknown>;

export interface Chores {
  /** The round under way, if there is one. */
  pending(): Promise<unknown>[];
  stop(): Promise<void>;
}

/** Does the chores now, and then as each minute begins, so that one round falls on midnight. */
export function startChores(app: App, gateway: Gateway): Chores {
  const chores = [forgetYesterday, endIdleSessions, catchUpDuels, forgetRemovedServers(gateway)];
  let round: Promise<void> | undefined;
  let cancel = (): void => {};
  const doAll = async (): Promise<void> => {
    for (const chore of chores) {
      await chore(app).catch((err) => app.log.warn({ err }, FAILED));
    }
    round = undefined;
  };
  const tick = (): void => {
    round ??= doAll();
    cancel = app.clock.after(MINUTE - (app.clock.now() % MINUTE), tick);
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

const forgetYesterday: Chore = ({ store, clock }) =>
  store.write((db) => forgetDaysBefore(db, dayOf(clock.now())));

function forgetRemovedServers(gateway: Gateway): Chore {
  let noted = 0;
  return async (app) => {
    const { store, shards, clock } = app;
    const { ids, revision } = gateway.membership;
    if (!gateway.isUp) return;
    if (revision !== noted) await store.transact((db) => noteServers(db, shards, ids, clock.now()));
    noted = revision;
    for (const id of await serversRemovedBy(store.db, shards, clock.now() - KEEP_AFTER_REMOVAL)) {
      await eraseServer(app, id).catch((err) => app.log.warn({ err }, FAILED));
    }
  };
}
