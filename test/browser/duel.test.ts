import { expect, it } from "vitest";
import { recordFrames } from "./frames.ts";
import { PHONE, startBench } from "./page.ts";
import { PairsPlayer, turnTile } from "./pairs-player.ts";

it("plays a duel of Concentration to the end, between a desktop and a phone", async () => {
  const bench = await startBench({ art: true });
  const tabs = { Ann: await bench.open(), Ben: await bench.open(PHONE) };
  await tabs.Ben.playAs("Ben");
  const key = await (await tabs.Ann.command("/concentration opponent:Ben")).getAttribute(
    "data-key",
  );
  const boards = { Ann: tabs.Ann.message(key), Ben: tabs.Ben.message(key) };
  await tabs.Ben.sees("@Ben, Ann challenges you!");
  await tabs.Ben.press("Accept");
  await tabs.Ann.sees("'s turn");

  await tabs.Ben.sees("'s turn");
  const framesSoFar = await recordFrames(boards.Ben);

  const other = (name: string) => (name === "Ann" ? "Ben" : "Ann");
  let mover = /(Ann|Ben)'s turn/.exec(await boards.Ann.textContent())[1];
  await tabs[other(mover)].tap(tabs[other(mover)].tile(0));
  await tabs[other(mover)].sees(/turn.*Only you can see this/s);
  expect(await tabs[mover].latest.getAttribute("data-key")).toBe(key);

  const memory = new PairsPlayer();
  const pairs = { Ann: 0, Ben: 0 };
  while (memory.pairs < 5) {
    await tabs[mover].sees(`${mover}'s turn`, boards[mover]);
    if (await memory.attempt((position) => turnTile(boards[mover], position))) pairs[mover]++;
    else mover = other(mover);
  }

  const winner = pairs.Ann > pairs.Ben ? "Ann" : "Ben";
  for (const name of ["Ann", "Ben"]) {
    await tabs[name].sees(`${winner} wins!`, boards[name]);
    expect(await boards[name].textContent()).toContain(`${name}: ${pairs[name]} pair`);
    expect(await tabs[name].button("Rematch", boards[name]).count()).toBe(1);
  }
  // A line that wraps only for some of the countdown would move the cards under a finger.
  const inPlay = (await framesSoFar()).filter(({ text }) => text.includes("'s turn"));
  expect([...new Set(inPlay.map(({ height }) => height))]).toHaveLength(1);
  await tabs.Ben.screenshot("duel-ended");
});
