import { resolve } from "node:path";
import { expect, test } from "vitest";
import { parseSettings } from "../../src/app/settings.ts";
import { createLog } from "../../src/lib/log.ts";

test("with nothing set, or everything left empty, the defaults apply", () => {
  const defaults = {
    DATA_DIR: resolve("data"),
    PORT: 3000,
    ART: "on",
    LOG_LEVEL: "info",
    METRICS_HOST: "127.0.0.1",
  };
  expect(parseSettings({})).toMatchObject(defaults);
  expect(parseSettings({ PORT: " ", DISCORD_TOKEN: '""', SHARD_COUNT: "" })).toEqual(
    parseSettings({}),
  );
});

test.each(["a.b-c_d", " a.b-c_d\r", "Bot a.b-c_d", "bot  a.b-c_d", '"Bot a.b-c_d"', "“a.b-c_d”"])(
  "the token may be pasted as %j",
  (DISCORD_TOKEN) => expect(parseSettings({ DISCORD_TOKEN }).DISCORD_TOKEN).toBe("a.b-c_d"),
);

test.each(["0,1,3", "3, 1, 0", "0 1 3", "0-1;3", "0 - 1, 3, 3", "[0,1,3]"])(
  "shards may be listed as %j",
  (SHARD_IDS) =>
    expect(parseSettings({ SHARD_IDS, SHARD_COUNT: "4" }).SHARD_IDS).toEqual([0, 1, 3]),
);

test.each([
  [{ PORT: "http" }, "PORT must be a whole number"],
  [{ PORT: "70000" }, "PORT must be a whole number"],
  [{ METRICS_PORT: "1.5" }, "METRICS_PORT must be a whole number"],
  [{ LOG_LEVEL: "loud" }, "LOG_LEVEL must be one of"],
  [{ DISCORD_API_URL: "discord" }, "DISCORD_API_URL is not an http"],
  [{ DISCORD_TOKEN: "my secret" }, "DISCORD_TOKEN has characters"],
  [{ DATABASE_URL: "mysql://me:secret@host/db" }, "DATABASE_URL is not an address like"],
  [{ DATABASE_URL: "postgres:/me:secret@host/db" }, "DATABASE_URL is not an address like"],
  [{ SHARD_COUNT: "0" }, "SHARD_COUNT must be a whole number"],
  [{ SHARD_IDS: "0" }, "SHARD_IDS needs SHARD_COUNT"],
  [{ SHARD_IDS: "4", SHARD_COUNT: "4" }, "SHARD_IDS must be from 0 to 3"],
  [{ SHARD_IDS: "3-1", SHARD_COUNT: "4" }, "SHARD_IDS must list"],
  [{ SHARD_IDS: "all", SHARD_COUNT: "4" }, "SHARD_IDS must list"],
])("%j is refused by name, without its value", (environment, message) => {
  expect(() => parseSettings(environment)).toThrow(message);
  expect(() => parseSettings(environment)).toThrow(/^(?!.*secret).*$/);
});

test("a log line is JSON, and holds neither the bot's token nor an interaction's", () => {
  const lines: string[] = [];
  const log = createLog("info", "bot-secret", { write: (line) => void lines.push(line) });
  const url = "http://127.0.0.1/api/v10/interactions/12/click-secret/callback";
  const err = Object.assign(new Error(`${url} with bot-secret`), { requestBody: "body-secret" });
  log.warn({ err, url: "/webhooks/34/edit-secret/messages/@original" }, "Failed");
  expect(JSON.parse(lines[0])).toMatchObject({
    msg: "Failed",
    err: { message: expect.stringContaining("callback") },
  });
  expect(lines[0]).not.toContain("secret");
});
