import { expect, test } from "vitest";
import { snowflakeTime } from "../../../playground/discord/index.ts";
import {
  button,
  EPHEMERAL,
  INVALID_BODY,
  refused,
  row,
  startBareBot,
  text,
  v2,
} from "./bare-bot.ts";

const HELLO = { content: "Hello" };
const MODAL = {
  custom_id: "form",
  title: "Form",
  components: [{ type: 18, label: "Name", component: { type: 4, style: 1, custom_id: "name" } }],
};

test("an answer within 3 s is taken; after that the token is dead", async () => {
  const { command, clock, discord } = await startBareBot();
  const [prompt, late] = [await command(), await command()];
  expect(snowflakeTime(late.payload.id)).toBe(clock.now());
  clock.jump(2999);
  expect(await prompt.answer(4, HELLO)).toMatchObject({ status: 204 });
  clock.jump(1);
  expect(await late.outcome).toMatchObject({ kind: "failed" });
  expect(await late.answer(4, HELLO)).toMatchObject(refused(404, 10062));
  expect(await late.followUp()).toMatchObject(refused(404, 10015));
  expect(discord.violations.map(({ kind }) => kind)).toEqual([
    "unanswered",
    "late-acknowledgement",
    "unknown-webhook",
  ]);
});

test.each([4, 5, 6, 7, 9])("after callback %i a second one gets 40060", async (type) => {
  const { reply, click } = await startBareBot();
  const { answer } = await click((await reply()).board);
  const data = { 4: HELLO, 7: HELLO, 9: MODAL }[type];
  expect(await answer(type, data)).toMatchObject({ status: 204 });
  expect(await answer(4, HELLO)).toMatchObject(refused(400, 40060));
});

test.each([1, 6, 7, 8, 99])("a command cannot be answered with callback %i", async (type) => {
  const { answer } = await (await startBareBot()).command();
  expect(await answer(type, HELLO)).toMatchObject(INVALID_BODY);
});

test("a modal cannot answer a modal", async () => {
  const { command, receive, ann } = await startBareBot();
  const opening = await command();
  await opening.answer(9, MODAL);
  const { modal } = await opening.outcome;
  const { answer, payload } = await receive(() => ann.submit(modal, "Ann"));
  expect(payload.data.components).toMatchObject([
    { component: { custom_id: "name", value: "Ann" } },
  ]);
  expect(await answer(9, MODAL)).toMatchObject(INVALID_BODY);
});

test("with_response gives 200, and the message for a reply or an update", async () => {
  const { reply, click } = await startBareBot();
  const { board } = await reply();
  for (const [type, content] of [[4, "Hello"], [7, "Hello"], [6]] as const) {
    const { status, json } = await (await click(board)).answer(type, HELLO, "?with_response=true");
    expect([status, json.resource.type, json.resource.message?.content]).toEqual([
      200,
      type,
      content,
    ]);
  }
});

test("a token works only once acknowledged, and for 15 minutes; the button outlives it", async () => {
  const { command, click, clock, call, messages } = await startBareBot();
  const { answer, edit, followUp, outcome } = await command();
  expect(await edit()).toMatchObject(refused(404, 10015));
  await answer(4, { components: [row(button())] });
  clock.jump(15 * 60_000);
  expect(await edit()).toMatchObject({ status: 200 });
  clock.jump(1);
  expect(await edit()).toMatchObject(refused(401, 50027));
  expect(await followUp()).toMatchObject(refused(401, 50027));

  const { message } = await outcome;
  expect(await call("PATCH", `${messages}/${message.id}`, HELLO)).toMatchObject({ status: 200 });
  const fresh = await click(message);
  await fresh.answer(6);
  expect(await fresh.edit()).toMatchObject({ status: 200 });
});

test("a private message stays private, and only its token can edit it", async () => {
  const { reply, call, messages, guild } = await startBareBot();
  const { board, edit } = await reply({ components: [row(button())], flags: EPHEMERAL });
  expect((await edit({ flags: 0 })).json.flags).toBe(EPHEMERAL);
  expect(await call("PATCH", `${messages}/${board.id}`, HELLO)).toMatchObject(refused(404, 10008));
  expect(await guild.addPlayer("Ben").click(board, "Go")).toMatchObject({ kind: "refused" });
  expect((await (await reply()).edit({ flags: EPHEMERAL })).json.flags).toBe(0);
});

