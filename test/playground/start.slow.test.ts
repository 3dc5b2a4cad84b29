import { on, once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import Database from "better-sqlite3";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { WebSocket } from "ws";
import { startPlayground } from "../../playground/start.ts";
import type { Action } from "../../playground/web/actions.ts";
import { SOCKET_PATH, type View } from "../../playground/web/protocol.ts";
import { sqliteFile } from "../../src/db/sqlite.ts";
import { tempFolder } from "../support/folder.ts";

async function start(dataDir: string, port = 0) {
  const playground = await startPlayground({ port, dataDir, logLevel: "silent" });
  onTestFinished(() => playground.close());
  return playground;
}

/** A port in use, which counts those who call it. */
async function takePort() {
  const taken = { port: 0, calls: 0 };
  const server = createServer((socket) => {
    taken.calls++;
    socket.destroy();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  taken.port = (server.address() as AddressInfo).port;
  return taken;
}

/** Does what the page does, and returns what the page would then show. */
async function act(url: string, action: Action): Promise<View> {
  const socket = new WebSocket(url.replace("http", "ws") + SOCKET_PATH);
  await once(socket, "open");
  socket.send(JSON.stringify({ id: 1, action }));
  let view: View;
  for await (const [data] of on(socket, "message")) {
    const report = JSON.parse(String(data));
    if (report.kind === "view") view = report.view;
    if (report.kind !== "outcome") continue;
    expect(report.outcome).toEqual({ failed: false });
    break;
  }
  socket.close();
  return view;
}

async function playAndQuit(url: string) {
  let view = await act(url, { kind: "command", path: "memory", values: {}, uploads: {} });
  // A game that is given up before its first try leaves no result. Tiles come first, and Quit last.
  for (const index of [0, 1, -1]) {
    const [{ id, components }] = view.messages;
    const buttons = components.flatMap((row) => row.components).filter((it) => it?.custom_id);
    view = await act(url, { kind: "click", messageId: id, customId: buttons.at(index).custom_id });
  }
}

function gamesRecorded(dataDir: string) {
  const database = new Database(sqliteFile(join(dataDir, "playground")));
  const games = database.prepare("select game from results").pluck().all();
  database.close();
  return games;
}

const setInEnvironment = (settings: Record<string, string>) => {
  for (const [name, value] of Object.entries(settings)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
};

const setInFile = (settings: Record<string, string>) => {
  const [before, folder] = [process.cwd(), tempFolder()];
  const lines = Object.entries(settings).map(([name, value]) => `${name}=${value}\n`);
  writeFileSync(join(folder, ".env"), lines.join(""));
  process.chdir(folder);
  onTestFinished(() => process.chdir(before));
};

const setInOverridingFile = (settings: Record<string, string>) => {
  setInFile(settings);
  setInEnvironment({ DOTENV_OVERRIDE: "true" });
};

describe("the playground", { timeout: 120_000 }, () => {
  it.each([
    ["the environment", setInEnvironment],
    [".env", setInFile],
    ["a .env that overrides the environment", setInOverridingFile],
  ])("leaves alone the operator's database, port and shards, set in %s", async (_where, set) => {
    const dataDir = tempFolder();
    writeFileSync(sqliteFile(dataDir), "the real scores");
    const taken = await takePort();
    // Each would show: a call to the port, a failure to listen on it, or a server with no bot.
    set({
      DATA_DIR: dataDir,
      DATABASE_URL: `postgres://operator@127.0.0.1:${taken.port}/real`,
      METRICS_PORT: String(taken.port),
      SHARD_COUNT: "4",
      SHARD_IDS: "3",
    });

    const playground = await start(dataDir);
    await playAndQuit(playground.url);
    await playground.close();

    expect(taken.calls).toBe(0);
    expect(gamesRecorded(dataDir)).toEqual(["memory"]);
    expect(readdirSync(dataDir).sort()).toEqual(["playground", "tiletone.db"]);
    expect(readFileSync(sqliteFile(dataDir), "utf8")).toBe("the real scores");
  });

  it("names PORT when it is in use", async () => {
    const { port } = await takePort();
    await expect(start(tempFolder(), port)).rejects.toThrow(`PORT ${port} is already in use.`);
  });

  it("names DATA_DIR when it cannot write there", async () => {
    const file = join(tempFolder(), "file");
    writeFileSync(file, "");
    await expect(start(file)).rejects.toThrow("DATA_DIR: cannot write to");
  });
});

it("keeps its members' roles across a restart", async () => {
  const dataDir = tempFolder();
  const champion = ({ discord }) => {
    const [{ roleList, members }] = discord.guilds;
    const role = roleList.all.find(({ name }) => name === "Champion");
    const ben = [...members.values()].find(({ account }) => account.globalName === "Ben").account;
    return { give: () => roleList.give(ben, role), isHeld: roleList.holders(role).includes(ben) };
  };
  const first = await start(dataDir);
  champion(first).give();
  await first.close();
  expect(champion(await start(dataDir)).isHeld).toBe(true);
});
