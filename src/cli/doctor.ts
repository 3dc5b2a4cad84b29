import { inviteLink, listInstalls } from "../discord/install.ts";
import {
  type Check,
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
  withDiscord,
  withSettings,
} from "./checks.ts";
import { tryChannel } from "./try-channel.ts";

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

/** Prints a line for each check, and changes nothing. */
export async function doctor(channelId: string | undefined): Promise<void> {
  const checks = { ...CHECKS };
  if (channelId !== undefined) {
    checks.Channel = withDiscord(({ rest }) => tryChannel(rest, channelId, console.log));
  }
  const found: Findings = {};
  for (const [name, check] of Object.entries(checks)) await run(name, check, found);
  const application = found.discord?.application;
  if (application)
    console.log(`Invite link: ${inviteLink(application.id, listInstalls(application))}`);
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
