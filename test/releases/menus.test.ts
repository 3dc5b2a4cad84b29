import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { startWorld } from "../e2e/world.ts";
import { importScores } from "../games/pairs/sitting.ts";
import { fixture, RELEASES } from "./fixtures.ts";
import { reopenScenes, words } from "./reopen.ts";

describe.each(RELEASES)("the menus of release %s", (release) => {
  test("each game's menu and ended board leads where it did", async () => {
    const { old } = await reopenScenes(release);
    const menu = old["concentration menu"];
    expect(await menu.read("Instructions")).toContain("99");
    expect(await menu.read("Scores")).toMatch(/zoë.*guest.*6/);
    const [file] = (await menu.press("Save scores")).message.files;
    expect(file.data.toString()).toContain("Zoë");
    expect((await menu.press("Play")).kind).toBe("modal");
    expect((await old["refused name"].press("Try again")).kind).toBe("modal");
    expect((await menu.submit("Renée")).message.button("10")).toBeDefined();
    expect(await menu.rows("names")).toMatchObject([{ name: "Renée" }]);

    const gemfall = old["gemfall menu"];
    expect(await gemfall.read("Top 10")).toContain("5 kinds");
    expect(await gemfall.read("Load")).toContain("no saves");
    const board = (await gemfall.press("Start")).message;
    expect(board.private).toBe(true);
    await gemfall.players[0].click(board, "Exit");
    expect((await gemfall.players[0].click(board, "Top 10")).message.text).toContain("5 kinds");
    expect(await old["simon title"].read("Start New Game")).toContain("watch");

    const cards = old["ended concentration"];
    const { name } = cards.players[0];
    expect((await cards.press("Play again")).modal.inputs[0].value).toBe(name);
    expect((await cards.press("Menu")).message.button("Instructions")).toBeDefined();
    expect(await old["ended memory"].read("Play again")).toContain("full board");
    expect(await old["ended match3"].read("Top 10")).toContain(name.toLowerCase());
    expect(await old["ended match3"].read(release === "0.1.0" ? "Start" : "Play again")).toContain(
      "3:00",
    );
    expect((await old["ended simon"].press("Quit")).kind).toBe("updated");
    expect(old["ended simon"].message.buttons.map(({ label }) => label)).toEqual(
      { "0.1.0": [], "0.2.0": ["Review", "Top 10"] }[release] ?? ["More games", "Review", "Top 10"],
    );
    expect(await old["ended simon"].read("Play again")).toContain("watch");
  });

  test("the leaderboard's selects open every table and period", async () => {
    const { leaderboard } = (await reopenScenes(release)).old;
    const pick = async (option: string) => words((await leaderboard.choose(option)).message);
    for (const { label } of leaderboard.frame.selects.flatMap(({ options }) => options)) {
      const shown = await pick(label);
      // A daily's variants have come to share one table, which is headed by its date.
      const title = label.replace(/^(Daily.*) · .*/, "$1");
      for (const word of title.toLowerCase().match(/\w+/g)) expect(shown, label).toContain(word);
    }
    const isOneList = release < "0.3.0";
    expect(await pick(isOneList ? "This week" : "Lights · This week")).toContain("2 rounds");
    if (!isOneList) expect(await pick("Memory")).toMatch(/\d tries/);
    else {
      expect(await pick("Concentration")).toMatch(/zoë.*6 tries/);
      expect(await pick("Daily Memory · Full board")).toMatch(/ann.*8 tries/);
    }
  });

  test("/privacy and /scores reset delete at Yes, and not before", async () => {
    const { world, old } = await reopenScenes(release);
    const [privacy, question] = [old.privacy, old["privacy question"]];
    const tables = ["results", "bests", "names", "saves"] as const;
    const counts = () => Promise.all(tables.map(async (it) => (await privacy.rows(it)).length));
    const [file] = (await privacy.press("Export my data")).message.files;
    expect(file.data.toString()).toContain("Café ☕");
    expect((await privacy.press("Delete my data")).message.button("Cancel")).toBeDefined();
    expect(await question.read("Cancel")).toContain("nothing");
    expect(await counts()).toEqual([2, 2, 1, 3]);
    await question.press("Yes, delete");
    expect(await counts()).toEqual([0, 0, 0, 0]);

    const bests = () => world.db.selectFrom("bests").selectAll().execute();
    const before = await bests();
    expect(await old["reset question"].read("Cancel")).toContain("nothing");
    expect(await bests()).toEqual(before);
    // Otherwise the reset edits every live board, and waits out the channel's limit in real time.
    world.guild.general.denyBot("ViewChannel");
    await old["reset question"].press("Yes, reset");
    expect(await bests()).toEqual([]);
    expect(await old["saves to load"].rows("saves")).toHaveLength(3);
  });

  test("its scores file is imported", async () => {
    const world = await startWorld();
    const file = readFileSync(fixture(release, "scores.csv"));
    await importScores(world.addPlayer("Meg", { manageServer: true }), file);
    const bests = await world.db.selectFrom("bests").select(["name", "best"]).execute();
    expect(Object.fromEntries(bests.map(({ name, best }) => [name, best]))).toMatchObject({
      "Player 1": 5,
      Zoë: 6,
      "=1+1": 7,
    });
  });
});
