import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { version } from "../../package.json";
import { tempFolder } from "../support/folder.ts";
import { launch, launchBot, PATIENCE, realTimeDiscord, tiletone } from "../support/program.ts";

test("--help lists the commands, --version prints the version, and a typo gets the nearest", async () => {
  const cwd = tempFolder();
  const help = await tiletone(["--help"], { cwd });
  expect(help.status).toBe(0);
  expect(help.stdout).toMatch(/start[\s\S]*doctor[\s\S]*backup[\s\S]*restore[\s\S]*copy/);
  expect(await tiletone(["--version"], { cwd })).toMatchObject({
    status: 0,
    stdout: `${version}\n`,
  });
  const typo = await tiletone(["docter"], { cwd });
  expect(typo.status).toBe(1);
  expect(typo.stderr).toContain("Did you mean doctor?");
  expect(existsSync(join(cwd, "data"))).toBe(false);
});

test("a bad setting and a refused token each give one line and status 1", async () => {
  const { env } = await realTimeDiscord();
  const cases = [
    [{ PORT: "eighty" }, /^PORT must be .*\n$/],
    [{ ...env, DISCORD_TOKEN: "wrong.secret" }, /^Discord refused DISCORD_TOKEN\. Reset .*\n$/],
  ] as const;
  for (const [env, line] of cases) {
    const run = await tiletone([], { cwd: tempFolder(), env });
    expect(run).toMatchObject({ status: 1, stderr: expect.stringMatching(line) });
    expect(run.stdout + run.stderr).not.toContain("secret");
  }
});

test("a .env as people save it connects, registers and prints the invite link", async () => {
  const { discord } = await realTimeDiscord();
  const cwd = tempFolder();
  const lines = [
    `DISCORD_TOKEN = "Bot ${discord.token}" `,
    "",
    "# mine",
    "data_dir='my data'",
    "export LOG_LEVEL=DEBUG",
  ];
  writeFileSync(join(cwd, ".env"), `\uFEFF${lines.join("\r\n")}\r\n`);
  const bot = await launchBot({ cwd, env: { DISCORD_API_URL: discord.apiUrl } });

  expect(discord.commands.map(({ name }) => name)).toEqual(
    expect.arrayContaining(["simon", "help"]),
  );
  expect(existsSync(join(cwd, "my data", "tiletone.db"))).toBe(true);
  const { stdout, stderr } = await bot.kill("SIGTERM");
  const logged = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(logged.filter(({ msg }) => msg.startsWith("Tiletone is"))).toMatchObject([
    { msg: "Tiletone is starting", version },
    { inviteLink: expect.stringContaining(`oauth2/authorize?client_id=${discord.bot.id}`) },
    { msg: "Tiletone is stopping. It was asked to stop (SIGTERM)." },
  ]);
  expect(stdout + stderr).not.toContain(discord.token);
});

test("after kill -9 the old buttons work, and a second bot on the file is refused meanwhile", async () => {
  const { discord, env, ann } = await realTimeDiscord();
  const cwd = tempFolder();
  const first = await launchBot({ cwd, env });
  const board = (await ann.command("memory")).message;
  await ann.click(board, "1");

  const second = await tiletone([], { cwd, env });
  expect(second.status).toBe(1);
  expect(second.stderr).toMatch(/^A running Tiletone is using .*tiletone\.db\. .*\n$/);

  await first.kill();
  await launchBot({ cwd, env });
  expect((await ann.click(board, "2")).frame?.text).toMatch(/8 tries left\n.* at 1\b.* 2\./);
  expect(discord.requests.filter(({ method }) => method === "PUT")).toHaveLength(1);
  expect(discord.violations).toEqual([]);
});

test("SIGTERM answers the click in hand and exits 0", async () => {
  const { discord, env, ann } = await realTimeDiscord();
  const bot = await launchBot({ cwd: tempFolder(), env });
  const board = (await ann.command("memory")).message;

  // The first try of the answer fails, so only a bot that stays for the retry gets it through.
  let ended: ReturnType<typeof bot.kill> | undefined;
  discord.faults.rest = () => {
    if (ended) return undefined;
    ended = bot.kill("SIGTERM");
    return { kind: "rate-limit", retryAfterMs: 300 };
  };
  expect((await ann.click(board, "1")).kind).toBe("updated");
  expect(await ended).toMatchObject({ status: 0, stderr: "" });
  await expect.poll(() => discord.connectedShards, PATIENCE).toEqual([]);
});

test("SIGTERM exits 0 even if Discord never answers", async () => {
  const { discord, env, ann } = await realTimeDiscord();
  const bot = await launchBot({ cwd: tempFolder(), env });
  const asked = new Promise<void>((resolve) => {
    discord.faults.rest = () => {
      resolve();
      return { kind: "hang" };
    };
  });
  void ann.command("memory");
  await asked;
  expect((await bot.kill("SIGTERM")).status).toBe(0);
});

test("with no token it starts the playground and prints its address", async () => {
  const playground = launch([], { cwd: tempFolder(), env: { PORT: "0" } });
  await playground.prints("DISCORD_TOKEN");
  const [address] = /http:\/\/127\.0\.0\.1:\d+/.exec(playground.seen.stdout) ?? [""];
  expect(await (await fetch(address)).text()).toMatch(/playground/i);
  expect((await playground.kill("SIGTERM")).status).toBe(0);
});
