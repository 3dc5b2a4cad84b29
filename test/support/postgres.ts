import { execFile } from "node:child_process";
import { randomBytes } from "node:crypto";
import { existsSync, readdirSync } from "node:fs";
import { chown, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import pg from "pg";
import type { TestProject } from "vitest/node";
import { freePort } from "./port.ts";

declare module "vitest" {
  interface ProvidedContext {
    /** Set only in the project that runs the tests again on PostgreSQL. */
    postgres?: string;
  }
}

const run = promisify(execFile);
const DEBIAN = "/usr/lib/postgresql";

/** Debian keeps the server's programs off the PATH. */
function program(name: string) {
  const newest = existsSync(DEBIAN) && Math.max(...readdirSync(DEBIAN).map(Number));
  return newest ? join(DEBIAN, String(newest), "bin", name) : name;
}

/** PostgreSQL refuses to run as root. */
export async function account() {
  if (process.getuid?.() !== 0) return {};
  const id = async (flag: string) => Number((await run("id", [flag, "postgres"])).stdout);
  return { uid: await id("-u"), gid: await id("-g") };
}

/** A server of the tests' own, on loopback and in a temporary folder. */
export async function startCluster(settings = "") {
  const folder = await mkdtemp(join(tmpdir(), "tiletone-postgres-"));
  const user = await account();
  if (user.uid !== undefined) await chown(folder, user.uid, user.gid);
  const exec = (name: string, ...args: string[]) =>
    run(program(name), ["-D", join(folder, "data"), ...args], { ...user, cwd: folder });
  const port = await freePort();
  const options = `-h 127.0.0.1 -p ${port} -k ${folder} ${settings}`;
  await exec("initdb", "--auth=trust", "--username=tiletone", "--encoding=UTF8", "--no-sync");
  const cluster = {
    url: `postgres://tiletone@127.0.0.1:${port}/postgres`,
    start: () => exec("pg_ctl", "-w", "-l", join(folder, "log"), "-o", options, "start"),
    /** With no checkpoint, so the next start has to recover from the log. */
    crash: () => exec("pg_ctl", "-w", "-m", "immediate", "stop"),
    remove: () => cluster.crash().finally(() => rm(folder, { recursive: true })),
  };
  await cluster.start();
  return cluster;
}

/** Returns the address of a new database on that server: an empty one, or a copy of `template`. */
export async function createDatabase(server: string, template = "template1") {
  const name = `test_${randomBytes(6).toString("hex")}`;
  const client = new pg.Client(server);
  await client.connect();
  await client.query(`create database ${name} template ${template}`).finally(() => client.end());
  return new URL(name, server).href;
}

export default async function providePostgres(project: TestProject) {
  // Statistics gathered in mid-test show a table to be tiny, and its plans then read all of it.
  const cluster = await startCluster("-c fsync=off -c autovacuum=off");
  project.provide("postgres", cluster.url);
  return async () => void (await cluster.remove());
}
