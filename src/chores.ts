import type { App } from "./app.ts";
import { MINUTE } from "./clock.ts";
import { dayOf } from "./daily/calendar.ts";
import type { Shards } from "./discord/shards.ts";
import { catchUpDuels } from "./duels/routes.ts";
import { endIdleSessions } from "./sessions/idle.ts";
import { forgetDaysBefore } from "./store/dailies.ts";

type Chore = (app: App, shards: Shards) => Promise<unknown>;

const CHORES: readonly Chore[] = [
  endIdleSessions,
  catchUpDuels,
  ({ store, clock }) => store.write((db) => forgetDaysBefore(db, dayOf(clock.now()))),
];

/** Does the chores once a minute. Returns a function that stops them. */
export function startChores(app: App, shards: Shards): () => Promise<void> {
  let round = Promise.resolve();
  const doAll = async (): Promise<void> => {
    for (const chore of CHORES) {
      await chore(app, shards).catch((err) => app.log.error({ err }, "A chore failed"));
    }
  };
  const tick = (): void => {
    round = round.then(doAll);
    cancel = app.clock.after(MINUTE, tick);
  };
  let cancel = app.clock.after(MINUTE, tick);
  return () => {
    cancel();
    return round;
  };
}
