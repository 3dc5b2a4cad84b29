import { spawnSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scripts } from "../../package.json";
import { readEnvFile } from "../../src/app/env-file.ts";
import { envFileWarnings, parseSettings } from "../../src/app/settings.ts";
import { tempFolder } from "../support/folder.ts";
import { launchBot, realTimeDiscord, tiletone } from "../support/program.ts";

const UTF_16 = Buffer.from("\uFEFFDISCORD_TOKEN=secret\r\n", "utf16le");

function envFile(contents: string | Buffer, name = ".env") {
  const folder = tempFolder();
  writeFileSync(join(folder, name), contents);
  return readEnvFile(join(folder, ".env"));
}

test.each<[string, string | Buffer, RegExp]>([
  ["is UTF-16", UTF_16, /UTF-16.*UTF-8/],
  ["is UTF-16 with the bytes swapped", Buffer.from(UTF_16).swap16(), /UTF-16.*UTF-8/],
  ["has a UTF-16 line added", Buffer.concat([Buffer.from("PORT=1\r\n"), UTF_16]), /UTF-16.*UTF-8/],
  ["holds a token alone", "my.secret.token\n", /gives no setting.*NAME=value/],
  ["holds only comments", "#DISCORD_TOKEN=secret\n", /gives no setting.*no #/],
  ["has BOT_TOKEN", "BOT_TOKEN=secret", /has BOT_TOKEN, .*Did you mean DISCORD_TOKEN\?/],
  ["has token", "token=secret", /has TOKEN, .*Did you mean DISCORD_TOKEN\?/],
  ["has a typing mistake", "PORT=1\nDATABSE_URL=secret", /Did you mean DATABASE_URL\?/],
  ["has another program's setting", "PREFIX=secret", /has PREFIX, .*listed in \.env\.example/],
  ["has a secret in place of a name", "my.secret.token==", /has a name, which is not/],
])("a .env that %s gets one warning, with no value in it", (_, contents, cause) => {
  const warnings = envFileWarnings(envFile(contents));
  expect(warnings).toEqual([expect.stringMatching(cause)]);
  expect(warnings[0]).not.toMatch(/secret/i);
});

test("a file that an editor named .env.txt is pointed out", () => {
  expect(envFileWarnings(envFile("PORT=1", ".env.txt"))).toEqual([
    expect.stringContaining("Rename it to .env"),
  ]);
});

test("the example file, names in lower case, and no file at all get no warning", () => {
  expect(envFileWarnings(readEnvFile(".env.example"))).toEqual([]);
  expect(envFileWarnings(envFile("log_level=info"))).toEqual([]);
  expect(envFileWarnings(envFile("", "other"))).toEqual([]);
});

test.each(["postgres://me:se#cret@host/db", '"postgres://me:se#cret@host/db"'])(
  "DATABASE_URL=%s is refused with a word on # and quotes",
  (address) => {
    const { values = {} } = envFile(`DATABASE_URL=${address}`);
    expect(() => parseSettings(values)).toThrow(/^DATABASE_URL .*# as %23.*in quotes\.$/);
  },
);

test("with an unknown key the bot warns and starts, and the doctor warns too", async () => {
  const { env } = await realTimeDiscord();
  const cwd = tempFolder();
  writeFileSync(join(cwd, ".env"), "LOGLEVEL=debug\n");
  const bot = await launchBot({ cwd, env });
  expect(bot.seen.stdout).toMatch(/"level":40.*has LOGLEVEL, .*Did you mean LOG_LEVEL/);

  const { status, stdout } = await tiletone(["doctor"], { cwd, env });
  expect(stdout).toMatch(/^warn +Settings: .*has LOGLEVEL, /m);
  expect(stdout).not.toContain("all valid");
  expect(status).toBe(0);
});

test("the npm scripts use nothing that cmd.exe lacks", () => {
  for (const script of Object.values(scripts)) {
    for (const command of script.split(" && ")) expect(command).toMatch(/^[\w ./:-]+$/);
  }
});

test.each([
  ["are missing, the scripts say what they are doing and install", 1, true],
  ["are all there, the scripts print and install nothing", 0, false],
])("when packages %s", (_, listStatus, installs) => {
  const folder = tempFolder();
  const [npm, installed] = [join(folder, "npm.cjs"), join(folder, "installed")];
  writeFileSync(
    npm,
    `if (process.argv[2] === "ls") process.exit(${listStatus});
    require("node:fs").writeFileSync(${JSON.stringify(installed)}, "");
    console.log("added 1 package");`,
  );
  const { status, stdout, stderr } = spawnSync(process.execPath, ["bin/install-missing.js"], {
    env: { npm_execpath: npm },
    encoding: "utf8",
  });
  expect([status, stdout, existsSync(installed)]).toEqual([0, "", installs]);
  expect(stderr).toMatch(installs ? /^Installing .*\nadded 1 package\n$/s : /^$/);
  expect(stderr.includes("compiles")).toBe(installs && process.version.startsWith("v20."));
});
