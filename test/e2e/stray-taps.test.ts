import { expect, test } from "vitest";
import { isGuarded } from "../../src/ui/stray-taps.ts";
import { started } from "./partying.ts";
import { MEMORY, playToEnd, SIMON } from "./plays.ts";
import { startWorld, type World } from "./world.ts";

/** Discord accepts the bot's next answer this much later than the bot sends it. */
function delayNextAnswer({ discord, clock }: World, ms: number) {
  discord.faults.rest = () => {
    discord.faults.rest = undefined;
    clock.freeze(ms);
    return undefined;
  };
}

test.each([0, 300, 800])(
  "a guarded button ignores its first second, at a latency of %i ms and across a restart",
  async (latency) => {
    const world = await startWorld();
    const { ann } = world;
    await ann.click((await ann.command("memory")).message, "1");
    delayNextAnswer(world, latency);
    const offer = (await ann.command("memory")).message;
    const [before, frame] = [await world.sessions(), offer.frame];
    await world.restart(990);
    await ann.forceClick(offer, "New game");
    expect([await world.sessions(), offer.frame]).toEqual([before, frame]);
    await world.pass(10);
    await ann.forceClick(offer, "New game");
    expect(offer.button("Quit")).toBeDefined();
  },
);

test.each([0, 800])(
  "where Discord marks no edit, an update is guarded from its acceptance, at a latency of %i ms",
  async (latency) => {
    const world = await startWorld({ discord: { profile: "worst" } });
    const { ann } = world;
    const board = (await ann.command("memory")).message;
    await ann.click(board, "1");
    await world.pass(5000);
    delayNextAnswer(world, latency);
    await ann.click(board, "Quit");
    await world.pass(990);
    await ann.forceClick(board, "Play again");
    expect(await world.sessions()).toEqual([]);
    await world.pass(10);
    await ann.forceClick(board, "Play again");
    expect(await world.sessions()).toHaveLength(1);
  },
);

test("where Discord marks no edit, an ending that a timer shows is guarded too", async () => {
  const world = await startWorld({ discord: { profile: "worst" } });
  const board = await SIMON.begin(world, world.ann);
  await world.pass(6000);
  await world.ann.forceClick(board, "Play again");
  expect(board.text).toContain("Time ran out");
});

test("a move is never guarded, and every button of an ending is", async () => {
  const world = await startWorld();
  const { ann } = world;
  const board = (await ann.command("memory")).message;
  await ann.forceClick(board, "1");
  expect(await world.sessions()).toMatchObject([{ version: 1 }]);
  await ann.click(board, "Quit");

  const ending = await playToEnd(MEMORY, world, ann);
  expect(new Set(ending.buttons.map(isGuarded))).toEqual(new Set([true]));
  await ann.forceClick(ending, "Play again");
  expect(await world.sessions()).toEqual([]);
});

test("a double tap does not pass a confirmation", async () => {
  const world = await startWorld();
  const { ann } = world;
  await playToEnd(MEMORY, world, ann);
  const { message } = await ann.click((await ann.command("privacy")).message, "Delete my data");
  await ann.forceClick(message, message.buttons[0].customId);
  await world.settle();
  expect(await world.results()).toHaveLength(1);
});

test("a double tap on Next round does not start it, and a later Join guards nothing", async () => {
  const { world, party, boards, ann } = await started();
  for (const [player, board] of boards) await player.click(board, "Quit");
  await world.passUntil(party, "The round is over");
  await ann.click(party, "Next round");
  await ann.forceClick(party, "Start");
  expect(await world.sessions()).toMatchObject([{ state: { phase: "lobby", round: 2 } }]);
  await world.addPlayer("Di").click(party, "Join");
  await world.passUntil(party, "4 of 25");
  await ann.forceClick(party, "Start");
  expect(party.text).toContain("Get ready");
});
