import { expect, test } from "vitest";
import { recordDaily } from "../../../src/features/daily/queries.ts";
import { faceAt } from "../../../src/games/pairs/board.ts";
import type { Pairs } from "../../../src/games/pairs/rules.ts";
import { DAY, HOUR } from "../../../src/lib/clock.ts";
import { winMemory } from "../../games/pairs/sitting.ts";
import { perfectTaps } from "../../support/pairs.ts";
import { result } from "../../support/store.ts";
import { tileId } from "../plays.ts";
import { setZone, startServer } from "./server.ts";

const today = async (player) => (await player.command("daily")).message.text;
const again = async (player) =>
  (await player.command("daily", { game: "concentration" })).message.text;
const dateOf = async ({ world }, player) => {
  await player.command("daily", { game: "memory" });
  const own = (await world.sessions()).filter(({ players }) => players[0].id === player.id);
  return own
    .map(({ data }) => data.day)
    .sort()
    .at(-1);
};

/** Home is in Los Angeles, and Ann is also in a server in Auckland, 21 hours ahead. */
async function twoZones(at: string) {
  const server = await startServer(at);
  const away = server.discord.addGuild("Away");
  await setZone(server.meg, "Los Angeles");
  await setZone(server.world.addPlayer("Kiri", { manageServer: true }, away), "Auckland");
  return { ...server, annAway: server.ann.in(away.general) };
}

test("today and this week turn at the server's midnight", async () => {
  const server = await startServer("2027-03-08T02:30Z");
  const { world, ann, meg, skipTo } = server;
  await setZone(meg, "São Paulo");
  await winMemory(world, ann);
  const table = async (period) =>
    (await ann.command("leaderboard", { game: "memory", period })).message.text;
  expect(await dateOf(server, ann)).toBe("2027-03-07");
  expect(await today(ann)).toContain(`<t:${Date.parse("2027-03-08T03:00Z") / 1000}:R>`);
  for (const period of ["today", "week"]) expect(await table(period)).toContain("Ann");
  await skipTo("2027-03-08T03:00Z");
  for (const period of ["today", "week"])
    expect(await table(period)).toContain("No one is here yet");
});

test("in UTC+9, Monday at 08:00 and Tuesday at 10:00 make a streak of 2", async () => {
  const { ann, meg, win, skipTo } = await startServer("2027-03-01T08:00+09:00");
  await setZone(meg, "Tokyo");
  await win(ann);
  await skipTo("2027-03-02T10:00+09:00");
  expect((await win(ann)).board.text).toContain("2-day streak");
});

test("outside servers, the date is that of the server where the player last played", async () => {
  const server = await twoZones("2027-03-03T20:00Z");
  await server.win(server.annAway);
  expect(await again(server.ann.inBotDm())).toContain("today's one attempt");
  expect(await dateOf(server, server.ann.inBotDm())).toBe("2027-03-04");
  expect(await dateOf(server, server.ben.inBotDm())).toBe("2027-03-03");
});

test("a date gives one attempt, from its first hour on Earth to its last", async () => {
  const { world, ann, meg, win, skipTo } = await startServer("2027-03-02T10:00Z");
  await setZone(meg, "UTC+14");
  await win(ann);
  await setZone(meg, "UTC-12");
  await skipTo("2027-03-04T11:58Z");
  expect(await again(ann)).toContain("one attempt at Concentration: 5");
  await skipTo("2027-03-04T12:00Z");
  expect(await world.db.selectFrom("daily_attempts").selectAll().execute()).toEqual([]);
});

test("a date skipped by moving east breaks no streak, but one that was missed does", async () => {
  const { ann, ben, annAway, win, skipTo } = await twoZones("2027-03-01T12:00-08:00");
  await win(ann);
  await win(ben);
  await skipTo("2027-03-02T12:00-08:00");
  expect((await win(annAway)).board.text).toContain("2-day streak");
  await skipTo("2027-03-03T01:00-08:00");
  expect((await win(ben.in(annAway.channel))).board.text).not.toContain("streak");
  await skipTo("2027-03-04T12:00+13:00");
  expect((await win(annAway)).board.text).toContain("3-day streak");
});

test("a date skipped by a change of zone breaks no streak, the player's or the server's", async () => {
  const { ann, annAway, meg, news, set, win, skipTo } = await twoZones("2027-03-01T12:00-08:00");
  await win(ann);
  await skipTo("2027-03-02T12:00-08:00");
  await setZone(meg, "Auckland");
  await skipTo("2027-03-03T23:00+13:00");
  expect(await today(ann)).toContain("1-day streak");
  expect((await win(annAway)).board.text).toContain("2-day streak");
  await set("#news");
  expect(news.messages[0].text).toContain("2-day streak");
});

test("a date on which the bot was down throughout breaks no streak, but part of one does", async () => {
  const { world, ann, news, set, win } = await startServer("2027-03-01T23:00Z");
  await win(ann);
  await world.restart(2 * DAY + 2 * HOUR);
  expect((await win(ann)).board.text).toContain("2-day streak");
  await set("#news");
  expect(news.messages[0].text).toContain("2-day streak");
  await world.restart(DAY + HOUR);
  await world.restart(DAY + HOUR);
  expect(await today(ann)).toContain("\nLongest streak: 2 days");
});

test("seven days earn a freeze, which covers one missed day", async () => {
  const { world, ann, win, skipTo } = await startServer("2027-03-07T12:00Z");
  for (const day of [1, 2, 3, 4, 5, 6].map((it) => `2027-03-0${it}`))
    await world.services.store.transact((db) =>
      recordDaily(db, result(ann.id, 3, { id: day, slot: "daily", day })),
    );
  await win(ann);
  expect(await today(ann)).toContain("🔥 7-day streak · can miss 1 day");
  await skipTo("2027-03-09T12:00Z");
  expect((await win(ann)).board.text).toContain("8-day streak");
  await skipTo("2027-03-11T12:00Z");
  expect(await today(ann)).toContain("\nLongest streak: 8 days\n");
});

test("an ending compares with every server's players, once there are twenty", async () => {
  const { world, ann, ben, win } = await startServer();
  await world.services.store.transact(async (db) => {
    for (let index = 0; index < 18; index++) {
      const tries = index < 3 ? 5 : 9;
      const daily = {
        game: "concentration",
        variant: "standard",
        slot: "daily",
        day: "2027-03-03",
        sort: tries,
      } as const;
      await recordDaily(db, result(`p${index}`, tries, daily));
    }
  });
  expect((await win(ann, 2)).board.text).not.toContain("Better than");
  expect((await win(ben, 1)).board.text).toContain("Better than 84%");
});

test("in a pairs daily, everyone meets the same faces wherever they tap, and perfect memory ties", async () => {
  const { world, ann, ben } = await startServer();
  const met = [];
  for (const [player, first] of [
    [ann, [1, 2]],
    [ben, [16, 7]],
  ] as const) {
    const { message } = await player.command("daily", { game: "memory" });
    for (const tile of first) await player.click(message, tileId(message, String(tile)));
    const state = await world.stateOf<Pairs>(message);
    met.push(state.seen.map((tile) => faceAt(state.board, tile)));
    for (const tile of perfectTaps(state))
      await player.click(message, tileId(message, String(tile)));
    const [{ score }] = await world.results();
    expect(message.text).toContain(`perfect memory takes ${score} tries`);
    if (player === ben) expect(message.text).toContain("rank 1 of 2");
  }
  expect(met[0]).toEqual(met[1]);
});
