import { expect, test } from "vitest";
import { fromMenu, startMemory, winConcentration, winMemory } from "../../games/pairs/sitting.ts";
import { t } from "../../support/games.ts";
import { setOption } from "../options.ts";
import { GEMFALL, MEMORY, playToEnd, scoreGems, typeIn } from "../plays.ts";
import { heard, openPage, postsIn, setZone, startServer } from "./server.ts";

test("Manage Server is needed, at each press too", async () => {
  const { guild, ann, meg, news } = await startServer();
  expect((await ann.command("setup")).kind).toBe("refused");
  const message = await openPage(meg, "posts");
  expect(message.private).toBe(true);
  guild.addPlayer(meg, { manageServer: false });
  expect((await meg.select(message, "#news")).message.text).toContain("Manage Server");
  expect(news.messages).toEqual([]);
});

test("a new manager is led through zone, channel and role, and later gets a summary", async () => {
  const { world, meg, news, role } = await startServer();
  const { message } = await meg.command("setup");
  expect(message.text).toMatch(/Step 1 of 3\n### Time zone/);
  await typeIn(meg, message, "Find your zone", "Seattle");
  expect(message.text).toMatch(/Saved · America\/Los Angeles, where it is 04:00\n.*Step 2 of 3/);
  await meg.select(message, "#news");
  expect(message.text).toMatch(/Saved.*Step 3 of 3.*most stars/s);
  await meg.select(message, "@Champion");
  await world.pass(1000);
  expect(postsIn(news)).toHaveLength(1);

  const nextPost = Date.parse("2027-03-04T17:00Z") / 1000;
  const summary = (await meg.command("setup")).message.text;
  expect(message.text).toBe(`✅ Saved\n${summary}`);
  for (const part of ["Los Angeles", `<#${news.id}> · 09:00`, `<t:${nextPost}:R>`, role.id])
    expect(summary).toContain(part);
});

test("the guide stays at a step that has a fault, and the summary leads to it", async () => {
  const { meg, news } = await startServer();
  news.denyBot("SendMessages");
  const { message } = await meg.command("setup");
  await meg.click(message, "Skip");
  await meg.select(message, "#news");
  expect(message.text).toMatch(/Step 2 of 3.*lacks \*\*Send Messages/s);
  const summary = (await meg.command("setup")).message;
  await meg.click(summary, "Fix");
  expect(summary.text).toContain("lacks **Send Messages**");
});

test("an unknown id changes no setting", async () => {
  const { world, meg } = await startServer();
  const { message } = await meg.command("setup");
  for (const id of ["private", "names:maybe", "private:on:x", "show:x", "toString", "channel:x"])
    expect((await meg.forceClick(message, `setup:${id}`)).message.text).toBe(t("router.unknown"));
  expect(await world.db.selectFrom("server_settings").selectAll().execute()).toEqual([]);
});

test("a server that never runs /setup gets no posts", async () => {
  const { ann, win, skipTo, requests } = await startServer();
  await win(ann);
  await skipTo("2027-03-08T12:00Z");
  expect(requests()).toEqual([]);
});

test("picking a channel posts there at once, and never twice in one channel", async () => {
  const { guild, news, set, skipTo } = await startServer("2027-03-03T06:00Z");
  for (const channel of ["#news", "#news", "#general", "#news"]) await set(channel);
  await skipTo("2027-03-03T10:00Z");
  expect([postsIn(news).length, postsIn(guild.general).length]).toEqual([1, 1]);

  await set([], "Channel for posts");
  await skipTo("2027-03-04T10:00Z");
  expect(postsIn(news)).toHaveLength(1);
});

test("the panel names each missing permission, and posts once they are granted", async () => {
  const { world, meg, news, set, requests } = await startServer();
  news.denyBot("ViewChannel", "SendMessages");
  const panel = await set("#news");
  expect(panel.text).toMatch(
    /lacks \*\*View Channel\*\*.* \*\*Send Messages\*\* there. Open Edit Channel/,
  );
  expect(requests()).toEqual([]);

  news.allowBot("ViewChannel", "SendMessages");
  await meg.click(panel, "Try again");
  await world.pass(1000);
  expect([postsIn(news).length, panel.button("Try again")]).toEqual([1, undefined]);
});

test("a zone is found by typing, picked among several, or refused with a reason", async () => {
  const { meg } = await startServer();
  expect((await setZone(meg, "Tokyo")).text).toContain("Asia/Tokyo, where it is 21:00");
  for (const typed of ["Narnia City", "UTC+99", "**"])
    expect((await setZone(meg, typed)).text).toMatch(/Asia\/Tokyo[\s\S]*No time zone matches/);
  const choice = await setZone(meg, "Australia");
  await meg.select(choice, "Australia/Perth");
  expect(choice.text).toContain("Australia/Perth, where it is 20:00");
});

test("a manager cannot choose a role that they could not grant, or one that moderates", async () => {
  const { world, guild, set } = await startServer();
  const { roleList, roles } = guild;
  roleList.add("Mods", "ManageMessages");
  roleList.moveToTop(roleList.add("High"));
  expect((await set("@Mods")).text).toContain("has moderation powers");
  expect((await set("@High")).text).toContain("not below your own highest role");
  expect((await set("@Tiletone")).text).toContain("Discord decides who holds it");
  roleList.deny(roles.manager, "ManageRoles");
  expect((await set("@Champion")).text).toContain("You need the **Manage Roles** permission");
  expect(await world.db.selectFrom("server_settings").selectAll().execute()).toEqual([]);
});

test("the option beats the player's choice, which beats the server's, and only the last posts a line", async () => {
  const { world, guild, ann, ben, set } = await startServer();
  const lines = () =>
    guild.general.messages
      .filter((it) => !it.private && it.buttons.length === 0)
      .map(({ text }) => text);
  await set("Make private");
  expect((await winMemory(world, ann)).board.private).toBe(true);
  expect(lines()).toEqual(["🧩 **Ann** finished Memory with 3 tries."]);

  await playToEnd(MEMORY, world, ann, await MEMORY.begin(world, ann, { private: true }));
  const open = await playToEnd(
    MEMORY,
    world,
    ann,
    await MEMORY.begin(world, ann, { private: false }),
  );
  expect(open.private).toBe(false);
  await ann.click((await startMemory(world, ann)).board, "Quit");
  for (const state of ["off", "on"]) {
    await setOption(ben, `private:${state}`);
    expect((await winMemory(world, ben)).board.private).toBe(state === "on");
  }
  expect(lines()).toHaveLength(1);

  const timed = await GEMFALL.begin(world, ann);
  await scoreGems(world, ann, timed);
  await world.pass(200_000);
  expect(lines()[1]).toContain("**Ann** finished Gemfall");
  expect(guild.general.messages.flatMap(({ pings }) => pings)).toEqual([]);
});

test("with Discord names, Concentration asks for none and shows no typed one", async () => {
  const { world, ann, ben, set } = await startServer();
  const tables = async () => [
    (await ann.command("leaderboard", { game: "concentration" })).message.text,
    (await fromMenu(ann, "Scores")).message.text,
  ];
  await winConcentration(world, ann, "Ace");
  await set("Use Discord names");
  for (const table of await tables())
    expect([table.includes("Ann"), table.includes("Ace")]).toEqual([true, false]);
  expect((await fromMenu(ben, "Play")).message.button("Quit")).toBeDefined();
  await set("Let players choose");
  await heard(world);
  for (const table of await tables()) expect(table).toContain("Ace");
});

test("the panel names the channels in which the bot cannot check a role's powers", async () => {
  const { guild, panel } = await startServer();
  const staff = guild.addTextChannel("staff");
  staff.denyBot("ViewChannel");
  expect(await panel()).toContain(
    `no moderation powers in channels hidden from the bot: <#${staff.id}>\n`,
  );
  staff.allowBot("ViewChannel");
  expect(await panel()).not.toContain("hidden from the bot");
});
