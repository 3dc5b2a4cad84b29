import type { Routes } from "../discord/command.ts";
import type { Mode } from "../engine/mode.ts";
import type { App } from "./app.ts";
import type { TableSpec } from "./table-spec.ts";

/** What a feature adds to the bot. Each folder's index.ts has one, and app/features.ts lists them. */
export interface Feature {
  tables?: readonly TableSpec[];
  modes?: readonly Mode[];
  /** The buttons that belong to no one command. */
  routes?: Routes<App>;
  /** Runs before the bot logs in, so no click is waiting. */
  onStart?(app: App): Promise<void>;
  /** Each runs at the start, and then once a minute. */
  jobs?(app: App): Job[];
}

/** The signal is aborted when the bot stops. */
export type Job = (signal: AbortSignal) => Promise<unknown>;
