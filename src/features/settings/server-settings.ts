import { prepared } from "../../db/prepared.ts";
import type { Db } from "../../db/schema.ts";
import type { SettingsRow } from "../../db/server-schema.ts";
import { scheduleTask } from "../../db/task-queue.ts";
import { dayIn, UTC } from "../../lib/calendar.ts";

export type SettingsChange = Partial<Omit<SettingsRow, "scope">>;

const DEFAULTS = {
  zone: UTC,
  language: null,
  manager_language: null,
  channel: null,
  hour: 9,
  role: null,
  private_boards: 0,
  discord_names: 0,
  post_fault: null,
  role_fault: null,
} satisfies Required<SettingsChange>;

const select = prepared((db, { scope }: { scope: string }) =>
  db.selectFrom("server_settings").selectAll().where("scope", "=", scope),
);

/** A server that never ran /setup has the defaults, and so does a DM scope. */
export async function readSettings(db: Db, scope: string): Promise<SettingsRow> {
  return (await select(db, { scope })).rows[0] ?? { scope, ...DEFAULTS };
}

export async function changeSettings(db: Db, scope: string, change: SettingsChange): Promise<void> {
  await db
    .insertInto("server_settings")
    .values({ scope, ...DEFAULTS, ...change })
    .onConflict((conflict) => conflict.column("scope").doUpdateSet(change))
    .execute();
}

/** The date on a server's clocks. */
export async function serverDay(db: Db, scope: string, time: number): Promise<string> {
  return dayIn((await readSettings(db, scope)).zone, time);
}

/** The server's tables have changed, so its posts and its champion may have too. */
export async function noteTablesChanged(db: Db, scope: string): Promise<void> {
  const { channel, role } = await readSettings(db, scope);
  if (channel) await scheduleTask(db, scope, "edit", 0);
  if (role) await scheduleTask(db, scope, "role", 0);
}
