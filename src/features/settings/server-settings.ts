import { prepared } from "../../db/prepared.ts";
import type { Db } from "../../db/schema.ts";
import { scheduleTask } from "../../db/task-queue.ts";
import { dayIn, UTC } from "../../lib/calendar.ts";
import { defineTable } from "../table-spec.ts";

/** Why the posts have stopped. */
export type PostFault = "noBot" | "channelGone" | "permission" | "refused";

/** Why the champion's role is not being moved. */
export type RoleFault =
  "noBot" | "roleGone" | "permission" | "aboveBot" | "powers" | "twoFactor" | "refused";

/** What a server's managers chose in /setup. A server that never ran it has no row. */
export interface SettingsRow {
  scope: string;
  /** A name from the IANA database, such as "America/Sao_Paulo". */
  zone: string;
  /** Null to follow the language that the server has in Discord. */
  language: string | null;
  /** That of the manager who picked the channel. Posts take it where the server has no language. */
  manager_language: string | null;
  channel: string | null;
  /** The hour of the daily post, on the server's clocks. */
  hour: number;
  role: string | null;
  private_boards: number;
  /** Concentration shows Discord names in place of typed ones. */
  discord_names: number;
  post_fault: PostFault | null;
  role_fault: RoleFault | null;
}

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

declare module "../../db/schema.ts" {
  interface Tables {
    server_settings: SettingsRow;
  }
}

export const SERVER_SETTINGS = defineTable({
  name: "server_settings",
  primaryKey: ["scope"],
  server: { column: "scope" },
});
