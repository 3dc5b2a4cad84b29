import { expect, test } from "vitest";
import { snowflakeTime } from "../../../playground/discord/index.ts";
import { dial, refused, startBareBot, startBareDiscord } from "./bare-bot.ts";

const BODY = { content: "x" };
const SEND_MESSAGES = 1n << 11n;

test("a nickname belongs to one guild, and a member who has left is unknown", async () => {
  const { discord, guild, ann, command, call } = await startBareBot();
  const away = discord.addGuild("Away").addPlayer(ann);
  ann.setNickname("Annie");
  expect((await command(ann)).payload.member.nick).toBe("Annie");
  expect((await command(away)).payload.member.nick).toBeNull();

  const member = `/guilds/${guild.id}/members/${ann.id}`;
  expect((await call("GET", member)).json).toMatchObject({ nick: "Annie", user: { id: ann.id } });
  ann.leaveGuild();
  expect(await call("GET", member)).toMatchObject(refused(404, 10007));
  expect((await ann.command("play")).kind).toBe("refused");
  guild.removeBot();
  expect(await call("GET", member)).toMatchObject(refused(404, 10004));
});

test("the bot is told of the AFK channel, in which everyone is suppressed", async () => {
  const { guild, ann, gateway } = await startBareBot();
  const afk = guild.addVoiceChannel("AFK");
  guild.setAfkChannel(afk);
  ann.joinVoice(afk);
  await gateway.flush();
  expect(gateway.events("GUILD_UPDATE")).toMatchObject([{ afk_channel_id: afk.id }]);
  expect(gateway.events("VOICE_STATE_UPDATE")).toMatchObject([{ suppress: true }]);
});

test("a user-installed app answers privately where the member cannot send messages", async () => {
  const { discord, call, commands, ann, reply } = await startBareBot();
  const everywhere = { contexts: [0, 1, 2], integration_types: [0, 1] };
  await call("PUT", commands, [{ name: "play", description: "Play", ...everywhere }]);
  const guest = discord.addGuild("Away", { hasBot: false }).addPlayer(ann);
  expect((await reply(BODY, guest)).board.private).toBe(false);
  guest.channel.deny(guest.account, "SendMessages");
  const { board, payload } = await reply(BODY, guest);
  expect([board.private, BigInt(payload.member.permissions) & SEND_MESSAGES]).toEqual([true, 0n]);
});

test("an archived thread takes no edit and no click, until a post reopens it", async () => {
  const { discord, guild, ann, reply, call } = await startBareBot();
  const thread = guild.addThread("Games");
  const { board, edit } = await reply(undefined, ann.in(thread));
  const messages = `/channels/${thread.id}/messages`;
  thread.archive();
  expect(await edit()).toMatchObject(refused(400, 50083));
  expect(await call("PATCH", `${messages}/${board.id}`, BODY)).toMatchObject(refused(400, 50083));
  expect((await ann.click(board, "Go")).reason).toBe("The thread is archived.");
  const later = await dial(discord);
  later.identify();
  await later.flush();
  expect(later.events("GUILD_CREATE")).toMatchObject([{ threads: [] }]);

  expect((await call("POST", messages, BODY)).status).toBe(200);
  expect((await edit()).status).toBe(200);
});

test("a post in a thread needs its own permission, and Manage Threads once it is locked", async () => {
  const { guild, call } = await startBareDiscord();
  const thread = guild.addThread("Games");
  const post = () => call("POST", `/channels/${thread.id}/messages`, BODY);
  thread.lock();
  expect(await post()).toMatchObject(refused(403, 160005));
  guild.grantBot("ManageThreads");
  guild.general.denyBot("SendMessages");
  expect((await post()).status).toBe(200);
  guild.general.denyBot("SendMessagesInThreads");
  expect(await post()).toMatchObject(refused(403, 50013));
});

test("Date headers and ids follow Discord's clock, which may differ from the host's", async () => {
  const { clock, call, messages } = await startBareDiscord({ clockOffsetMs: 40_000 });
  const { headers, json } = await call("POST", messages, BODY);
  expect(Date.parse(headers.date ?? "")).toBe(clock.now() + 40_000);
  expect(snowflakeTime(json.id)).toBe(clock.now() + 40_000);
});
