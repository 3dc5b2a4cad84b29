import { expect, test } from "vitest";
import { HOUR, MINUTE } from "../../../src/lib/clock.ts";
import { Sitting } from "../../games/pairs/sitting.ts";
import { earn, heard, league, postsIn, setZone, startServer } from "./server.ts";

const SUNDAY = "2027-03-07T12:00Z";
const MONDAY = "2027-03-08T09:00Z";

const lines = (text: string) => text.match(/\d+\\\. .*/g)?.map((it) => it.replace(/[\\*]/g, ""));
const begin = async (world, player) =>
  Sitting.at(world, player, (await player.command("daily", { game: "concentration" })).message);

test("a daily earns its stars at once, and plain /leaderboard then opens the league", async () => {
  const { ann, ben, win } = await startServer();
  expect((await ben.command("leaderboard")).message.text).not.toContain("League");
  expect((await win(ann, 1)).board.text).toMatch(/⭐⭐▫️\n.*This week: \*\*2 stars\*\* · 🥉 at 12/);
  const { board } = await win(ben);
  expect(board.text).toMatch(/Your first three-star daily![\s\S]*rank 1 of 2 here/);
  expect(board.text).not.toContain("record");
  expect(lines((await ann.command("leaderboard")).message.text)).toEqual([
    "1. Ben · 3 stars",
    "2. Ann · 2 stars",
  ]);
});