test("an edit cannot undo V2, nor turn to it while content remains", async () => {
  const { edit } = await (await startBareBot()).reply(HELLO);
  expect(await edit(v2(text("x")))).toMatchObject(INVALID_BODY);
  expect(await edit({ ...v2(text("x")), content: null })).toMatchObject({ status: 200 });
  expect(await edit({ flags: 0, components: [], ...HELLO })).toMatchObject(INVALID_BODY);
  expect(await edit(HELLO)).toMatchObject(INVALID_BODY);
});

test("a deleted message gives 10008, and a deleted channel 10003", async () => {
  const { reply, guild } = await startBareBot();
  const [first, second] = [await reply(), await reply()];
  first.board.delete();
  expect(await first.edit()).toMatchObject(refused(404, 10008));
  guild.general.delete();
  expect(await second.edit()).toMatchObject(refused(404, 10003));
});

test("users are pinged by default, and an edit forgets the earlier allowed_mentions", async () => {
  const { reply, ann } = await startBareBot();
  const content = `<@${ann.id}> @everyone`;
  const { board, edit } = await reply({ content, allowed_mentions: { parse: [] } });
  expect(board.pings).toEqual([]);
  await edit({ content });
  expect(board.pings).toEqual([ann.id]);
});

test("a pending click drops that player's taps on that message, and no others", async () => {
  const { reply, click, ann, guild, gateway, clock } = await startBareBot();
  const [{ board }, other] = [await reply(), await reply()];
  const clicks = () => gateway.events("INTERACTION_CREATE").length - 2;
  const pending = await click(board);
  expect(await ann.click(board, "Go")).toMatchObject({ kind: "dropped" });
  await click(other.board);
  await click(board, guild.addPlayer("Ben"));
  await pending.answer(6);
  await gateway.flush();
  expect(clicks()).toBe(3);

  await click(board);
  clock.jump(3000);
  await click(board);
  expect(clicks()).toBe(5);
});

test("a disabled or replaced button never reaches the bot, and none does while it is down", async () => {
  const { reply, ann, discord } = await startBareBot();
  const { board, edit } = await reply();
  await edit({ components: [row(button("new"), button("off", { disabled: true }))] });
  expect(await ann.click(board, "go")).toMatchObject({ kind: "refused" });
  expect(await ann.click(board, "off")).toMatchObject({ kind: "refused" });
  discord.dropGateway({ resumable: false });
  expect(await ann.click(board, "new")).toMatchObject({ kind: "failed" });
});

test("where only a user installed the app: five follow-ups, token edits, no channel edits", async () => {
  const { reply, discord, call, clock } = await startBareBot();
  const away = discord.addGuild("Away", { hasBot: false });
  const cat = away.addPlayer("Cat");
  const { board, edit, followUp, payload } = await reply(HELLO, cat);
  expect(payload.authorizing_integration_owners).toEqual({ 1: cat.id });
  for (let sent = 0; sent < 5; sent++) expect(await followUp()).toMatchObject({ status: 200 });
  clock.jump(2000);
  expect(await followUp()).toMatchObject(refused(400, 40094));
  expect(await edit()).toMatchObject({ status: 200 });
  const path = `/channels/${away.general.id}/messages/${board.id}`;
  expect(await call("PATCH", path, HELLO)).toMatchObject(refused(403, 50001));

  expect(board.private).toBe(false);
  away.denyEveryone("UseExternalApps");
  expect((await reply(HELLO, cat)).board.private).toBe(true);
});

test("an interaction names its context: a server, the bot's DM or another DM", async () => {
  const { command, ann, discord } = await startBareBot();
  const places = [ann, ann.inBotDm(), ann.in(discord.addGroupDm([ann]))];
  for (const [context, player] of places.entries()) {
    const { payload } = await command(player);
    expect(payload).toMatchObject({ context, locale: "en-GB" });
    expect("member" in payload).toBe(context === 0);
  }
});
