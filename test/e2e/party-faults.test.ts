import { expect, test } from "vitest";
import { block } from "../../src/features/results/blocks.ts";
import { HOUR, MINUTE } from "../../src/lib/clock.ts";
import { deleteData, tablesHolding } from "../support/traces.ts";
import { findPairs, lobby, started, tryPair } from "./partying.ts";

test("a restart at each stage loses no player, no time and no score", async () => {
  const { world, party, boards, ann, ben, cy } = await lobby();
  // This one comes before the edit that would have shown the last player.
  await world.restart(HOUR);
  expect(party.text).toContain("3 of 25");

  boards.set(ann, (await ann.click(party, "Start")).message);
  await world.restart(HOUR);
  await world.passUntil(party, "Time limit", 10_000);
  for (const [player, board] of boards) await player.click(board, "My board");

  await findPairs(world, ann, boards.get(ann));
  await tryPair(world, ben, boards.get(ben));
  await world.restart(HOUR);
  await world.pass(150_000);
  expect(party.text).toMatch(/Time limit[\s\S]*Ann.*finished[\s\S]*Ben.*1 try/);
  await findPairs(world, ben, boards.get(ben));
  await tryPair(world, cy, boards.get(cy));
  await cy.click(boards.get(cy), "Quit");

  await world.restart(HOUR);
  expect(party.text).toContain("Ann **3** (+3), Ben **2** (+2), Cy **1** (+1)");
  expect((await world.results()).map(({ name, outcome }) => name + outcome).sort()).toEqual([
    "Annwon",
    "Benlost",
    "Cylost",
  ]);
  await ann.click(party, "Next round");
  await world.restart(HOUR);
  expect(party.text).toMatch(/Round 2[\s\S]*Ann ..3.., Ben ..2.., Cy ..1/);
});

test("a restart stops the clock of a timed board, which then plays on", async () => {
  const { world, party, boards, ben } = await started({ game: "simon" });
  await world.passUntil(boards.get(ben), "Your turn");
  await world.restart(HOUR);
  await world.pass(60_000);
  await world.passUntil((await ben.click(party, "My board")).message, "Your turn");
  expect(party.text).toContain("Time limit");
});

test.each(["lobby", "round", "podium"])(
  "deleting one's data in the %s removes that player alone",
  async (stage) => {
    const { world, party, boards, ann, ben, cy } = await (stage === "lobby" ? lobby() : started());
    if (stage === "round")
      for (const player of [ann, ben]) await tryPair(world, player, boards.get(player));
    if (stage === "podium")
      for (const [player, board] of boards) await findPairs(world, player, board);
    await deleteData(ann);
    await world.pass(5000);
    expect(party.text).not.toContain("Ann");
    expect(await tablesHolding(world, ann.id, '"Ann')).toEqual([]);

    if (stage === "lobby") await ben.click(party, "Start").then(() => world.pass(6000));
    for (const player of [ben, cy]) await findPairs(world, player, boards.get(player));
    await world.passUntil(party, /round is over[\s\S]*Host: Ben/, 3000);
    expect((await world.results()).map(({ name }) => name).sort()).toEqual(["Ben", "Cy"]);
  },
);

test("a round that waited only for a player who deletes their data ends at once", async () => {
  const { world, party, boards, ann, ben, cy } = await started();
  for (const player of [ann, ben]) await findPairs(world, player, boards.get(player));
  await deleteData(cy);
  await world.passUntil(party, "The round is over", 3000);
  for (const player of [ann, ben]) await deleteData(player);
  expect([party.buttons, await world.sessions()]).toEqual([[], []]);
});

test("a restart gives a round back the time that it had left, and no more", async () => {
  const { world, party } = await started();
  await world.pass(140_000);
  await world.restart(HOUR);
  await world.pass(39_000);
  expect(party.text).toContain("Time limit");
  await world.passUntil(party, "The round is over", 8000);
});

test("a player who has finished cannot leave and join for a second try", async () => {
  const { world, party, boards, ben } = await started();
  await tryPair(world, ben, boards.get(ben));
  await ben.click(boards.get(ben), "Quit");
  await ben.click(party, "Leave");
  expect((await ben.click(party, "Join")).message.text).toContain("You have finished");
  await world.pass(3000);
  expect(party.text).toMatch(/Ben.*1 (try|attempt)/);
});

test("a board cut off by the time limit keeps the token of its last click", async () => {
  const { world, party, boards, ann, ben } = await started();
  await world.pass(170_000);
  for (const player of [ann, ben]) await tryPair(world, player, boards.get(player));
  await world.passUntil(party, "The round is over");
  await world.pass(9 * MINUTE);
  await ann.click(party, "Next round");
  await world.pass(4 * MINUTE);
  await ann.click(party, "Start");
  await world.passUntil(boards.get(ben), "Round 2", 6000);
});

test("after two minutes any player can start and becomes the host, however many have joined", async () => {
  const { world, party, ben } = await lobby();
  await world.pass(110_000);
  await world.addPlayer("Di").click(party, "Join");
  expect((await ben.click(party, "Start")).message.text).toContain("Only the host, **Ann**");
  await world.pass(10_000);
  await ben.click(party, "Start");
  expect(await world.sessions()).toMatchObject([{ state: { phase: "countdown", host: ben.id } }]);
});

test("a blocked host holds nobody up, and is dealt no board", async () => {
  const { world, party, ann, ben } = await lobby();
  await block(world.db, world.guild.id, ann.id);
  await ben.click(party, "Start");
  await world.passUntil(party, "Time limit", 10_000);
  expect(party.text).not.toContain("Ann");
});

test("one person hosts at most two parties", async () => {
  const { world, party, ann } = await lobby();
  const open = async (name: string) =>
    (await ann.in(world.guild.addTextChannel(name)).command("party", { game: "simon" })).message;
  expect((await open("second")).private).toBe(false);
  expect((await open("third")).text).toContain(`<#${party.channel.id}>`);
  const again = (await ann.command("party", { game: "simon" })).message;
  await ann.click(again, "Leave");
  expect((await open("fourth")).private).toBe(false);
});

test("a player's own board shows the round, the time left and their place", async () => {
  const { world, boards, ann, ben } = await started();
  await findPairs(world, ann, boards.get(ann));
  await world.pass(MINUTE);
  await tryPair(world, ben, boards.get(ben));
  expect(boards.get(ben).text).toMatch(/Round 1 · 1:5\d left · Rank 2 of 3/);
});
