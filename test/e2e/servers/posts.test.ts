import { expect, test } from "vitest";
import { scheduleTask } from "../../../src/db/task-queue.ts";
import { changeSettings } from "../../../src/features/settings/server-settings.ts";
import { HOUR, MINUTE } from "../../../src/lib/clock.ts";
import { earn, heard, isPost, openPage, postsIn, setZone, startServer } from "./server.ts";

test("one post a day comes at the server's hour, with yesterday and private boards", async () => {
  const { world, ann, ben, meg, news, set, win, skipTo, passTo } =
    await startServer("2027-03-13T20:00Z");
  await setZone(meg, "New York");
  await set("Post at 08:00");
  await set("#news");
  await win(ann);
  await win(ben, 2);
  // Daylight saving begins that night.
  await skipTo("2027-03-14T11:58Z");
  expect(postsIn(news)).toHaveLength(1);
  await passTo("2027-03-14T12:30Z");
  const [, post, ...more] = postsIn(news);
  expect([post.createdAt, more]).toEqual([Date.parse("2027-03-14T12:00Z"), []]);
  expect(post.text).toContain(
    "Ann came first with 3 stars.\nAnn earned three stars for the first time.",
  );

  const reader = ben.in(news);
  const yesterday = (await reader.click(post, "Yesterday's leaderboards")).message;
  expect([yesterday.private, yesterday.text]).toEqual([
    true,
    expect.stringMatching(/Daily Concentration[\s\S]*Ben · 7/),
  ]);
  const board = (await reader.click(post, "Play Memory")).message;
  expect([board.private, board === post]).toEqual([true, false]);
  expect((await reader.click(post, "League")).message.text).toContain("Ben · 1 star");
  await world.pass(MINUTE);
  expect(postsIn(news).flatMap(({ pings }) => pings)).toEqual([]);
});

test("the post tells of a close finish, a tie and a long streak", async () => {
  const server = await startServer("2027-03-08T12:00Z");
  const { news, set, skipTo } = server;
  for (let date = 1; date <= 7; date++) await earn(server, "Steady", `2027-03-0${date}`, 2, 2);
  await earn(server, "Keen", "2027-03-07", 2, 2, 1);
  await set("#news");
  expect(postsIn(news)[0].text).toContain(
    "7-day streak.\n**Yesterday:** Keen came first with 5 stars, just one ahead of Steady.\nSteady reached a 7-day streak.",
  );
  for (const player of ["Keen", "Steady"]) await earn(server, player, "2027-03-08", 2);
  await skipTo("2027-03-09T09:00Z");
  expect(postsIn(news).at(-1).text).toContain(
    "Keen, Steady shared first place with 2 stars.\nNo one",
  );
});

test.each([
  ["long names", (index) => `Player ${index} `.padEnd(32, "x")],
  ["names that are all emoji", (index) => `${index}${"🦊".repeat(14)}`],
])("with %s, the post names as many players as fit, and counts the rest", async (_, name) => {
  const server = await startServer();
  for (let index = 0; index < 70; index++) await earn(server, name(index), "2027-03-03", index % 4);
  await server.set("#news");
  const [line, more] = postsIn(server.news)[0].text.match(/Stars today:.* and (\d+) more/);
  const named = Array.from({ length: 70 }, (_, index) => name(index)).filter((it) =>
    line.split(/, | · |\u00a0| and /).includes(it),
  );
  expect([named.length > 10, named.length + Number(more)]).toEqual([true, 70]);
});

test("edits are merged, ten seconds apart at least, and end on the last finish", async () => {
  const { world, news, set, win } = await startServer();
  await set("#news");
  for (let index = 0; index < 16; index++)
    await win(world.addPlayer(`P${index}`), index === 15 ? 0 : 1);
  await world.pass(MINUTE);
  const [post] = postsIn(news);
  const gaps = post.frames.slice(1).map(({ at }, index) => at - post.frames[index].at);
  expect(gaps.length).toBeGreaterThan(1);
  expect(Math.min(...gaps)).toBeGreaterThanOrEqual(10_000);
  expect(post.text).toMatch(/\*\*3\*\*.P15 · .*\*\*2\*\*.(P\d+(, )?){15}\n[\s\S]*P15: 5 tries/);
});

test.each([
  { kind: "reset", when: "after" },
  { kind: "reset", when: "before" },
  { kind: "server-error", when: "after" },
  { kind: "rate-limit", retryAfterMs: 3000 },
] as const)("a post is made once despite %o, and across a restart", async (fault) => {
  const { world, discord, ann, news, set, win, panel, requests } = await startServer();
  discord.faults.once(fault, isPost);
  await set("#news");
  await world.restart();
  await win(ann);
  await world.pass(MINUTE);
  expect(postsIn(news).map(({ text }) => text)).toEqual([expect.stringContaining("Ann: 5 tries")]);
  const nonces = requests()
    .filter(isPost)
    .map(({ body }) => body.nonce);
  expect(nonces).toEqual([nonces[0], nonces[0]]);
  expect(await panel()).not.toContain("skipped");
});

