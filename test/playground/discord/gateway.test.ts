import { expect, test } from "vitest";
import type { LocalDiscord } from "../../../playground/discord/index.ts";
import { chars, dial, refused, startBareBot, startBareDiscord, times } from "./bare-bot.ts";

type Gateway = Awaited<ReturnType<typeof dial>>;

async function connect(discord: LocalDiscord, more = {}) {
  const gateway = await dial(discord);
  gateway.identify(more);
  await gateway.flush();
  return gateway;
}

async function resume(discord: LocalDiscord, lost: Gateway, skip = 0) {
  const gateway = await dial(discord);
  const { session_id } = lost.events("READY")[0];
  const seq = lost.received.findLast(({ s }) => s).s + skip;
  gateway.send(6, { token: discord.token, session_id, seq });
  return gateway;
}

test.each<[number, string, (gateway: Gateway) => unknown]>([
  [4001, "an unknown opcode", ({ send }) => send(99)],
  [4002, "what is not JSON", ({ socket }) => socket.send("{")],
  [4002, "over 4,096 bytes", ({ send }) => send(1, chars(4096))],
  [4003, "a command before Identify", ({ send }) => send(4, { guild_id: "1", channel_id: null })],
  [4004, "a wrong token", ({ identify }) => identify({ token: "wrong" })],
  [4005, "a second Identify", ({ identify }) => times(2, () => identify())],
  [4008, "121 commands in a minute", ({ send }) => times(121, () => send(1))],
  [4010, "a shard beyond the count", ({ identify }) => identify({ shard: [2, 2] })],
  [4013, "an unknown intent", ({ identify }) => identify({ intents: 1 << 30 })],
  [4014, "a privileged intent", ({ identify }) => identify({ intents: 1 << 15 })],
])("closes with %i for %s", async (code, _, misbehave) => {
  const { discord } = await startBareDiscord();
  const gateway = await dial(discord);
  misbehave(gateway);
  expect(await gateway.closed).toBe(code);
  expect(discord.violations).toMatchObject([{ kind: "gateway", code }]);
});

test("closes with 4012 for another version", async () => {
  const { discord } = await startBareDiscord();
  expect(await (await dial(discord, "?v=5")).closed).toBe(4012);
});

test("takes 120 commands in each minute", async () => {
  const { discord, clock } = await startBareDiscord();
  const gateway = await connect(discord);
  for (const _ of [1, 2]) {
    clock.jump(60_000);
    for (let sent = 0; sent < 120; sent++) await gateway.flush();
  }
  expect(discord.violations).toEqual([]);
});

test("a bot in 2,500 servers must shard", async () => {
  const { discord } = await startBareDiscord();
  times(2498, () => discord.addGuild("More"));
  expect((await connect(discord, { intents: 0 })).events("READY")[0].guilds).toHaveLength(2499);
  discord.addGuild("Last");
  const whole = await dial(discord);
  whole.identify();
  expect(await whole.closed).toBe(4011);
  const half = await connect(discord, { intents: 0, shard: [0, 2] });
  expect(half.events("READY")[0].guilds).toHaveLength(1250);
});

test("the 1,001st Identify of a day ends every session and resets the token", async () => {
  const { discord, call } = await startBareDiscord();
  const first = await connect(discord);
  for (let sent = 1; sent < 1000; sent++) {
    const { identify, socket, closed } = await dial(discord);
    identify({ intents: 0 });
    socket.close(1000);
    await closed;
  }
  expect((await call("GET", "/gateway/bot")).json.session_start_limit.remaining).toBe(0);
  const extra = await dial(discord);
  extra.identify();
  expect(await Promise.all([extra.closed, first.closed])).toEqual([4004, 4009]);
  expect(await call("GET", "/users/@me")).toMatchObject(refused(401, 0));
});

