import { expect, test } from "vitest";
import { Guest } from "../../playground/simulated/guest.ts";
import { startWorld } from "../e2e/world.ts";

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
