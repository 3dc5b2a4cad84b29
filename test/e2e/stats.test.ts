import { expect, onTestFinished, test, vi } from "vitest";
import { DAY } from "../../src/lib/clock.ts";
import { Worker } from "../../src/worker/worker.ts";
import { startMemory, winConcentration, winDaily, winMemory } from "../games/pairs/sitting.ts";
import { startDuel } from "../support/traces.ts";
import { forfeit } from "./duelling.ts";
import { startWorld } from "./world.ts";

const altTextOf = ({ frame }) => frame.components.find(({ items }) => items).items[0].description;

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

  const { message } = await ben.command("stats", { player: ann });
  expect(message.text.split("\n")).toEqual([
    "## Ann",
    "-# In this server",
    "**Simon** · 0 games",
    "**Memory** · 3 games",
    "- Classic: solo best 4 tries · rank 2",
    "**Concentration** · 3 games",
    "- Solo best: 7 tries · rank 1",
    "- Daily best: 6 tries",
    "**Gemfall** · 0 games",
    "🔥 2-day streak",
    "**Duels:** 1 won · 0 lost · 0 drawn",
    "-# Memory · Classic · tries, lower is better",
    "-# Concentration · tries, lower is better",
    "**Skill, with luck left out**",
    "- Memory, tries without a memory slip: **100%** in the last game, up from 67%",
    "- Concentration, tries without a memory slip: **93%** in the last 2 games, up from 67%",
  ]);
  expect(message.files[0].data.subarray(1, 4).toString()).toBe("PNG");
  expect(altTextOf(message)).toContain(
    "Memory · Classic, 2 results from 3 Mar 2027 to 4 Mar 2027: first 6 tries, latest 4 tries, best of these 4 tries. Concentration, 1 result",
  );
  expect(JSON.stringify(draw.mock.calls)).not.toMatch(/Ann|Ace/);
});

test("a player with no games gets a line on how to start", async () => {
  const world = await startWorld();
  const { ann, ben } = world;
  const answer = async (player?) => (await ann.command("stats", { player })).message.text;
  expect(await answer()).toMatch(/^You have no finished games in this server yet\..*\/simon/);
  expect(await answer(ben)).toContain("**Ben** has no finished games");
  expect(await answer(world.addPlayer("Robo", { bot: true }))).toContain("Bots do not play");
});

test("in a DM it shows the caller's games from everywhere, and no one else's", async () => {
  const world = await startWorld();
  const dm = world.ann.inBotDm();
  await winMemory(world, world.ann);
  await winMemory(world, dm, 2);
  const { message } = await dm.command("stats");
  expect(message.text).toContain("**Memory** · 2 games\n- Classic: solo best 3 tries\n");
  expect(message.files).toHaveLength(1);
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
  const { message } = await world.ann.command("stats");
  expect(altTextOf(message)).toMatch(/30 results .* first 71 tries, latest 100 tries/);
});

test("clicks are answered while a chart is drawn, and the text stays if it fails", async () => {
  const world = await startWorld();
  await winMemory(world, world.ann);
  const { board } = await startMemory(world, world.ben);
  const draw = watchPainter();
  const failDrawing = new Promise<(error: Error) => void>((begun) => {
    draw.mockImplementation(() => new Promise((_, reject) => begun(reject)));
  });
  const asking = world.ann.command("stats");
  const fail = await failDrawing;
  expect((await world.ben.forceClick(board, "1")).kind).toBe("updated");
  fail(new Error("No canvas"));
  const { message } = await asking;
  expect([message.files, message.text]).toEqual([[], expect.stringContaining("best 3 tries")]);
  expect(world.logs.join()).toContain("A chart was not drawn");
});
