import { expect, test } from "vitest";
import { Guest } from "../../playground/simulated/guest.ts";
import { RelayGuest } from "../../playground/simulated/relay.ts";
import { dice } from "../../src/games/random.ts";
import { pressPads } from "../e2e/relaying.ts";
import { startWorld } from "../e2e/world.ts";
import { seeded } from "../support/games.ts";

test.each([
  { game: "concentration" },
  { game: "memory" },
  { game: "simon" },
  { game: "simon", style: "strip" },
  { game: "match3" },
  { game: "match3", mode: "puzzle" },
  { game: "match3", mode: "clear" },
])(
  "simulated players join and score in a party of %o",
  async (options) => {
    const world = await startWorld({ art: true });
    const party = (await world.ann.command("party", options)).message;
    // Several, since any one may slip at its first press.
    const guests = ["A", "B", "C"].map((name) => new Guest(world.addPlayer(name), party));
    for (const guest of guests) expect(await guest.join()).toBeUndefined();
    await world.ann.click(party, "Start");
    await world.passUntil(party, "Time limit");
    const scored = /\*\*[ABC]\*\* · .*(▰.*(tr|attempt|move)|[1-9][\d,]* (round|point))/;
    for (let look = 0; look < 40 && !scored.test(party.text); look++) {
      for (const guest of guests) await guest.act();
      await world.pass(700);
    }
    expect(party.text).toMatch(scored);
  },
  60_000,
);

test.each(["en-GB", "ja"])(
  "simulated players learn a relay's tune from its lights, in %s",
  async (locale) => {
    const world = await startWorld({ art: true });
    const host = world.addPlayer("Host", { locale });
    const board = (await host.command("simon", { mode: "relay" })).message;
    const guests = [1, 2].map(
      (n) => new RelayGuest(world.addPlayer(`🤖 Simulated ${n}`), board, dice(seeded(n))),
    );
    for (const guest of guests) expect(await guest.join()).toBeUndefined();
    await host.click(board, board.buttons.at(-1).customId);
    await pressPads(host, board, "blue");
    for (let look = 0; look < 200 && !board.text.includes("🏆"); look++) {
      for (const guest of guests) await guest.act();
      await world.pass(700);
    }
    const scores = (await world.results()).map(({ score }) => score);
    expect(Math.max(...scores)).toBeGreaterThanOrEqual(3);
  },
);
