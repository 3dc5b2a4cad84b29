import { expect, test, vi } from "vitest";
import { Admission } from "../../src/discord/admission.ts";
import { DAY, MINUTE } from "../../src/lib/clock.ts";
import { startWorld } from "../e2e/world.ts";

const GAMES = 25;

/** Games whose boards can be edited only through their channels, where every edit is held. */
async function startOldGames() {
  const world = await startWorld();
  const games = [];
  for (let number = 0; number < GAMES; number++) {
    const player = world.addPlayer(`P${number}`).in(world.guild.addTextChannel(`c${number}`));
    const board = (await player.command("memory")).message;
    await player.click(board, "2");
    games.push({ player, board });
  }
  await world.restart(20 * MINUTE);
  const held = { count: 0, release: () => {} };
  const until = new Promise<void>((resolve) => {
    held.release = resolve;
  });
  world.discord.faults.rest = ({ route }) => {
    if (route !== "/channels/:channel/messages/:message") return undefined;
    held.count++;
    return { kind: "hold", until };
  };
  const unedited = () => games.filter(({ board }) => board.button("Quit"));
  return { world, held, unedited };
}

test("idle games end one at a time, and every board shows it", async () => {
  const { world, held, unedited } = await startOldGames();
  world.clock.jump(DAY);
  const passing = world.pass(2 * MINUTE);
  await expect.poll(() => held.count).toBe(1);
  expect(await world.sessions()).toHaveLength(GAMES - 1);
  held.release();
  await passing;
  expect([await world.sessions(), unedited()]).toEqual([[], []]);
});

test("a reset waits for no old board, queues few edits, and they keep no click out", async () => {
  const { world, held, unedited } = await startOldGames();
  const menu = (await world.ann.command("play")).message;
  await world.services.erasures.clearScores(world.guild.id);
  expect(await world.sessions()).toEqual([]);
  await expect.poll(() => held.count).toBe(20);

  const check = vi.spyOn(Admission.prototype, "check");
  await world.ann.forceClick(menu, menu.buttons[0].customId);
  expect(check.mock.calls).toEqual([[expect.any(Number), "other", 0]]);
  check.mockRestore();

  held.release();
  await world.settle();
  expect(unedited()).toHaveLength(GAMES - 20);
  const [{ player, board }] = unedited();
  expect((await player.click(board, "1")).message.text).toContain("over");
});
