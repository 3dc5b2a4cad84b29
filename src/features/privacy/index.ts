import { runInBatches } from "../../db/batches.ts";
import type { Feature } from "../feature.ts";
import { defineTable } from "../table-spec.ts";
import { ERASURES } from "./erasures.ts";
import { applyCarriedRows, DELETIONS } from "./restore.ts";
import { forgetRemovedServers, SERVERS } from "./server-expiry.ts";

/** Export, deletion and expiry, which follow every feature's declarations of its tables. */
export const privacyFeature: Feature = {
  tables: [ERASURES, DELETIONS, SERVERS, defineTable({ name: "meta", primaryKey: ["key"] })],
  onStart: applyCarriedRows,
  jobs: (app) => [
    () => app.erasures.resume(),
    forgetRemovedServers(app),
    async () => app.store.removeOldCopies(),
    (signal) =>
      runInBatches(
        app.store,
        app.tables.flatMap((table) => table.expire?.(app.clock.now()) ?? []),
        signal,
      ),
  ],
};
