import { expect, test } from "vitest";
import { DAY, MINUTE } from "../../../src/lib/clock.ts";
import {
  fromMenu,
  giveName,
  importScores,
  winConcentration,
  winMemory,
} from "../../games/pairs/sitting.ts";
import { deleteData, startDuel, tablesHolding } from "../../support/traces.ts";
import { forfeit } from "../duelling.ts";
import { MEMORY, playToEnd } from "../plays.ts";
import { league, postsIn, startServer } from "./server.ts";

const table = async (player, game: string, period = "all") =>
  (await player.command("leaderboard", { game, period })).message.text;

/** Ann has won the week, ahead of Ben. */
async function afterAWeek() {
  const server = await startServer("2027-03-07T12:00Z");
  const { ann, ben, set, win, skipTo } = server;
  await set("#news");
  await set("@Champion");
  await win(ann);
  await win(ben, 1);
  await skipTo("2027-03-08T09:00Z");
  return server;
}

test("a blocked member is on no table or post, and unblocking brings everything back", async () => {
  const { world, ann, ben, meg, news, win, holders } = await afterAWeek();
  await winConcentration(world, ann, "Ann");
  await winMemory(world, ann);
  await win(ann);
  const everywhere = async () => {
    await world.pass(MINUTE);
    return [
      ...postsIn(news)
        .slice(-2)
        .map(({ text }) => text),
      await table(meg, "memory"),
      await table(meg, "memory", "today"),
      await table(meg, "concentration", "yesterday"),
      await league(meg, "last"),
      await league(meg, "champions"),
      (await fromMenu(meg, "Scores")).message.text,
      holders().join(),
    ].map((text) => text.includes("Ann"));
  };
  expect(await everywhere()).not.toContain(false);

  expect((await meg.command("scores block", { member: ann })).message.text).toContain("is blocked");
  expect((await winMemory(world, ann)).board.text).not.toContain("rank");
  expect((await winMemory(world, ben, 2)).board.text).toContain("rank 1 in this server");
  expect(await everywhere()).not.toContain(true);
  expect(holders()).toEqual(["Ben"]);

  await meg.command("scores unblock", { member: ann });
  expect(await everywhere()).not.toContain(false);
  expect(holders()).toEqual(["Ann"]);
});

test("a blocked member is out of the league, and has their stars when unblocked", async () => {
  const { ann, ben, meg, win, skipTo } = await startServer();
  await meg.command("scores block", { member: ann });
  await win(ann);
  await win(ben, 1);
  await skipTo("2027-03-04T02:00Z");
  expect((await league(meg)).match(/\w+ · \d+ stars$/gm)).toEqual(["Ben · 2 stars"]);
  await meg.command("scores unblock", { member: ann });
  expect(await league(meg)).toContain("Ann · 3 stars");
});

test("a blocked member cannot challenge or share there, by Rematch either, but can elsewhere", async () => {
  const { discord, ann, ben, meg, win } = await startServer();
  const duel = await startDuel("memory", ann, ben);
  await forfeit(ann, duel);
  await meg.command("scores block", { member: ann });
  for (const refused of [
    await ann.command("memory", { opponent: ben }),
    await ann.click(duel, "Rematch"),
    await ann.click((await win(ann)).board, "Share"),
  ])
    expect([refused.message.private, refused.message.text]).toEqual([
      true,
      expect.stringContaining("blocked you"),
    ]);
  const { general } = discord.addGuild("Away");
  expect(
    (await ann.in(general).command("memory", { opponent: ben.in(general) })).message.private,
  ).toBe(false);
});

test("deleting one's data leaves no trace, takes the role back, and lifts no block", async () => {
  const { world, ann, meg, news, holders } = await afterAWeek();
  await deleteData(ann);
  await world.pass(MINUTE);
  expect([holders(), await tablesHolding(world, ann.id)]).toEqual([["Ben"], []]);
  expect(
    postsIn(news)
      .slice(-2)
      .map(({ text }) => text)
      .join(),
  ).not.toContain("Ann");

  await meg.command("scores block", { member: ann });
  await deleteData(ann);
  expect(await tablesHolding(world, ann.id)).toEqual([]);
  expect((await ann.command("memory", { opponent: meg })).message.text).toContain("blocked you");
  await winMemory(world, ann);
  expect(await table(meg, "memory")).toContain("No one is here yet");
});

