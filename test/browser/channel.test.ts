import { expect, it } from "vitest";
import { PATIENT, type PlaygroundPage, startBench } from "./page.ts";

const focused = (tab: PlaygroundPage) =>
  tab.page.evaluate(() => document.activeElement.textContent);

async function keys(tab: PlaygroundPage, ...names: string[]) {
  for (const name of names) await tab.page.keyboard.press(name);
  await tab.settled();
}

it("runs a command, a board, a modal and a select by keyboard alone", async () => {
  const tab = await (await startBench()).open();
  await tab.page.keyboard.type("/mem");
  await keys(tab, "Enter");
  await tab.page.keyboard.type("mo");
  await keys(tab, "Tab");
  await tab.screenshot("command-options");
  await keys(tab, "ArrowUp", "Enter");
  expect(await tab.commandBox.inputValue()).toBe("/memory mode:full ");
  await keys(tab, "Enter");
  await tab.sees("Full board");

  await keys(tab, "Shift+Tab");
  expect(await focused(tab)).toBe("Quit");
  await keys(tab, "ArrowLeft", "ArrowUp", "ArrowUp");
  const tile = await focused(tab);
  expect(["9", "10"]).toContain(tile);
  await keys(tab, "Enter");
  await tab.sees(`at ${tile}. Turn another.`);

  await keys(tab, "ArrowDown", "ArrowDown");
  expect(await focused(tab)).toBe("Type position");
  await keys(tab, "Space");
  await tab.modal.waitFor();
  await keys(tab, "Escape");
  expect(await focused(tab)).toBe("Type position");
  await keys(tab, "Enter");
  await tab.modal.waitFor();
  await keys(tab, "1", "Enter");
  await tab.modal.waitFor({ state: "detached" });
  await tab.sees(/(at|and) 1\./);

  await tab.page.keyboard.type("/leaderboard game:simon");
  await keys(tab, "Enter");
  const before = await tab.latest.textContent();
  await keys(tab, "Shift+Tab", "ArrowUp", "Enter", "ArrowDown", "Enter");
  await expect.poll(() => tab.latest.textContent(), PATIENT).not.toBe(before);
  expect(await focused(tab)).toMatch(/Memory/);
});

it("shows each player their own private messages and DM, and keeps the player and channel on a reload", async () => {
  const tab = await (await startBench()).open();
  const board = await tab.command("/memory");
  const help = await tab.command("/help");
  await tab.sees("Only you can see this", help);

  await tab.playAs("Ben");
  expect(await tab.messages.count()).toBe(1);
  await tab.press("1", board);
  await tab.sees(/\/memory.*Only you can see this/s);
  await tab.sees("Turn two tiles.", board);
  await tab.screenshot("private-refusal");
  await tab.page.getByRole("button", { name: "Dismiss message" }).click();
  await expect.poll(() => tab.messages.count(), PATIENT).toBe(1);

  await tab.page.getByRole("button", { name: "DM with Tiletone" }).click();
  await expect.poll(() => tab.messages.count(), PATIENT).toBe(0);
  await tab.command("/simon");
  await tab.page.reload();
  await tab.connected();
  await tab.sees("Simon · Ben");

  await tab.playAs("Ann");
  expect(await tab.messages.count()).toBe(0);
  await tab.page.getByRole("button", { name: "general" }).click();
  await help.waitFor();
});

it("drops a tap while a click is pending, and fails one that misses the deadline", async () => {
  const tab = await (await startBench()).open();
  const latency = tab.page.getByLabel("Latency");
  const board = await tab.command("/memory");

  await latency.selectOption("800");
  // Both taps are made inside the page, so that the first cannot be answered in between.
  const busy = await board.evaluate((article) => {
    const [first, second] = article.querySelectorAll("button");
    first.click();
    second.click();
    return [first.ariaBusy, second.ariaBusy];
  });
  expect(busy).toEqual(["true", null]);
  await tab.settled();
  await tab.sees("at 1. Turn another.");

  await latency.selectOption("3500");
  await tab.press("Type position");
  await tab.sees("This interaction failed");
  await tab.sees("The application did not respond", await tab.command("/help"));
  await tab.screenshot("too-slow");

  await latency.selectOption("0");
  await tab.press("2", board);
  await tab.sees(/(at|and) 2\./, board);
});

it("says when the playground has stopped, and goes on with the game when it is back", async () => {
  const bench = await startBench();
  const tab = await bench.open();
  await tab.command("/memory");
  await tab.press("7");

  await bench.stop();
  await tab.sees("The playground has stopped", tab.page.locator("#banner"));
  await bench.startAgain();
  await tab.connected();
  expect(await tab.page.locator("#banner").textContent()).toBe("");
  await tab.command("/memory");
  await tab.press("Continue");
  await tab.sees("at 7. Turn another.");
});

it("redraws a message whose rows move into or out of a card", async () => {
  const tab = await (await startBench()).open();
  const panel = await tab.command("/setup");
  for (const label of ["Skip", "Skip", "Skip", "More settings", "Back"]) {
    await tab.press(label);
    expect(await panel.getByText("Only you can see this").count()).toBe(1);
  }
  await tab.command("/play");
  await tab.tap(tab.playButton("memory"));
  await tab.sees("Quit");
});
