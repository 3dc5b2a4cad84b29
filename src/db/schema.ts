import type { Kysely } from "kysely";

// Discord ids are text, times are milliseconds since 1970, and a flag is 0 or 1. A `scope` is where
// scores count: a server's id, or "dm-" and a user's id. A `day` is a date such as 2026-12-25, in
// the time zone of the server.

/** The type of each table's rows. The file that owns a table adds it here, with `declare module`. */
export interface Tables {
  meta: { key: string; value: string };
}

/** The database, or a transaction on it. */
export type Db = Kysely<Tables>;
