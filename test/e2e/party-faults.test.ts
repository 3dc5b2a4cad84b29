import { expect, test } from "vitest";
import { HOUR } from "../../src/lib/clock.ts";
import { deleteData, tablesHolding } from "../support/traces.ts";
import { findPairs, linesOf, lobby, started, tryPair } from "./partying.ts";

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
  expect(linesOf(party).join("\n")).toMatch(/Ann.*\+3.*\n.*Ben.*\+2.*\n.*Cy.*\+1/);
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
