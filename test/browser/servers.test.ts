import { expect, it } from "vitest";
import { PATIENT, startBench } from "./page.ts";

it("sets a server up, and gets the next day's post from Next day", async () => {
  const tab = await (await startBench()).open();
  const { page } = tab;
  await tab.command("/setup");
  await tab.press("Skip");
  await page.getByText("Channel for posts").click();
  await page.getByRole("option", { name: "#daily" }).click();
  await tab.sees("Step 3 of 3");
  await page.locator("#daily").click();
  await tab.sees("be the first");

  await page.getByRole("button", { name: "Next day" }).click();
  const headings = () => page.getByRole("article").getByRole("heading").allTextContents();
  await expect.poll(async () => new Set(await headings()).size, PATIENT).toBe(2);
  await tab.press("Play Memory");
  await tab.sees("Only you can see this");
  expect(await page.locator("#roles").textContent()).toContain("@Manager: Ann");
});