test("a post whose fate can no longer be known is skipped, and /setup says so", async () => {
  const { world, discord, news, set, panel, skipTo } = await startServer();
  discord.faults.once({ kind: "reset", when: "after" }, isPost);
  await set("#news");
  await world.restart(5 * MINUTE);
  await set("#news");
  expect(postsIn(news)).toHaveLength(1);
  expect(await panel()).toContain("never confirmed the post for 3 Mar 2027");
  await skipTo("2027-03-04T09:00Z");
  expect(postsIn(news)).toHaveLength(2);
});

test("after a long outage, only today's post is made", async () => {
  const { ann, news, set, win, skipTo } = await startServer();
  await set("#news");
  await win(ann);
  await skipTo("2027-03-25T15:00Z");
  expect(postsIn(news).map(({ text }) => text.match(/\d+ Mar/)?.[0])).toEqual(["3 Mar", "25 Mar"]);
});

test("Stop posting ends the posts, and a second tap changes nothing", async () => {
  const { discord, meg, set, panel, skipTo, requests } = await startServer();
  await set("#news");
  const [page, twin] = [await openPage(meg, "posts"), await openPage(meg, "posts")];
  await meg.click(page, "Stop posting");
  await meg.click(twin, "Stop posting");
  discord.clearLogs();
  await skipTo("2027-03-04T09:00Z");
  expect(requests()).toEqual([]);
  expect(await panel()).toContain("Pick a channel");
});

test("a deleted channel stops the posts, with no request", async () => {
  const { world, discord, guild, ann, news, set, win, panel, skipTo, requests } =
    await startServer();
  await set("#news");
  news.delete();
  discord.clearLogs();
  await win(ann);
  await world.pass(MINUTE);
  await skipTo("2027-03-04T09:00Z");
  expect(requests()).toEqual([]);
  expect(await panel()).toContain("their channel was deleted");
  await set("#general");
  expect(postsIn(guild.general)[0].text).toContain("Ann came first");
});

test("a lost permission stops the posts, which go on by themselves once it is back", async () => {
  const { world, discord, news, set, panel, skipTo, requests } = await startServer();
  await set("#news");
  news.denyBot("SendMessages");
  discord.clearLogs();
  await skipTo("2027-03-04T09:00Z");
  await world.pass(HOUR);
  expect(requests()).toEqual([]);
  expect(await panel()).toContain("lacks **Send Messages**");
  news.allowBot("SendMessages");
  await heard(world);
  await world.pass(11 * MINUTE);
  expect(postsIn(news)).toHaveLength(2);
});

test("a refusal that the bot could not foresee is met once, until a manager tries again", async () => {
  const { world, discord, news, set, panel, skipTo } = await startServer();
  discord.faults.event = ({ name }) => (name === "CHANNEL_UPDATE" ? [] : undefined);
  news.denyBot("SendMessages");
  await set("#news");
  await world.pass(HOUR);
  expect(world.takeViolations()).toEqual(["forbidden"]);
  news.allowBot("SendMessages");
  await skipTo("2027-03-04T10:00Z");
  expect([await panel(), postsIn(news)]).toEqual([
    expect.stringContaining("Discord refused one"),
    [],
  ]);
  await set("Try again");
  expect(postsIn(news).map(({ text }) => text)).toEqual([expect.stringContaining("4 Mar 2027")]);
});

test("a post that a moderator deleted is made again only when its channel is picked again", async () => {
  const { world, discord, ann, ben, news, set, win, requests } = await startServer();
  await set("#news");
  postsIn(news)[0].delete();
  discord.clearLogs();
  for (const player of [ann, ben]) await win(player).then(() => world.pass(MINUTE));
  expect(requests()).toMatchObject([{ method: "PATCH", status: 404 }]);
  await set("#news");
  expect(postsIn(news)).toHaveLength(1);
});

async function manyServers(count: number) {
  const server = await startServer("2027-03-03T08:59:30Z");
  const { world, discord } = server;
  const guilds = Array.from({ length: count }, (_, index) => discord.addGuild(`Server ${index}`));
  await heard(world);
  await world.services.store.transact(async (db) => {
    for (const { id, general } of guilds) {
      await changeSettings(db, id, { channel: general.id });
      await scheduleTask(db, id, "post", Date.parse("2027-03-03T09:00Z"));
    }
  });
  return { ...server, posted: () => guilds.map(({ general }) => postsIn(general).length) };
}

test("servers that share an hour are posted to at 25 a second", async () => {
  const { world, posted, requests } = await manyServers(80);
  await world.pass(MINUTE);
  expect(posted()).toEqual(Array(80).fill(1));
  const times = requests().map(({ at }) => at);
  expect(times.slice(1).map((at, index) => at - times[index])).toEqual(Array(79).fill(40));
});

test("an outage of Discord's at that hour costs about two posts a minute", async () => {
  const { world, discord, posted } = await manyServers(40);
  discord.faults.rest = (request) =>
    isPost(request) ? { kind: "server-error", status: 503 } : undefined;
  await world.pass(5 * MINUTE);
  discord.faults.rest = undefined;
  await world.pass(MINUTE);
  expect(posted().filter((count) => count === 1).length).toBeGreaterThanOrEqual(30);
  expect(Math.max(...posted())).toBe(1);
});
