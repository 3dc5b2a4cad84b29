import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import pg from "pg";
import { expect, inject, onTestFinished, test } from "vitest";
import { NoAnswer } from "../../src/db/connection.ts";
import { backUp } from "../../src/db/copy.ts";
import { readMeta, writeMeta } from "../../src/db/meta.ts";
import { openStore, openToRead } from "../../src/db/store.ts";
import { emptyPlace, testStore } from "../support/store.ts";

async function run(url: string | undefined, ...statements: string[]) {
  const client = new pg.Client(url);
  await client.connect();
  for (const statement of statements) await client.query(statement);
  await client.end();
}

/** A way to the database that can hold back what is sent to it. */
async function stallingProxy(databaseUrl = "") {
  const url = new URL(databaseUrl);
  const port = Number(url.port);
  const links = new Map<Socket, Socket>();
  const server = createServer((near) => {
    const far = connect(port, "127.0.0.1");
    links.set(near, far);
    for (const socket of [near, far]) socket.on("error", () => {});
    near.pipe(far).pipe(near);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  url.port = String((server.address() as AddressInfo).port);
  return {
    databaseUrl: url.href,
    stall: () => {
      for (const [near, far] of links) near.unpipe(far);
    },
    resume: () => {
      for (const [near, far] of links) near.pipe(far);
    },
  };
}

test("after a stall that swallows a begin, later writes are committed", async () => {
  const where = await emptyPlace();
  const { databaseUrl, stall, resume } = await stallingProxy(where.databaseUrl);
  const [store, observer] = [await testStore({ ...where, databaseUrl }), await testStore(where)];
  await store.write((db) => writeMeta(db, "move", "1"));

  stall();
  await expect(store.transact((db) => writeMeta(db, "move", "2"))).rejects.toThrow(NoAnswer);
  resume();
  await store.write((db) => writeMeta(db, "move", "3"));
  expect(await readMeta(observer.db, "move")).toBe("3");
});

test("others' tables and schemas disturb neither a start nor a backup", async () => {
  const where = await emptyPlace();
  await run(
    where.databaseUrl,
    "create schema theirs",
    "create table theirs.kysely_migration_lock (id text)",
  );
  await testStore(where);
  await run(where.databaseUrl, "create table notes as select 'hello' as note");
  const source = await openToRead(where);
  const tables = await backUp(source, `${where.dataDir}/copy.db`).finally(() => source.close());
  expect(tables.map(({ table }) => table)).toContain("results");
});

test("a database that could not hold games is refused by its cause", async () => {
  const server = inject("postgres");
  await run(
    server,
    "create role guest login",
    "create database latin encoding 'LATIN1' locale 'C' template template0",
    "create database frozen",
    "alter database frozen set default_transaction_read_only = on",
  );
  const { dataDir, databaseUrl = "" } = await emptyPlace();
  const open = (url: string) => openStore({ dataDir, databaseUrl: new URL(url, server).href });
  await expect(open("latin")).rejects.toThrow("is in LATIN1, not UTF8");
  await expect(open("frozen")).rejects.toThrow("is read-only");
  await expect(open(databaseUrl.replace("tiletone@", "guest@"))).rejects.toThrow(
    "does not let this user create",
  );
});
