import { once } from "node:events";
import { get } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, test } from "vitest";
import { refused, startBareDiscord } from "./bare-bot.ts";

const BODY = { content: "x" };

test("the bot can read itself, its application and its commands, with rate-limit headers", async () => {
  const { call, commands, discord } = await startBareDiscord();
  const { id } = discord.bot;
  const option = { type: 5, name: "private", description: "d" };
  await call("PUT", commands, [
    { name: "help", description: "d", options: [] },
    { name: "play", description: "d", options: [{ ...option, required: false }] },
  ]);
  const answers = [];
  for (const path of ["/users/@me", "/applications/@me", commands]) {
    const { json, headers } = await call("GET", path);
    expect(headers).toHaveProperty("x-ratelimit-remaining");
    expect(await call("GET", path, undefined, "wrong")).toMatchObject(refused(401, 0));
    answers.push(json);
  }
  const [user, application, [help, play]] = answers;
  expect(user).toMatchObject({ id, bot: true, mfa_enabled: false });
  expect(application).toMatchObject({
    id,
    interactions_endpoint_url: null,
    approximate_guild_count: 1,
  });
  expect(help).toMatchObject({ application_id: id, type: 1, default_member_permissions: null });
  expect([help.options, play.options]).toEqual([undefined, [option]]);
});

test("a channel message can be posted, edited and deleted, once", async () => {
  const { call, messages } = await startBareDiscord();
  const posted = await call("POST", messages, BODY);
  const path = `${messages}/${posted.json.id}`;
  expect(posted.json).toMatchObject({ ...BODY, edited_timestamp: null });
  expect((await call("PATCH", path, { content: "y" })).json).toMatchObject({
    content: "y",
    edited_timestamp: expect.any(String),
  });
  expect(await call("DELETE", path)).toMatchObject({
    status: 204,
    headers: { "x-ratelimit-remaining": "4" },
  });
  for (const method of ["PATCH", "DELETE"]) {
    expect(await call(method, path, BODY)).toMatchObject(refused(404, 10008));
  }
});

test.each([
  ["ViewChannel", BODY, 50001],
  ["SendMessages", BODY, 50013],
  ["EmbedLinks", { embeds: [{ title: "x" }] }, 50013],
] as const)("a post without %s is forbidden", async (permission, body, code) => {
  const { call, messages, guild } = await startBareDiscord();
  guild.general.denyBot(permission);
  expect(await call("POST", messages, body)).toMatchObject(refused(403, code));
});

test.each([
  ["POST", "/channels/1/messages", 404, 10003],
  ["GET", "/applications/1/commands", 403, 50001],
  ["POST", "/interactions/1/token/callback", 404, 10062],
  ["POST", "/webhooks/1/token", 404, 10015],
  ["DELETE", "/users/@me", 405, 0],
  ["GET", "/nowhere", 404, 0],
])("%s %s gets %i with code %i", async (method, path, status, code) => {
  const { call } = await startBareDiscord();
  expect(await call(method, path)).toMatchObject({ status, code });
});

const UPGRADE = {
  connection: "Upgrade",
  upgrade: "websocket",
  "sec-websocket-version": "13",
  "sec-websocket-key": Buffer.alloc(16).toString("base64"),
};

// Only the headers vary: every request goes to the test's own server.
test.each([
  ["host", "127.0.0.1:PORT", true],
  ["host", "localhost:PORT", true],
  ["origin", "http://localhost:PORT", true],
  ["host", "elsewhere.invalid:PORT", false],
  ["host", "127.0.0.1", false],
  ["origin", "http://elsewhere.invalid", false],
  ["origin", "http://127.0.0.1:1", false],
  ["origin", "null", false],
])("with the %s header %s, a request is served: %s", async (name, value, served) => {
  const { discord } = await startBareDiscord();
  const { port } = discord.server.http.address() as AddressInfo;
  discord.server.mount("/", (_, response) => response.end());
  const statusOf = async (path: string, more = {}) => {
    const authorization = `Bot ${discord.token}`;
    const headers = { authorization, [name]: value.replace("PORT", String(port)), ...more };
    const request = get(discord.origin + path, { headers, agent: false });
    const [response] = await Promise.race([once(request, "response"), once(request, "upgrade")]);
    response.socket.destroy();
    return response.statusCode;
  };
  const statuses = [
    await statusOf("/api/v10/users/@me"),
    await statusOf("/"),
    await statusOf("/gateway?v=10", UPGRADE),
  ];
  expect(statuses).toEqual(served ? [200, 200, 101] : [403, 403, 403]);
});

test("it listens on loopback alone", async () => {
  const { discord } = await startBareDiscord();
  expect(discord.server.http.address()).toMatchObject({ address: "127.0.0.1" });
});
