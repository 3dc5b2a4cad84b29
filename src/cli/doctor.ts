import { WAIT_BRIEFLY } from "../discord/http.ts";
import { inviteLink, listInstalls } from "../discord/install.ts";
import { systemClock } from "../lib/clock.ts";
import { OperatorError } from "../lib/operator-error.ts";
import {
  type Check,
  type CheckResult,
  checkArt,
  checkBackups,
  checkCommands,
  checkDatabase,
  checkDave,
  checkInstall,
  checkOpus,
  checkRunning,
  checkSettings,
  checkToken,
  type Findings,
  type SignedIn,
  withDiscord,
  withSettings,
} from "./checks.ts";
import { formatReport, rehearse } from "./rehearsal/rehearse.ts";
import { readCondition } from "./status.ts";
import { parseChannelId, tryChannel } from "./try-channel.ts";

/** They run in this order. To add one, write it in checks.ts and give it a line here. */
const CHECKS: Record<string, Check> = {
  Settings: checkSettings,
  Token: checkToken,
  Commands: withDiscord(checkCommands),
  Install: withDiscord(checkInstall),
  Art: withDiscord(checkArt),
  Database: withSettings(checkDatabase),
  Backups: withSettings(checkBackups),
  Running: withSettings(checkRunning),
  Opus: checkOpus,
  DAVE: checkDave,
};

export interface DoctorOptions {
  channel?: string;
  rehearse?: string;
}

/** Prints a line for each check. It changes nothing, and deletes whatever it posts. */
export async function doctor({ channel, rehearse: place }: DoctorOptions): Promise<void> {
  const checks = { ...CHECKS };
  if (channel !== undefined) {
    checks.Channel = withDiscord(({ http }) =>
      tryChannel(http.createRest(WAIT_BRIEFLY), parseChannelId("--channel", channel), console.log),
    );
  }
  if (place !== undefined) checks.Rehearsal = withDiscord((it) => runRehearsal(it, place));
  const found: Findings = {};
  for (const [name, check] of Object.entries(checks)) await run(name, check, found);
  const application = found.discord?.application;
  if (application)
    console.log(`Invite link: ${inviteLink(application.id, listInstalls(application))}`);
}

async function runRehearsal(signedIn: SignedIn, typed: string): Promise<CheckResult> {
  const channelId = parseChannelId("--rehearse", typed);
  if (readCondition(signedIn.settings).live) {
    throw new OperatorError(
      "The bot is running, and would answer the rehearsal's buttons too. Stop it first. " +
        "Its games go on when it starts again.",
    );
  }
  const interrupted = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => interrupted.abort());
  const { signal } = interrupted;
  const findings = await rehearse({
    ...signedIn,
    channelId,
    clock: systemClock,
    signal,
    print: console.log,
  });
  console.log(`\n${formatReport(findings)}\n`);
  const advice = "The report above holds no token, id or name, so it can go in a bug report";
  const failures = findings.filter(({ outcome }) => outcome === "FAILED").map(({ name }) => name);
  if (failures.length > 0)
    throw new OperatorError(`${failures.join(", ")} did not hold. ${advice}.`);
  return `nothing that was tried failed. ${advice}`;
}

async function run(name: string, check: Check, found: Findings): Promise<void> {
  try {
    const result = await check(found);
    if (result === undefined) console.log(`skip  ${name}: cure the failure above first.`);
    else if (typeof result === "string") console.log(`ok    ${name}: ${result}.`);
    else for (const warning of result.warnings) console.log(`warn  ${name}: ${warning}`);
  } catch (error) {
    process.exitCode = 1;
    console.log(`FAIL  ${name}: ${(error as Error).message}`);
  }
}
