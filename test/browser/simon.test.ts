import type { Page } from "playwright-core";
import { expect, it } from "vitest";
import { findNotes } from "../../playground/voice/index.ts";
import { BLUE, BUZZ, expectPitches, GREEN, RED, YELLOW } from "../support/notes.ts";
import { PATIENT, PHONE, startBench } from "./page.ts";
import { watchSimon } from "./simon-player.ts";

const TONES = { Green: GREEN, Red: RED, Yellow: YELLOW, Blue: BLUE };

/** Keeps the samples that the page hands to the browser to play. Returns a way to read the notes. */
async function listen(page: Page) {
  const played = await page.evaluateHandle(() => {
    const packets: string[] = [];
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (when) {
      const [left, right] = [0, 1].map((channel) => this.buffer.getChannelData(channel));
      const level = (_, at) => (at % 2 === 0 ? left : right)[at >> 1] * 32_768;
      const pcm = Int16Array.from({ length: left.length * 2 }, level);
      packets.push(btoa(String.fromCharCode(...new Uint8Array(pcm.buffer))));
      start.call(this, when);
    };
    return packets;
  });
  return async () => {
    const packets = (await played.jsonValue()).map((it) =>
      Uint8Array.from(Buffer.from(it, "base64")),
    );
    return findNotes(packets.map((bytes) => ({ pcm: new Int16Array(bytes.buffer), at: 0 })));
  };
}

it("takes a newcomer through three rounds of Simon to the leaderboard", async () => {
  const tab = await (await startBench({ art: true })).open();
  await tab.sees("This is not Discord", tab.page.getByRole("main"));
  await tab.screenshot("welcome");
  await tab.tap(tab.playButton("simon"));
  await tab.sees("Ready?");
  const simon = await watchSimon(tab, tab.latest);

  await tab.press("Start New Game");
  await simon.repeat(1);
  await simon.repeat(2);
  const third = await simon.repeat(3);
  const fourth = await simon.lose(4);
  expect(fourth.slice(0, 3)).toEqual(third);
  await tab.sees("Sorry, wrong colour. You made it to round 3 of the game.");
  expect(await tab.latest.textContent()).not.toContain("Time ran out");
  await tab.sees(/This game\s*🟩🟩🟩 3\s*Your best\s*🟦🟦🟦 3/);
  await tab.page.setViewportSize(PHONE);
  expect(await tab.linesPerRow()).toEqual([1, 1]);
  await tab.screenshot("simon-ending");

  await tab.sees(/Ann.*3 rounds/, await tab.command("/leaderboard"));
  await tab.screenshot("simon-leaderboard");
  await tab.choose(/Strip.*All time/, tab.latest, 1);
  expect(await tab.latest.locator(".container").textContent()).not.toContain("Ann");
});

it("plays the bot's notes to the player in voice, and to no one else", async () => {
  const bench = await startBench();
  const ann = await bench.open();
  const ben = await bench.open();
  await ben.playAs("Ben");
  // A page can make sound only after a click, so without one Ben would hear nothing anyway.
  await ben.commandBox.click();
  const [annHears, benHears] = await Promise.all([listen(ann.page), listen(ben.page)]);
  const inVoice = ann.page.getByRole("list", { name: "In voice" });

  await ann.page.getByRole("button", { name: "Play Simon with sound" }).click();
  await ann.sees("Ready?");
  const simon = await watchSimon(ann, ann.latest);
  await ann.press("Start New Game");
  await simon.repeat(1);
  const second = await simon.lose(2);

  // On a busy machine the bot may still be joining in the first round, so that one is not judged.
  await expect.poll(async () => (await annHears()).at(-1)?.ms, PATIENT).toBeGreaterThan(1400);
  expectPitches((await annHears()).slice(-3), [...second.map((colour) => TONES[colour]), BUZZ]);
  expect(await benHears()).toEqual([]);

  expect(await inVoice.textContent()).toContain("Tiletone");
  await ann.press("Quit");
  await expect.poll(() => inVoice.textContent(), PATIENT).toBe("Ann");
  await ben.page.getByRole("button", { name: "Join voice" }).click();
  await ann.page.getByRole("button", { name: "Leave voice" }).click();
  await expect.poll(() => inVoice.textContent(), PATIENT).toBe("Ben");
});
