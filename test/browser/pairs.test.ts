import { readFile } from "node:fs/promises";
import { expect, it } from "vitest";
import { PHONE, type PlaygroundPage, startBench } from "./page.ts";
import { PairsPlayer, turnTile } from "./pairs-player.ts";

/** Returns the number of tries. `check` runs after each one but the last. */
async function findPairs(tab: PlaygroundPage, pairs: number, check: () => Promise<void>) {
  const player = new PairsPlayer();
  for (let tries = 1; ; tries++) {
    await player.attempt((position) => turnTile(tab.latest, position));
    if (player.pairs === pairs) return tries;
    await check();
  }
}

it("plays Memory to a win on a phone, on a grid that never wraps", async () => {
  const tab = await (await startBench({ art: true })).open(PHONE);
  await tab.command("/memory");
  const tries = await findPairs(tab, 3, async () => {
    expect(await tab.linesPerRow()).toEqual([1, 1, 1, 1, 1]);
  });
  await tab.sees(`You won in ${tries} tries!`);
  expect(await tab.scrollsSideways()).toBe(false);
  await tab.screenshot("memory-won");
  await tab.sees(new RegExp(`Ann.*${tries} tries`), await tab.command("/leaderboard game:memory"));
});

it("plays Concentration on a phone in two rows of five, and moves its scores as a file", async () => {
  const tab = await (await startBench({ art: true })).open(PHONE);
  const game = await tab.command("/concentration");
  await tab.press("Play");
  expect(await tab.modal.getByRole("textbox").inputValue()).toBe("Ann");
  await tab.answer("Zoë");
  const attempts = await findPairs(tab, 5, async () => {
    expect(await tab.linesPerRow()).toEqual([1, 1, 1]);
    expect(await tab.scrollsSideways()).toBe(false);
  });
  await tab.sees(`You won in ${attempts} tries!`);
  await tab.screenshot("concentration-won");

  await tab.press("Menu", game);
  const menu = await tab.pin();
  await tab.press("Save scores", menu);
  const downloading = tab.page.waitForEvent("download");
  await tab.latest.getByRole("link").click();
  const download = await downloading;
  const file = await readFile(await download.path(), "utf8");
  expect(download.suggestedFilename()).toBe("concentration-scores.csv");
  expect(file).toContain(`"Zoë",${attempts},${attempts},1`);

  await tab.upload("/scores import file:", "my scores.csv", `${file}"Åsa",30,31,2\r\n`);
  await tab.sees(/1 new guest.*Åsa.*1 line stays as it is/s);
  await tab.press("Import");
  await tab.sees("Imported 2 players.");
  await tab.screenshot("scores-imported");
  await tab.press("Scores", menu);
  await tab.sees(/1\. Zoë.*2\. Åsa \(guest\) · best 30/s, menu);

  await tab.playAs("Ben");
  await tab.commandBox.fill("/");
  const offered = await tab.page.locator("#suggestions b").allTextContents();
  expect(offered).toContain("/concentration");
  expect(offered).not.toContain("/scores import");
});
