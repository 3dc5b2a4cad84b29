import { execFile } from "node:child_process";
import { cpSync, existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { allowScripts } from "../../package.json";
import { tempFolder } from "../support/folder.ts";
import { launch, launchBot, PATIENCE, realTimeDiscord, tiletone } from "../support/program.ts";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

async function run(cwd: string, command: string, ...args: string[]) {
  return (await promisify(execFile)(command, args, { cwd })).stdout.trim();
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

test.each([
  ["npm pack", packed],
  ["a git URL", committed],
])("installed from %s, it plays a game and runs the playground", async (_, source) => {
  const [home, cwd] = [tempFolder(), tempFolder()];
  writeFileSync(join(home, "package.json"), JSON.stringify({ allowScripts }));
  await run(home, "npm", "install", "--no-audit", "--no-fund", await source());
  const bin = join(home, "node_modules", ".bin", "tiletone");
  const contents = () => readdirSync(join(home, "node_modules", "tiletone"), { recursive: true });
  const installed = contents();

  const { discord, env, ann } = await realTimeDiscord();
  const bot = await launchBot({ bin, cwd, env });
  const board = (await ann.command("memory")).message;
  while (!board.button("Play again")) {
    const tile = board.buttons.find(({ label, disabled }) => /^\d+$/.test(label) && !disabled);
    expect((await ann.click(board, tile?.label ?? "")).kind).toBe("updated");
    // The bot refuses more than twenty clicks a second.
    await new Promise((resolve) => setTimeout(resolve, 60));
  }
  expect(board.text).toMatch(/You (won|lost)/);

  const gems = (await ann.command("match3")).message;
  await ann.click(gems, "Start");
  await ann.click(gems, "Exit");
  const stats = (await ann.command("stats")).message;
  await stats.shows(({ files }) => files.length === 1, PATIENCE.timeout);
  expect(await tiletone(["doctor"], { bin, cwd, env })).toMatchObject({ status: 0 });
  expect((await bot.kill("SIGTERM")).status).toBe(0);
  expect(discord.violations).toEqual([]);

  const playground = launch([], { bin, cwd, env: { PORT: "0" } });
  await playground.prints("The playground is at");
  const [address] = /http:\S+/.exec(playground.seen.stdout) ?? [""];
  const page = await (await fetch(address)).text();
  const [, script] = /<script[^>]* src="([^"]+)"/.exec(page) ?? [];
  expect((await fetch(new URL(script, address))).status).toBe(200);
  await playground.kill("SIGTERM");

  expect(readdirSync(join(cwd, "data"))).toEqual(
    expect.arrayContaining(["tiletone.db", "playground"]),
  );
  expect(contents()).toEqual(installed);
});