test("the export holds the league, the role and the block, and a removed server leaves nothing", async () => {
  const { world, guild, ann, ben, meg, role } = await afterAWeek();
  await meg.command("scores block", { member: ben });
  const exported = async (player) => {
    const { message } = await player.click(
      (await player.command("privacy")).message,
      "Export my data",
    );
    return JSON.parse(String(message.files[0].data));
  };
  const server = guild.id;
  expect(await exported(ann)).toMatchObject({
    lastDaily: [{ server, day: "2027-03-07" }],
    leagueStars: [{ server, day: "2027-03-07", game: "concentration", stars: 3 }],
    championRoles: [{ server, role: role.id, state: "given" }],
  });
  expect((await exported(ben)).blockedIn).toEqual([server]);

  guild.removeBot();
  await world.restart();
  await world.restart(31 * DAY);
  await world.pass(MINUTE);
  expect(await tablesHolding(world, server)).toEqual([]);
});

test("/scores remove asks first, and can take one game with its stars", async () => {
  const { world, ann, meg, win, skipTo } = await startServer();
  await winMemory(world, ann);
  await winConcentration(world, ann, "Ace");
  await win(ann);
  await playToEnd(MEMORY, world, ann, (await ann.command("daily", { game: "memory" })).message);
  await skipTo("2027-03-04T02:00Z");
  const live = (await giveName(ann, "Ace")).message;
  const ask = async () =>
    (await meg.command("scores remove", { member: ann, game: "memory" })).message;

  await meg.click(await ask(), "Cancel");
  expect([await table(meg, "memory"), await league(meg)]).toEqual([
    expect.stringContaining("Ann"),
    expect.stringContaining("6 stars"),
  ]);
  expect((await meg.click(await ask(), "Yes, remove")).message.text).toContain(
    "leaderboards of Memory",
  );
  expect(await table(meg, "memory")).toContain("No one is here yet");
  expect(await table(meg, "concentration")).toContain("Ace");
  expect(await league(meg)).toContain("Ann · 3 stars");
  expect(live.button("Quit")).toBeDefined();
  expect((await ask()).text).toContain("has no scores of Memory");
});

test("a guest whose name is too long for a button can be removed", async () => {
  const { meg } = await startServer();
  const guest = "👩‍👩‍👧‍👦".repeat(8);
  await importScores(meg, `${guest} 6\nCy 7`);
  await meg.click((await meg.command("scores remove", { guest })).message, "Yes, remove");
  expect((await table(meg, "concentration")).match(/\(guest\)/g)).toHaveLength(1);
});

test("a manager sees who is behind a typed name, and clears it without touching the score", async () => {
  const { world, ann, ben, meg } = await startServer();
  await winConcentration(world, ann, "Rude");
  expect((await meg.command("scores whois", { name: "Nice" })).message.text).toContain(
    "Nobody has typed",
  );
  const { message } = await meg.command("scores whois", { name: " rude" });
  expect([message.private, message.pings, message.text]).toEqual([
    true,
    [],
    expect.stringContaining(`<@${ann.id}>`),
  ]);
  await meg.click(message, "Clear this name");
  const file = (await fromMenu(meg, "Save scores")).message.files[0].data;
  for (const shown of [
    await table(meg, "concentration"),
    (await fromMenu(meg, "Scores")).message.text,
    String(file),
  ])
    expect([shown.includes("Ann"), shown.includes("Rude")]).toEqual([true, false]);
  expect((await giveName(ben, "Rude")).message.button("Quit")).toBeDefined();
});

test("the reset's warning names the league, its champions and the role", async () => {
  const { meg, role, set } = await startServer();
  const warning = async () => (await meg.command("scores reset")).message.text;
  expect(await warning()).toMatch(/league and its past champions[^<]*$/);
  await set("@Champion");
  expect(await warning()).toContain(`<@&${role.id}>`);
});

test("the blocked members are listed, and can be unblocked from the list", async () => {
  const { world, ann, ben, meg } = await startServer();
  const list = async () => (await meg.command("scores blocked")).message;
  const refusal = await meg.command("scores block", { member: world.discord.bot });
  expect(refusal.message.text).toContain("is a bot");
  expect((await list()).text).toContain("Nobody is blocked");

  const others = Array.from({ length: 10 }, (_, index) => world.addPlayer(`P${index}`));
  for (const member of [ann, ben, ...others]) await meg.command("scores block", { member });
  await deleteData(ben);
  const message = await list();
  expect(message.text).toMatch(/12.*1 of them/s);
  expect(message.text).not.toContain(ben.id);
  await meg.click(message, message.buttons[0].customId);
  expect(message.text.match(/<@\d+>/g)).toHaveLength(1);
  await meg.click(message, message.buttons[0].customId);
  await meg.select(message, ann.id);
  expect(message.text).toContain("is unblocked");
  expect((await list()).text).not.toContain(ann.id);
});
