import { execFile } from "node:child_process";
import { chownSync, cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { startGemfall } from "../../bench/players/gemfall.ts";
import { allowScripts } from "../../package.json";
import { openGameStats } from "../e2e/rankings.ts";
import { tempFolder } from "../support/folder.ts";
import { launch, launchBot, PATIENCE, realTimeDiscord, tiletone } from "../support/program.ts";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

const IS_NODE_20 = process.version.startsWith("v20.");
/** Only Node 20 may need a compiler. */
const COMPILERS = IS_NODE_20 ? {} : { CC: "false", CXX: "false" };
/** Root could write to a read-only folder. */
const user = process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : undefined;

async function run(cwd: string, command: string, ...args: string[]) {
  const env = { ...process.env, npm_config_prefer_offline: "true", ...COMPILERS };
  return (await promisify(execFile)(command, args, { cwd, env })).stdout.trim();
}

async function packed() {
  const folder = tempFolder();
  return join(folder, await run(ROOT, "npm", "pack", "--silent", "--pack-destination", folder));
}

/** A repository of the files as they are now, so that uncommitted work is tested too. */
async function committed() {
  const folder = tempFolder();
  const files = await run(ROOT, "git", "ls-files", "--cached", "--others", "--exclude-standard");
  for (const file of files.split("\n").filter((name) => existsSync(join(ROOT, name)))) {
    cpSync(join(ROOT, file), join(folder, file));
  }
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"];
  await run(folder, "git", "init", "--quiet");
  await run(folder, "git", "add", "--all");
  await run(folder, "git", ...identity, "commit", "--quiet", "--message", "All");
  return `git+file://${folder}`;
}

const asPackage = (source: () => Promise<string>) => async (home: string) => {
  writeFileSync(join(home, "package.json"), JSON.stringify({ allowScripts }));
  await run(home, "npm", "install", "--no-audit", "--no-fund", await source());
  return join(home, "node_modules", ".bin", "tiletone");
};

/** These are also the manual's steps for a clone, with only the files that the image gets. */
async function asTheDockerfileDoes(home: string) {
  for (const line of readFileSync(join(ROOT, "Dockerfile"), "utf8").split("\n")) {
    const [instruction, ...words] = line.split(" ");
    if (instruction === "COPY") {
      for (const name of words.slice(0, -1)) {
        const target = line.endsWith("/") ? name : words[1];
        cpSync(join(ROOT, name), join(home, target), { recursive: true });
      }
    } else if (line.startsWith("RUN npm")) {
      const args = words.slice(1).filter((word) => !(IS_NODE_20 && word === "--ignore-scripts"));
      await run(home, "npm", ...args);
    }
  }
  return join(home, "bin", "tiletone.js");
}

test.each([
  ["from npm pack", asPackage(packed)],
  ["from a git URL", asPackage(committed)],
  ["as the Dockerfile does", asTheDockerfileDoes],
])("installed %s and made read-only, it plays and runs the playground", async (_, install) => {
  const [home, cwd] = [tempFolder(), tempFolder()];
  const bin = await install(home);
  await run(home, "chmod", "-R", "a+rX,a-w", ".");
  onTestFinished(async () => void (await run(home, "chmod", "-R", "u+w", ".")));
  if (user) chownSync(cwd, user.uid, user.gid);

  const { discord, guild, env, ann } = await realTimeDiscord();
  const bot = await launchBot({ bin, cwd, env, user });
  const board = (await ann.command("memory")).message;
  while (!board.button("Play again")) {
    const tile = board.buttons.find(({ label, disabled }) => /^\d+$/.test(label) && !disabled);
    expect((await ann.click(board, tile?.label ?? "")).kind).toBe("updated");
    // The bot refuses more than twenty clicks a second, and those below come with no pause.
    await delay(120);
  }
  expect(board.text).toMatch(/You (won|lost)/);

  // A chart needs two ranked scores. It shows that the worker and its fonts were installed.
  for (const _ of ["first", "second"]) {
    const gemfall = await startGemfall(ann);
    for (const turn of [gemfall.hint, gemfall.pick, gemfall.swap]) await turn();
    await ann.click(guild.general.messages.at(-1), "Exit");
  }
  const stats = await openGameStats(ann, "Gemfall");
  await stats.shows(({ files }) => files.length === 1, PATIENCE.timeout);
  for (const command of ["doctor", "status"]) {
    expect(await tiletone([command], { bin, cwd, env, user })).toMatchObject({ status: 0 });
  }
  expect((await bot.kill("SIGTERM")).status).toBe(0);
  expect(discord.violations).toEqual([]);

  const playground = launch([], { bin, cwd, user, env: { PORT: "0" } });
  await playground.prints("The playground is at");
  const [address] = /http:\S+/.exec(playground.seen.stdout) ?? [""];
  const page = await (await fetch(address)).text();
  const [, script] = /<script[^>]* src="([^"]+)"/.exec(page) ?? [];
  expect((await fetch(new URL(script, address))).status).toBe(200);
  await playground.kill("SIGTERM");

  expect(readdirSync(join(cwd, "data"))).toEqual(
    expect.arrayContaining(["tiletone.db", "playground"]),
  );
});

test("the packages that the first npm start installs leave every tracked file as it was", async () => {
  const clone = tempFolder();
  await run(clone, "git", "clone", "--quiet", (await committed()).replace("git+", ""), ".");
  // npm would put these fields back in its own order, as it does those of another version of npm.
  const lockfile = join(clone, "package-lock.json");
  const { packages, ...heading } = JSON.parse(readFileSync(lockfile, "utf8"));
  writeFileSync(lockfile, JSON.stringify({ packages, ...heading }, null, 2));
  await run(clone, "git", "add", "--all");

  await run(clone, "npm", "run", "deps", "--ignore-scripts");
  expect(existsSync(join(clone, "node_modules", "discord.js"))).toBe(true);
  expect(await run(clone, "git", "diff", "--name-only")).toBe("");
});
