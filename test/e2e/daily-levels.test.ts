import { expect, test } from "vitest";
import { GAME_COMMANDS } from "../../commands/index.ts";
import { planFromLevels } from "../../src/features/daily/setups.ts";
import { changePreferences } from "../../src/features/settings/preferences.ts";
import { addDays } from "../../src/lib/calendar.ts";
import { DAY, MINUTE } from "../../src/lib/clock.ts";
import { solveLevel } from "./levels.ts";
import { postsIn, startServer } from "./servers/server.ts";

const GAMES = GAME_COMMANDS.map(({ game }) => game);
const daily = async (player, game?: string) =>
  (await player.command("daily", game ? { game } : {})).message;

test.each(GAMES)(
  "every daily of $id is a level that shows nothing before its first move",
  (game) => {
    for (let days = 0; days < 12 * 7; days++) {
      const { level } = planFromLevels(game, addDays("2027-03-01", days));
      const setup = { options: {}, slot: "daily", seats: 1, skipTitleScreen: false } as const;
      const first = game.deal({ ...setup, random: [1, 2, 3, days], level });
      expect([game.progress(first.state).variant, first.frames, first.timeoutMs]).toEqual([
        "level",
        undefined,
        undefined,
      ]);
    }
  },
);

test.each(["2027-03-01", "2027-03-06", "2027-03-07"])(
  "on %s the post and each start screen name the rule, and perfect play earns three stars",
  async (day) => {
    const { world, ann, news, set } = await startServer(`${day}T12:00Z`, {
      dailyPlan: planFromLevels,
    });
    await set("#news");
    const [post] = postsIn(news);
    const t = world.services.languages.of("en-GB");
    for (const game of GAMES) {
      const rule = t(game.levels.describeRule(planFromLevels(game, day).level));
      const overview = await daily(ann);
      const board = await daily(ann, game.id);
      for (const { text } of [post, overview]) expect(text).toContain(rule);
      // Clear's board gives its goal and its par on two lines.
      expect(board.text).toMatch(game.id === "match3" ? /Crush every gem\n.*Par \d/ : rule);
      expect(board.text).toContain("you have one attempt");
      await solveLevel(world, ann, board, game.id);
      expect(board.text.match(/⭐⭐⭐/g)).toHaveLength(1);
    }
    await world.pass(MINUTE);
    expect(post.text).toMatch(/\*\*9\*\*.Ann[\s\S]*Gemfall\*\* · Ann: \d+ moves/);
    expect((await ann.click(await daily(ann), "Share")).message.text).not.toContain("⬜");
  },
);

test("the coach holds back a solution of Clear until the date has ended everywhere", async () => {
  const { world, ann } = await startServer(undefined, { dailyPlan: planFromLevels });
  const board = await daily(ann, "match3");
  await ann.click(board, "Exit");
  await ann.click(board, "Exit");
  const review = async () => {
    const { message } = await ann.click(board, "Review");
    const summary = message.text;
    return summary + (await ann.click(message, "From the start")).message.text;
  };
  await world.restart(DAY - MINUTE);
  expect(await review()).not.toContain("→");
  await world.restart(MINUTE);
  expect(await review()).toMatch(/Shortest solution.*→/);
});

test("practice of a past daily is not reviewed as a daily, and a plain board gets Simon's strip", async () => {
  const { world, ann } = await startServer(undefined, { dailyPlan: planFromLevels });
  const practise = async (game: string) => {
    const past = (await ann.click(await daily(ann), "Past dailies")).message;
    return (await ann.click(past, game)).message;
  };
  const board = await solveLevel(world, ann, await practise("Gemfall"), "match3");
  expect((await ann.click(board, "Review")).message.text).toMatch(/Solo · \d+ moves · Won/);
  await changePreferences(world.db, ann.id, { plain: 1 });
  expect(await world.stateOf(await practise("Simon"))).toMatchObject({ style: "strip" });
});

test("the style that was asked for reaches Simon through another daily's ending", async () => {
  const { world, ann } = await startServer(undefined, { dailyPlan: planFromLevels });
  const overview = (await ann.command("daily", { style: "strip" })).message;
  const board = await solveLevel(
    world,
    ann,
    (await ann.click(overview, "Gemfall")).message,
    "match3",
  );
  const simon = (await ann.click(board, board.buttons[0].customId)).message;
  expect(await world.stateOf(simon)).toMatchObject({ style: "strip" });
});