test("a day counts three games and a week five days, and a tie is split by all the stars", async () => {
  const server = await startServer(SUNDAY);
  for (const date of [1, 2, 3, 4, 5, 6, 7]) {
    await earn(server, "Every", `2027-03-0${date}`, 1, 2, 2, 2);
    if (date < 3) continue;
    for (const player of ["Five", "Same"]) await earn(server, player, `2027-03-0${date}`, 3, 3);
    await earn(server, "Best", `2027-03-0${date}`, 3, 3, 3);
    await earn(server, "Few", `2027-03-0${date}`, 1, 2);
    await earn(server, "None", `2027-03-0${date}`, 0);
  }
  await server.skipTo("2027-04-01T12:00Z");
  const { ann } = server;
  const { message } = await ann.command("leaderboard");
  expect(message.text).toMatch(/League\n-# Week of 1 Mar 2027/);
  await ann.select(message, "This week");
  expect(message.text).toMatch(/No one has a star this week[\s\S]*best five days/);
  await ann.select(message, "League");
  expect(lines(message.text)).toEqual([
    "1. Best · 45 stars 🥇",
    "2. Every · 30 stars (49 in all) 🥈",
    "3. Five · 30 stars (30 in all) 🥈",
    "3. Same · 30 stars (30 in all) 🥈",
    "5. Few · 15 stars 🥉",
  ]);
  await ann.select(message, "Champions");
  expect(message.text).toContain("**Best** · 45 stars · 1 Mar 2027");
  expect(await league(ann.inBotDm())).toContain("Each server has a league of its own");
});

test("an ending names a new medal and says when stars do not count, and /stats keeps the medals", async () => {
  const server = await startServer(SUNDAY);
  const { ann, ben, win, skipTo } = server;
  await earn(server, ann.id, "2027-03-06", 3, 3, 3);
  expect((await win(ann)).board.text).toMatch(/Bronze medal this week![\s\S]*🥈 at 24/);
  for (const date of [1, 2, 3, 4, 5]) await earn(server, ben.id, `2027-03-0${date}`, 3, 3, 3);
  const { board } = await win(ben);
  expect(board.text).toMatch(/🥇 This week: \*\*45 stars\*\*\n.*your best five days/);
  expect(board.text).not.toContain("medal");
  await skipTo("2027-03-20T12:00Z");
  for (const player of [ann, ann.inBotDm()])
    expect((await player.command("stats")).message.text).toContain("**Weekly medals:** 🥉 1");
});

test("a game's table for the day ranks by stars and then by score", async () => {
  const { world, ann, ben, win } = await startServer();
  await win(ann, 3);
  await win(ben, 2);
  const { board } = await win(world.addPlayer("Cy"), 1);
  await world.db.updateTable("results").set({ stars: 3 }).where("player", "=", ann.id).execute();
  const away = world.discord.addGuild("Away").general;
  for (const player of [ann, ben]) await player.in(away).command("daily");
  const table = (await ben.in(away).command("leaderboard", { game: "concentration" })).message;
  expect(lines(table.text)).toEqual(["1. Ann · 8 tries ⭐3", "2. Ben · 7 tries ⭐1"]);
  expect(board.text).toContain("rank 1 of 3");
});

test.each([
  ["its date has ended everywhere", "2027-03-03T23:00Z", "2027-03-04T11:58Z", "week"],
  ["its week's champion is named", "2027-03-07T23:00Z", "2027-03-08T08:58Z", "last"],
])("a finish counts until %s, and /daily says which it is", async (_, at, inTime, week) => {
  const { world, ann, ben, skipTo } = await startServer(at);
  const [anns, bens] = [await begin(world, ann), await begin(world, ben)];
  for (const sitting of [anns, bens]) await sitting.turn(...sitting.miss);
  const offer = async () => (await ben.command("daily", { game: "concentration" })).message.text;
  await skipTo(inTime);
  expect(await offer()).toContain("It still counts");
  await anns.win();
  await world.pass(2 * MINUTE);
  expect(await offer()).toContain("it no longer counts");
  await bens.win();
  expect(bens.board.text).toContain("too late for this game to count");
  expect(lines(await league(ann, week))).toEqual(["1. Ann · 2 stars"]);
});

test("picking a channel and then Los Angeles at 05:50 UTC loses no stars and no post", async () => {
  const { world, ann, meg, news, set, win, skipTo } = await startServer("2027-03-04T05:50Z");
  await set("#news");
  await setZone(meg, "Los Angeles");
  await win(ann);
  await world.pass(MINUTE);
  expect(lines(await league(ann))).toEqual(["1. Ann · 3 stars"]);
  await skipTo("2027-03-04T09:00-08:00");
  expect(postsIn(news).map(({ text }) => text)).toEqual([
    expect.stringMatching(/3 Mar 2027[\s\S]*Stars today:.*Ann/),
    expect.stringMatching(/4 Mar 2027[\s\S]*Yesterday:\*\* Ann came first with 3 stars/),
  ]);
});

test("a block overnight changes nobody's stars, and so no champion", async () => {
  const { ann, ben, meg, set, win, holders, skipTo } = await startServer("2027-03-06T12:00Z");
  await set("@Champion");
  await win(ann);
  await win(ben, 1);
  await meg.command("scores block", { member: ann });
  await skipTo(SUNDAY);
  await meg.command("scores unblock", { member: ann });
  await skipTo(MONDAY);
  expect(lines(await league(ann, "last"))).toEqual(["1. Ann · 3 stars", "2. Ben · 2 stars"]);
  expect(holders()).toEqual(["Ann"]);
});

test("the weekly post has a picture, the champion, the role and every medal, below Monday's daily", async () => {
  const server = await startServer(SUNDAY);
  const { world, ann, news, role, set, skipTo } = server;
  await set("#news");
  await set("@Champion");
  const days = { [ann.id]: 5, Ag: 3, Argent: 3, Bronze: 2, Short: 1 };
  for (const [player, count] of Object.entries(days))
    for (let date = 1; date <= count; date++)
      await earn(server, player, `2027-03-0${date}`, 3, 3, 3);
  await ann.command("daily");
  await skipTo(MONDAY);
  const week = news.messages.at(-1);
  expect(week.text).toContain(
    `## Ann\n45 stars · wins the role <@&${role.id}>\n🥇 Ann\n🥈 Ag, Argent\n🥉 Bronze`,
  );
  expect([week.files[0].data.subarray(1, 4).toString(), week.pings]).toEqual(["PNG", []]);
  expect((await ann.in(news).click(week, "Play today's")).message.text).toContain("8 Mar 2027");

  news.denyBot("AttachFiles");
  await server.meg.command("scores block", { member: ann });
  await world.pass(MINUTE);
  expect([week.text, week.files]).toEqual([expect.stringContaining("## Ag, Argent"), []]);
});

test("the week's end is posted once, ties share the role, and it is taken only from those who were given it", async () => {
  const { world, guild, ann, ben, meg, news, role, set, win, holders, skipTo } =
    await startServer(SUNDAY);
  await set("#news");
  await set("@Champion");
  for (const { account } of [ben, meg]) guild.roleList.give(account, role);
  await win(ann);
  await win(ben);
  await skipTo(MONDAY);
  await world.restart();
  await world.pass(MINUTE);
  const [, day, week, ...more] = postsIn(news);
  expect([week.text, week.pings]).toEqual([
    expect.stringContaining("## Ann, Ben\n3 stars · share the role"),
    [],
  ]);
  expect([day.text, more]).toEqual([expect.stringContaining("8 Mar 2027"), []]);
  expect(holders()).toEqual(["Ann", "Ben", "Meg"]);

  await win(world.addPlayer("Cy"));
  await skipTo("2027-03-15T09:00Z");
  expect(holders()).toEqual(["Ben", "Cy", "Meg"]);
  await set([], "Role for the champion");
  expect(holders()).toEqual(["Ben", "Meg"]);
});

async function annWinsTheWeek() {
  const server = await startServer(SUNDAY);
  await server.set("@Champion");
  await server.win(server.ann);
  return server;
}

test("a week whose only daily was given up leaves the role with the champion", async () => {
  const { world, ben, holders, skipTo } = await annWinsTheWeek();
  await skipTo(MONDAY);
  const sitting = await begin(world, ben);
  await sitting.turn(...sitting.miss);
  await ben.click(sitting.board, "Quit");
  expect((await world.results()).at(-1)).toMatchObject({
    player: ben.id,
    outcome: "quit",
    stars: 0,
  });
  await skipTo("2027-03-15T09:00Z");
  expect(holders()).toEqual(["Ann"]);
});

test.each([
  ["at their next command", ({ ann }) => ann.command("help")],
  ["within six hours", ({ skipTo }) => skipTo("2027-03-08T15:01Z")],
])("a champion who leaves and rejoins has the role again %s", async (_, next) => {
  const server = await annWinsTheWeek();
  const { world, guild, ann, holders, skipTo } = server;
  await skipTo(MONDAY);
  guild.removeMember(ann.account);
  guild.addMember(ann.account);
  expect(holders()).toEqual([]);
  await next(server);
  await world.pass(MINUTE);
  expect(holders()).toEqual(["Ann"]);
});

test("a change of role is retried until it holds, and a lost reply does not hide who gave it", async () => {
  const { world, discord, ben, win, holders, skipTo } = await annWinsTheWeek();
  discord.faults.rest = ({ route }) =>
    route.includes("/roles/") ? { kind: "reset", when: "after" } : undefined;
  await skipTo(MONDAY);
  await win(ben);
  discord.faults.rest = ({ route }) =>
    route.includes("/roles/") ? { kind: "server-error" } : undefined;
  await skipTo("2027-03-15T09:00Z");
  await world.pass(10 * MINUTE);
  expect(holders()).toEqual(["Ann"]);
  discord.faults.rest = undefined;
  await world.pass(MINUTE);
  expect(holders()).toEqual(["Ben"]);
});

test.each([
  ["was deleted", 0, ({ guild, role }) => guild.roleList.delete(role)],
  ["lacks **Manage Roles**", 0, ({ guild }) => guild.roleList.deny(guild.roles.bot, "ManageRoles")],
  ["not below its own", 0, ({ guild, role }) => guild.roleList.moveToTop(role)],
  ["now has moderation powers", 0, ({ guild, role }) => guild.roleList.allow(role, "BanMembers")],
  ["Ann won the week but has left", 1, ({ guild, ann }) => guild.removeMember(ann.account)],
])("the role's job stops, and /setup says: %s", async (problem, asked, cause) => {
  const server = await annWinsTheWeek();
  cause(server);
  await server.skipTo(MONDAY);
  await server.world.pass(HOUR);
  expect([server.requests().length, server.holders()]).toEqual([asked, []]);
  expect(await server.panel()).toContain(problem);
});

test("a role moves by itself once the bot may move it", async () => {
  const { world, guild, holders, skipTo, panel } = await annWinsTheWeek();
  guild.roleList.deny(guild.roles.bot, "ManageRoles");
  await skipTo(MONDAY);
  guild.grantBot("ManageRoles");
  await heard(world);
  await world.pass(11 * MINUTE);
  expect(holders()).toEqual(["Ann"]);
  expect(await panel()).not.toContain("cannot move");
});
