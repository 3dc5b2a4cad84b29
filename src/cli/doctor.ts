import { installsOf, inviteLink } from "../discord/install.ts";
import { checkArt } from "./checks/art.ts";
import { type Check, type Findings, withDiscord, withSettings } from "./checks/check.ts";
import { checkBackups, checkDatabase } from "./checks/database.ts";
import { checkCommands, checkToken } from "./checks/discord.ts";
import { checkInstall } from "./checks/install.ts";
import { checkRunning } from "./checks/running.ts";
import { checkSettings } from "./checks/settings.ts";
import { checkDave, checkOpus } from "./checks/voice.ts";
import { tryChannel } from "./try-channel.ts";

/** They run in this order. To add one, write it in checks/ and give it a line here. */
const CHECKS: Record<string, Check> = {
  Settings: checkSettings,
  Token: checkToken,
  Commands: withDiscord(checkCommands),
  Install: withDiscord(checkInstall),
  Art: checkArt,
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
    console.log(`Invite link: ${inviteLink(application.id, installsOf(application))}`);
}

async function run(name: string, check: Check, found: Findings): Promise<void> {
  try {
    const verdict = await check(found);
    if (verdict === undefined) console.log(`skip  ${name}: cure the failure above first.`);
    else if (typeof verdict === "string") console.log(`ok    ${name}: ${verdict}.`);
    else for (const warning of verdict.warnings) console.log(`warn  ${name}: ${warning}`);
  } catch (error) {
    process.exitCode = 1;
    console.log(`FAIL  ${name}: ${(error as Error).message}`);
  }
}