test("an interaction needs no intent and goes to its server's shard; a DM's goes to shard 0", async () => {
  const { discord, call, commands, ann } = await startBareDiscord({ recommendedShards: 3 });
  await call("PUT", commands, [{ name: "play", description: "Play" }]);
  expect((await call("GET", "/gateway/bot")).json.shards).toBe(3);
  const shards = await Promise.all(
    times(3, (id) => connect(discord, { shard: [id, 3], intents: 0 })),
  );
  const guilds = times(6, (index) => discord.addGuild("More", { hasBot: index < 3 }));
  for (const guild of guilds) void ann.in(guild.general).command("play");
  void ann.inBotDm().command("play");

  for (const [id, { flush, events }] of shards.entries()) {
    await flush();
    const own = guilds
      .map((guild) => guild.id)
      .filter((it) => (BigInt(it) >> 22n) % 3n === BigInt(id));
    expect(own).toHaveLength(2);
    expect(events("INTERACTION_CREATE").map((it) => it.guild_id)).toEqual(
      id === 0 ? [...own, undefined] : own,
    );
  }
});

test.each([
  [0, 0, 0],
  [1, 1, 0],
  [128, 0, 1],
])("intents %i bring %i servers and %i voice states", async (intents, guilds, states) => {
  const { discord, guild, ann } = await startBareDiscord();
  const { events, flush } = await connect(discord, { intents });
  ann.joinVoice(guild.addVoiceChannel("Lounge"));
  await flush();
  expect([events("GUILD_CREATE").length, events("VOICE_STATE_UPDATE").length]).toEqual([
    guilds,
    states,
  ]);
});

test("a join that Discord will not grant gets no answer", async () => {
  const { guild, ann, gateway } = await startBareBot();
  const full = guild.addVoiceChannel("Full", { userLimit: 1 });
  const [locked, open] = [guild.addVoiceChannel("Locked"), guild.addVoiceChannel("Open")];
  ann.joinVoice(full);
  locked.denyBot("Connect");
  for (const { id } of [full, locked, guild.general, open]) {
    gateway.send(4, { guild_id: guild.id, channel_id: id, self_mute: false, self_deaf: true });
  }
  await gateway.flush();
  expect(gateway.events("VOICE_STATE_UPDATE").map((it) => it.channel_id)).toEqual([
    full.id,
    open.id,
  ]);
});

test("a resumed session gets what it missed, in order and numbered on", async () => {
  const { discord, gateway, ann, guild } = await startBareBot();
  discord.dropGateway();
  expect(await gateway.closed).toBe(4000);
  void ann.command("play");
  guild.addTextChannel("new");
  const back = await resume(discord, gateway);
  await back.flush();
  expect(back.received.filter(({ op }) => op === 0).map(({ s, t }) => [s, t])).toEqual([
    [3, "INTERACTION_CREATE"],
    [4, "CHANNEL_CREATE"],
    [5, "RESUMED"],
  ]);
});

test.each<[string, (bare: Awaited<ReturnType<typeof startBareBot>>) => unknown]>([
  ["timed out", ({ discord }) => discord.dropGateway({ resumable: false })],
  ["was closed with 1000", ({ gateway }) => gateway.socket.close(1000)],
  [
    "was left too long",
    ({ discord, clock }) => {
      discord.dropGateway();
      clock.jump(10 * 60_000);
    },
  ],
])("a session that %s cannot be resumed", async (_, lose) => {
  const bare = await startBareBot();
  lose(bare);
  await bare.discord.until(() => bare.discord.connectedShards.length === 0);
  const back = await resume(bare.discord, bare.gateway);
  await back.flush();
  expect(back.received.slice(1, -1)).toMatchObject([{ op: 9, d: false }]);
});

test("resuming from an event that was never sent closes with 4007", async () => {
  const { discord, gateway } = await startBareBot();
  discord.dropGateway();
  expect(await (await resume(discord, gateway, 1)).closed).toBe(4007);
});

test.each([
  ["lose", []],
  ["repeat", [0, 0]],
])("a fault can %s an event", async (_, deliveries) => {
  const { discord, gateway, ann } = await startBareBot();
  discord.faults.event = () => deliveries;
  void ann.command("play");
  await gateway.flush();
  expect(gateway.events("INTERACTION_CREATE")).toHaveLength(deliveries.length);
});
