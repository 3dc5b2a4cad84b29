import { describe, expect, test } from "vitest";
import type { Message, Player } from "../../playground/discord/index.ts";
import type { Simon } from "../../src/games/simon/rules.ts";
import { HOUR, MINUTE, SECOND } from "../../src/lib/clock.ts";
import { challenge } from "../e2e/duelling.ts";
import { findPairs, started } from "../e2e/partying.ts";
import { CONCENTRATION, MEMORY, PLAYS, pad, playToEnd } from "../e2e/plays.ts";
import { openGameStats } from "../e2e/rankings.ts";
import { postsIn, startServer } from "../e2e/servers/server.ts";
import { startWorld, type World } from "../e2e/world.ts";

const WORST = { art: true, discord: { profile: "worst" } } as const;

const withFiles = (player: Player): Message[] =>
  player.messages.filter(({ files }) => files.length > 0);
const warnings = ({ logs }: World) => logs.filter((line) => JSON.parse(line).level >= 40);

/** With art, some buttons have no label, so this player also knows them by their action. */
function knowingActions(player: Player): Player {
  const { click } = player;
  player.click = (message, name) => {
    const byAction = message.buttons.find(({ customId }) =>
      customId.endsWith(`:${name.toLowerCase()}`),
    );
    return click(message, message.button(name) ? name : (byAction?.customId ?? name));
  };
  return player;
}

async function playDaily(world: World, play = MEMORY) {
  const { message } = await world.ann.command("daily", { game: play.game });
  return playToEnd(play, world, world.ann, message);
}

describe.each(PLAYS)("on the worst Discord, $game", (play) => {
  test("is played to its end, with the bot and without it", async () => {
    const world = await startWorld(WORST);
    const away = world.discord.addGuild("Away", { hasBot: false });
    for (const player of [world.ann, world.ben.in(away.general)])
      await playToEnd(play, world, knowingActions(player));
    expect((await world.results()).map(({ game }) => game)).toEqual([play.game, play.game]);
    expect(warnings(world)).toEqual([]);
  });
});

test.each([false, true])(
  "on the worst Discord, no turn of Simon is long in coming (private: %s)",
  async (isPrivate) => {
    const world = await startWorld(WORST);
    const ann = knowingActions(world.ann);
    const board = (await ann.command("simon", { private: isPrivate })).message;
    await ann.click(board, "Start New Game");
    const waits: number[] = [];
    for (let round = 1; round < 12; round++) {
      const since = world.clock.now();
      const isDue = () => board.text.includes("Your turn") || board.button("Ready");
      while (!isDue()) {
        await world.pass(500);
        // Nothing but a press can redraw a private board, so its player taps it when it stands still.
        const isStill = world.clock.now() - board.frame.at >= 2 * SECOND;
        if (isPrivate && isStill && !isDue()) await ann.click(board, "Red");
      }
      waits.push(world.clock.now() - since);
      if (board.button("Ready")) await ann.click(board, "Ready");
      for (const colour of (await world.stateOf<Simon>(board)).sequence)
        await ann.click(board, pad(colour));
    }
    expect([
      board.button("Ready")?.label,
      (await world.stateOf<Simon>(board)).sequence.length,
    ]).toEqual(["Ready", 12]);
    expect(Math.max(...waits)).toBeLessThan(10 * SECOND);
  },
);

test("on the worst Discord, a duel and a party reach their end", async () => {
  const { world, party, boards, ann, ben } = await started({ game: "concentration" }, WORST);
  for (const [player, board] of boards) await findPairs(world, player, board);
  await world.pass(MINUTE);
  expect(party.text).toMatch(/\*\*Ann\*\* · \d+/);

  const duel = await challenge(world, "simon");
  await ben.click(duel, "Accept");
  for (const player of [ann, ben]) await player.click(duel, "Ready");
  await world.passUntil(duel, "It is a draw");
  expect(warnings(world)).toEqual([]);
});

test("on the worst Discord, the daily post, the league's post and the role arrive", async () => {
  const { world, ann, news, set, win, skipTo, holders } = await startServer(
    "2027-03-07T12:00Z",
    WORST,
  );
  await set("#news");
  await set("@Champion");
  await win(ann);
  await world.pass(MINUTE);
  await skipTo("2027-03-08T09:00Z");
  expect(postsIn(news).map(({ text }) => text.includes("Ann"))).toEqual([true, true, true]);
  expect([holders(), warnings(world)]).toEqual([["Ann"], []]);
});

test("a file that cannot be edited in follows, as private as its words, and is uploaded once from then on", async () => {
  const world = await startWorld(WORST);
  const { ann, discord } = world;
  for (const _ of ["first", "second"]) await playToEnd(CONCENTRATION, world, ann);
  const stats = await openGameStats(ann, "Concentration");
  await ann.click((await ann.command("privacy")).message, "Export my data");
  await ann.click((await ann.command("concentration")).message, "Save scores");
  expect([stats.text, stats.files]).toEqual([expect.stringContaining("Concentration"), []]);
  expect(withFiles(ann).map((it) => [it.private, it.files[0].name.split(".").at(-1)])).toEqual([
    [true, "png"],
    [true, "json"],
    [true, "csv"],
  ]);
  const refused = discord.requests.filter(
    ({ method, status }) => method === "PATCH" && status === 400,
  );
  expect([refused.length, warnings(world)]).toEqual([1, []]);
});

test("a shared picture that cannot be edited in follows in public, and a newer one replaces it", async () => {
  const world = await startWorld(WORST);
  const { ann, ben } = world;
  const post = (await ann.click(await playDaily(world), "Share")).message;
  const [first] = withFiles(ben);
  await ann.click(await playDaily(world, CONCENTRATION), "Share");
  expect(post.text).toMatch(/Memory[\s\S]*Concentration/);
  expect([first.deleted, withFiles(ben).length]).toEqual([true, 1]);
});

test("edits by token share a channel's hidden 30 a minute", async () => {
  const world = await startWorld(WORST);
  const { ann, discord } = world;
  const { token } = (await ann.command("help")).interaction;
  const edit = async () => {
    world.clock.jump(SECOND);
    const url = `${discord.apiUrl}/v10/webhooks/${discord.bot.id}/${token}/messages/@original`;
    const headers = { "content-type": "application/json" };
    return fetch(url, { method: "PATCH", headers, body: "{}" });
  };
  for (let count = 0; count < 30; count++) expect((await edit()).status).toBe(200);
  expect(await (await edit()).json()).toMatchObject({ retry_after: 30, global: false });
});

test("at 50 emoji an hour, Simon has its art at once and Memory after an hour", async () => {
  const world = await startWorld({ discord: WORST.discord });
  // Each request takes some time, or fifty of them would meet the global limit.
  world.discord.faults.rest = () => void world.clock.freeze(50);
  await world.restart(0, { ART: "on" });
  const { games, art } = world.services;
  const drawn = () => games.filter((game) => art.artFor(game.art).isDrawn).map(({ id }) => id);
  expect([drawn(), world.bot.artProgress()]).toMatchObject([
    ["simon"],
    { uploaded: 50, waitMs: expect.closeTo(HOUR, -4) },
  ]);
  await world.pass(HOUR + 2 * MINUTE);
  expect(drawn()).toEqual(expect.arrayContaining(["simon", "memory"]));
  expect(world.discord.requests.filter(({ status }) => status === 429)).toHaveLength(2);
});
