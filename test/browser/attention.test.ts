import { expect, it } from "vitest";
import { PATIENT, PHONE, type PlaygroundPage, startBench } from "./page.ts";
import { PairsPlayer } from "./pairs-player.ts";

const focusedLabel = (tab: PlaygroundPage) =>
  tab.page.evaluate(() => document.activeElement.closest("button")?.textContent);

it("opens on /play, once, with the playground's controls folded away on a phone", async () => {
  const tab = await (await startBench()).open(PHONE);
  await tab.sees(/\/play.*Pick a game.*Only you can see this/s);
  expect(await tab.page.getByLabel("Playing as").isVisible()).toBe(false);
  expect(await tab.page.locator("#scroller").boundingBox()).toMatchObject({ y: 56, height: 524 });

  await tab.page.reload();
  await tab.connected();
  expect(await tab.messages.count()).toBe(1);
});

it("points to a reply that lands out of view, until the player has seen it", async () => {
  const bench = await startBench();
  const [ann, ben] = [await bench.open(PHONE), await bench.open()];
  await ben.playAs("Ben");
  const cue = ann.page.getByRole("button", { name: /New reply/ });
  await ann.command("/memory");
  expect(await cue.isVisible()).toBe(false);

  await ann.page.locator("#scroller").evaluate(async (scroller) => {
    scroller.scrollTop = 0;
    await new Promise((resolve) => scroller.addEventListener("scroll", resolve));
  });
  await ben.command("/simon");
  await cue.waitFor();
  expect(await cue.textContent()).toBe("New reply below");
  await ann.screenshot("new-reply");
  await cue.click();
  await cue.waitFor({ state: "hidden" });
  const { y, height } = await ann.latest.boundingBox();
  expect(Math.round(y + height)).toBe(580);
});

it("leaves no old error below a newer message", async () => {
  const bench = await startBench();
  const [ann, ben] = [await bench.open(), await bench.open()];
  await ben.playAs("Ben");
  await ann.page.getByLabel("Latency").selectOption("3500");
  await ann.sees("The application did not respond", await ann.command("/help"));
  await ann.page.getByLabel("Latency").selectOption("0");
  await expect(ann.command("/nothing")).rejects.toThrow();

  await ben.command("/simon");
  await ann.sees("Ready?");
  expect(await ann.messages.nth(-2).textContent()).toContain("The application did not respond");
  expect(await ann.page.locator("#command-problem").textContent()).toBe("");
});

it("says that the bot is starting, until it can take commands", async () => {
  const bench = await startBench();
  const tab = await bench.open();
  const notice = tab.page.getByRole("status").filter({ hasText: "The bot is starting" });
  await bench.stop();
  // The page retries once a second, which a quick start could beat, so it is loaded afresh.
  const starting = bench.startAgain();
  await expect
    .poll(
      () =>
        fetch(bench.url).then(
          ({ ok }) => ok,
          () => false,
        ),
      PATIENT,
    )
    .toBe(true);
  await tab.page.reload();
  await notice.waitFor();

  await starting;
  await notice.waitFor({ state: "hidden" });
  await tab.sees("Pick a game");
});

it("keeps the focus through a form and a redraw, and off the button that plays again", async () => {
  const tab = await (await startBench()).open();
  await tab.command("/concentration");
  await tab.press("Play");
  await tab.answer("Ann");
  await expect.poll(() => focusedLabel(tab), PATIENT).toBe("1");

  const player = new PairsPlayer();
  const typePosition = async (position: number) => {
    await tab.page.keyboard.press("Enter");
    await tab.answer(String(position + 1));
    return tab.tile(position).textContent();
  };
  await tab.button("Type position").focus();
  while (player.pairs < 5) {
    await expect.poll(() => focusedLabel(tab), PATIENT).toBe("Type position");
    await player.attempt(typePosition);
  }
  await tab.button("Play again").waitFor();
  await tab.latest.locator(":focus").waitFor();
  expect(await focusedLabel(tab)).not.toMatch(/Play again|Quit|Exit/);
});
