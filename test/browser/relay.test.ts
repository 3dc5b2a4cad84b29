import { expect, it } from "vitest";
import { PHONE, startBench } from "./page.ts";

it("lets one person play a relay against a simulated player, on a phone", async () => {
  const tab = await (await startBench()).open(PHONE);
  const board = await tab.command("/simon mode:relay");
  await board.getByRole("button", { name: "Add a simulated player" }).click();
  await tab.sees("Simulated 1", board);
  expect(await tab.linesPerRow(board)).toEqual([1]);
  await tab.press("Start", board);
  await tab.tap(tab.action("yellow", board));
  // It adds a colour, unless it slips.
  await tab.sees(/2 of 2|Simulated 1: wrong colour/, board);
}, 60_000);
