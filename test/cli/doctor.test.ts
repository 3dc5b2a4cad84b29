import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tempFolder } from "../support/folder.ts";
import { launchBot, realTimeDiscord, tiletone } from "../support/program.ts";

const verdicts = (stdout: string) =>
  stdout.match(/^(ok|FAIL|skip) +\w+/gm)?.map((it) => it.replace(/ +/, " "));

test("beside a running bot every check passes, and --channel reports the limits it saw", async () => {
  const { discord, guild, env } = await realTimeDiscord();
  const cwd = tempFolder();
  await launchBot({ cwd, env });
  const link = `https://discord.com/channels/${guild.id}/${guild.general.id}`;
  const { status, stdout } = await tiletone(["doctor", "--channel", link], { cwd, env });

  const checks = [
    "Settings",
    "Token",
    "Commands",
    "Install",
    "Art",
    "Database",
    "Backups",
    "Running",
    "Opus",
    "DAVE",
    "Channel",
  ];
  expect(verdicts(stdout)).toEqual(checks.map((name) => `ok ${name}`));
  expect(status).toBe(0);
  expect(stdout.match(/PATCH 200 x-ratelimit: limit=5 remaining=\d reset-after=/g)).toHaveLength(8);
  expect(stdout).toContain(
    `Invite link: https://discord.com/oauth2/authorize?client_id=${discord.bot.id}`,
  );
  expect(stdout).not.toContain(discord.token);
  expect(guild.general.messages).toEqual([]);
  expect(discord.violations).toEqual([]);
});

test("each failure comes with its cure, and the other checks still run", async () => {
  const { guild, env } = await realTimeDiscord();
  const cwd = tempFolder();
  mkdirSync(join(cwd, "data"));
  writeFileSync(join(cwd, "data", "tiletone.db"), "not a database ".repeat(20));
  guild.general.denyBot("SendMessages");
  const { status, stdout } = await tiletone(["doctor", "--channel", guild.general.id], {
    cwd,
    env,
  });

  expect(status).toBe(1);
  expect(stdout).toMatch(/^FAIL +Commands: \/simon, .*Start the bot/m);
  expect(stdout).toMatch(/^FAIL +Database: .*tiletone\.db is damaged.*tiletone restore/m);
  expect(stdout).toMatch(/^FAIL +Channel: .*50013.*Send Messages/m);
  expect(verdicts(stdout)).toEqual(expect.arrayContaining(["ok Token", "ok Opus", "ok DAVE"]));
});

test.each([
  [{ DISCORD_TOKEN: "" }, /^FAIL +Token: DISCORD_TOKEN is not set/m],
  [{ DISCORD_TOKEN: "wrong" }, /^FAIL +Token: Discord refused DISCORD_TOKEN/m],
  [{ LOG_LEVEL: "loud" }, /^FAIL +Settings: LOG_LEVEL must be/m],
])("with %j, what depends on it is skipped", async (changes, line) => {
  const { env } = await realTimeDiscord();
  const { status, stdout } = await tiletone(["doctor"], {
    cwd: tempFolder(),
    env: { ...env, ...changes },
  });
  expect(status).toBe(1);
  expect(stdout).toMatch(line);
  expect(verdicts(stdout)).toContain("skip Commands");
});

test("a proxy that is set is named as unused, and as the likely cause when Discord is out of reach", async () => {
  const env = { DISCORD_TOKEN: "token", HTTPS_PROXY: "http://user:secret@127.0.0.1:9" };
  const { stdout } = await tiletone(["doctor"], { cwd: tempFolder(), env });
  expect(stdout).toMatch(/^warn +Settings: HTTPS_PROXY is set, but Tiletone cannot use a proxy/m);
  expect(stdout).toMatch(/^FAIL +Token: .*ECONNREFUSED.*HTTPS_PROXY.*port 443/m);
  expect(stdout).not.toContain("secret");
});
