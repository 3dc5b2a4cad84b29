import { expect, test } from "vitest";
import { pairs } from "../../../bench/soak/record/pairs.ts";
import { chooseTile } from "../../../playground/simulated/pairs.ts";
import { dice } from "../../../src/games/random.ts";
import { input, seeded } from "../../support/games.ts";
import { RULES, toLevel } from "./levels.ts";
import { Table } from "./table.ts";

function toFrame(table, cue?: unknown) {
  const buttons = table
    .view({ cue, move: (action) => `play:game:id:0:${action}` })
    .flatMap((block) => (block.type === 1 ? block.components : []))
    .map(({ custom_id, label = "", emoji, style }) => ({
      customId: custom_id,
      label,
      emoji: emoji?.name ?? "",
      style,
    }));
  return { text: table.text({ cue }), buttons };
}

test.each(RULES.map(([game, settings]) => [settings, game]))(
  "a simulated player clears %j from the screen alone, and the soak's record follows each move",
  (settings, game) => {
    const table = new Table(game, { level: toLevel(game, settings) });
    const [seen, luck] = [new Map(), dice(seeded("luck"))];
    let sight = pairs.read(toFrame(table));
    for (let taps = 0; !table.result && taps < 300; taps++) {
      const { buttons, text } = toFrame(table);
      const action = chooseTile(buttons, seen, luck, text).customId.split(":").at(-1);
      const cue = game.play(table.state, input(action)).frames?.[0].cue;
      const after = pairs.read(toFrame(table.press(action), cue));
      expect(pairs.follow(sight, [], after, []), "a move was not noticed").toBeUndefined();
      sight = pairs.follow(sight, [{ action }], after, []);
      if (cue) sight = pairs.follow(sight, [], pairs.read(toFrame(table)), []);
      expect(sight?.score).toBe(table.state.tries);
    }
    expect([table.result?.outcome, sight.ended]).toEqual(["won", true]);
  },
);
