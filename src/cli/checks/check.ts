import type { APIApplication, REST } from "discord.js";
import type { Settings } from "../../app/settings.ts";

/**
 * A string says what is well, with no full stop. Warnings are whole sentences, and leave the exit
 * status at 0. A check fails by throwing an `OperatorError` that names the cure.
 */
export type Verdict = string | { warnings: string[] };

export interface SignedIn {
  settings: Settings;
  rest: REST;
  application: APIApplication;
}

/** What the checks that have passed leave for those after them. */
export interface Findings {
  settings?: Settings;
  discord?: SignedIn;
}

/** It returns nothing when it depends on a check that failed. */
export type Check = (found: Findings) => Verdict | Promise<Verdict> | undefined;

type Examine<Subject> = (subject: Subject) => Verdict | Promise<Verdict>;

export function withSettings(examine: Examine<Settings>): Check {
  return ({ settings }) => settings && examine(settings);
}

export function withDiscord(examine: Examine<SignedIn>): Check {
  return ({ discord }) => discord && examine(discord);
}
