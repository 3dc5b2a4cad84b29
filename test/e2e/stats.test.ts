import { expect, onTestFinished, test, vi } from "vitest";
import { putStars } from "../../src/features/journey/progress.ts";
import { block } from "../../src/features/results/blocks.ts";
import { DAY } from "../../src/lib/clock.ts";
import { QueueFull } from "../../src/lib/queue.ts";
import { Worker } from "../../src/worker/worker.ts";
import { startMemory, winConcentration, winDaily, winMemory } from "../games/pairs/sitting.ts";
import { startDuel } from "../support/traces.ts";
import { forfeit } from "./duelling.ts";
import { openGameStats } from "./rankings.ts";
import { startWorld } from "./world.ts";

const findAltText = ({ frame }) => frame.components.find(({ items }) => items).items[0].description;

function watchPainter() {
  const draw = vi.spyOn(Worker.prototype, "run");
  onTestFinished(() => draw.mockRestore());
  return draw;
}

test("it shows games, bests, ranks, the streak, the duel record and a chart", async () => {
  const world = await startWorld();
  const { ann, ben } = world;
  const draw = watchPainter();
  await winMemory(world, ben);
  await winMemory(world, ann, 3);
  await winDaily(world, ann, 4);
  await world.pass(DAY);
  await winDaily(world, ann, 1);
  await winConcentration(world, ann, "Ace", 2);
  await winMemory(world, ann, 1);
  await ann.click((await startMemory(world, ann)).board, "Quit");
  await forfeit(ben, await startDuel("memory", ann, ben));
  await winMemory(world, ann.in(world.discord.addGuild("Away").general));

  await putStars(world.db, { player: ann.id, level: "any", stars: 2, at: 0 });

  const { message } = await ben.command("stats", { player: ann });
  expect(message.text.split("\n")).toEqual([
    "### 📊 Ann",
    "-# In this server",
    "🧩 **Memory** · 3 games",
    "-# Classic: best 4 tries · rank 2",
    "🃏 **Concentration** · 3 games",
    "-# Solo best: 7 tries · rank 1",
    "-# 🔥 2-day streak",
    "-# ⭐ **Journey** · 2 stars",
    "-# **Duels:** 1 won · 0 lost · 0 drawn",
  ]);
  const page = (await ben.select(message, "Memory")).message;
  expect([page.private, ...page.text.split("\n")]).toEqual([
    true,
    "### 📊 Ann",
    "-# In this server",
    "🧩 **Memory** · 3 games",
    "Classic: solo best 4 tries · rank 2",
    "**Skill, with luck left out**",
    "- Memory, tries without a memory slip: **100%** in the last game, up from 67%",
    "-# Memory · Classic · tries, lower is better",
  ]);
  expect(page.files[0].data.subarray(1, 4).toString()).toBe("PNG");
  expect(findAltText(page)).toContain(
    "Memory · Classic, 2 results from 3 Mar 2027 to 4 Mar 2027: first 6 tries, latest 4 tries, best of these 4 tries.",
  );
  expect(JSON.stringify(draw.mock.calls)).not.toMatch(/Ann|Ace/);
});

test("a player with no games gets a line on how to start", async () => {
  const world = await startWorld();
  const { ann, ben } = world;
  const answer = async (player?) => (await ann.command("stats", { player })).message.text;
  expect(await answer()).toMatch(/^You have no finished games in this server yet\..*\/play/);
  expect(await answer(ben)).toContain("**Ben** has no finished games");
  expect(await answer(world.addPlayer("Robo", { bot: true }))).toContain("Bots do not play");
});

test("in a DM it shows the caller's games from everywhere, and no one else's", async () => {
  const world = await startWorld();
  const dm = world.ann.inBotDm();
  await winMemory(world, world.ann);
  await winMemory(world, dm, 2);
  const { message } = await dm.command("stats");
  expect(message.text).toMatch(/\*\*Memory\*\* · 2 games\n-# Classic: best 3 tries$/);
  expect((await dm.select(message, "Memory")).message.files).toHaveLength(1);
  const asked = await world.ben.inBotDm().command("stats", { player: world.ann });
  expect(asked.message.text).toContain("only in a server");
});

test("the chart holds the latest thirty results", async () => {
  const world = await startWorld();
  await winMemory(world, world.ann);
  const [won] = await world.results();
  const later = (n: number) => ({ ...won, id: `r${n}`, score: n, sort: n, at: won.at + n });
  const rows = Array.from({ length: 100 }, (_, index) => later(index + 1));
  await world.db.insertInto("results").values(rows).execute();
  const message = await openGameStats(world.ann, "Memory");
  expect(findAltText(message)).toMatch(/30 results .* first 71 tries, latest 100 tries/);
});

test("clicks are answered while a chart is drawn, and the text stays if it fails", async () => {
  const world = await startWorld();
  for (const misses of [0, 1]) await winMemory(world, world.ann, misses);
  const { board } = await startMemory(world, world.ben);
  const draw = watchPainter();
  const failDrawing = new Promise<(error: Error) => void>((begun) => {
    draw.mockImplementation(() => new Promise((_, reject) => begun(reject)));
  });
  const asking = openGameStats(world.ann, "Memory");
  const fail = await failDrawing;
  expect((await world.ben.forceClick(board, "1")).kind).toBe("updated");
  fail(new Error("No canvas"));
  const message = await asking;
  expect([message.files, message.text]).toEqual([[], expect.stringContaining("best 3 tries")]);
  expect(world.logs.join()).toContain("A picture was not drawn");
});

test("one result draws no chart, and a bot too busy to draw says so beneath the statistics", async () => {
  const world = await startWorld();
  const { ann } = world;
  await winMemory(world, ann);
  expect((await openGameStats(ann, "Memory")).files).toEqual([]);
  await winMemory(world, ann);
  vi.spyOn(world.services.heavyWork, "run").mockRejectedValue(new QueueFull());
  expect((await openGameStats(ann, "Memory")).text).toMatch(/best 3 tries[\s\S]*too busy[^\n]*$/);
});

test("a blocked member's record is for them alone, from an older message too", async () => {
  const world = await startWorld();
  const { ann, ben } = world;
  await winMemory(world, ben);
  const older = (await ann.command("stats", { player: ben })).message;
  await block(world.db, world.guild.id, ben.id);
  for (const { message } of [
    await ann.command("stats", { player: ben }),
    await ann.select(older, "Memory"),
  ])
    expect([message.private, message.text]).toEqual([
      true,
      "The stats of **Ben** are not shown in this server.",
    ]);
  const own = (await ben.command("stats")).message;
  expect([own.private, own.text]).toEqual([true, expect.stringMatching(/best 3 tries$/)]);
});
