import { expect, test } from "vitest";
import { addVisit, recordDaily } from "../../../src/features/daily/queries.ts";
import { putMember } from "../../../src/features/results/members.ts";
import { HOUR, MINUTE } from "../../../src/lib/clock.ts";
import { Sitting } from "../../games/pairs/sitting.ts";
import { result } from "../../support/store.ts";
import { heard, league, postsIn, startServer } from "./server.ts";

const SUNDAY = "2027-03-07T12:00Z";
const MONDAY = "2027-03-08T09:00Z";

/** Records a daily Simon as if it had been played at noon that day. */
function simon({ world, guild }, player: string, score: number, day: string, variant = "lights") {
  const [scope, at] = [guild.id, Date.parse(`${day}T12:00Z`)];
  return world.services.store.transact(async (db) => {
    await putMember(db, { scope, player, name: player });
    await addVisit(db, day, scope, player);
    await recordDaily(db, result(player, score, { scope, slot: "daily", variant, day, at }));
  });
}

test("placings give 10 points down to 1, ties share, and Simon's styles are one placing", async () => {
  const server = await startServer();
  for (let index = 0; index < 60; index++)
    await simon(
      server,
      `P${index}`,
      index === 1 ? 100 : 100 - index,
      "2027-03-03",
      index % 2 ? "strip" : "lights",
    );
  await server.skipTo("2027-03-04T01:00Z");
  const rows = await server.world.db.selectFrom("league_points").selectAll().execute();
  const points = rows
    .sort((a, b) => Number(a.player.slice(1)) - Number(b.player.slice(1)))
    .map((row) => row.points);
  expect(points).toEqual([10, 10, 8, 7, 6, 5, 4, 3, 2, ...Array(51).fill(1)]);
});

test("a week counts the best five days, and past weeks and champions can be opened", async () => {
  const server = await startServer(SUNDAY);
  for (const date of [1, 2, 3, 4, 5, 6, 7]) {
    await simon(server, "Every", 5, `2027-03-0${date}`);
    if (date > 2) await simon(server, "Five", 9, `2027-03-0${date}`);
  }
  await server.skipTo("2027-04-01T12:00Z");
  const { ann } = server;
  const { message } = await ann.command("leaderboard");
  await ann.select(message, "League");
  expect(message.text).toMatch(/No points yet this week[\s\S]*best five days/);
  await ann.select(message, "Week of 1 Mar 2027");
  expect(message.text).toMatch(/Five · 50 points\n.*Every · 47 points/);
  await ann.select(message, "Champions");
  expect(message.text).toContain("**Five** · 50 points · 1 Mar 2027");
  expect(await league(ann.inBotDm())).toContain("Each server has a league of its own");
});

test.each([
  ["an hour after midnight", false, "2027-03-04T00:58Z", "2027-03-04T01:00:01Z"],
  ["with its post", true, "2027-03-04T08:58Z", "2027-03-04T09:00:01Z"],
])("a day closes %s, and a later finish earns nothing", async (_, posts, inTime, late) => {
  const { world, ann, ben, set, skipTo, passTo } = await startServer("2027-03-03T23:00Z");
  if (posts) await set("#news");
  const begin = async (player) =>
    Sitting.at(world, player, (await player.command("daily", { game: "concentration" })).message);
  const [anns, bens] = [await begin(ann), await begin(ben)];
  await skipTo(inTime);
  await anns.win({ misses: 3 });
  expect(await league(ann)).toContain("No points yet");
  await passTo(late);
  await bens.win();
  await world.pass(MINUTE);
  expect((await league(ann)).match(/\w+ · \d+ points/g)).toEqual(["Ann · 10 points"]);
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
  const [, week, day, ...more] = postsIn(news);
  expect([week.text, week.pings]).toEqual([
    expect.stringContaining("🥇 **Ann, Ben** · 10 points"),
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
