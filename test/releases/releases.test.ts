import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { startWorld } from "../e2e/world.ts";
import { tempFolder } from "../support/folder.ts";

const RELEASES = readdirSync(import.meta.dirname).filter((name) => /^\d+\.\d+\.\d+$/.test(name));

describe.each(RELEASES)("what release %s left", (release) => {
  const folder = join(import.meta.dirname, release);
  const { cast, rows, boards } = JSON.parse(readFileSync(join(folder, "left.json"), "utf8"));

  async function reopen() {
    const DATA_DIR = tempFolder();
    copyFileSync(join(folder, "tiletone.db"), join(DATA_DIR, "tiletone.db"));
    const world = await startWorld({ at: "2027-03-03T13:00:00Z", env: { DATA_DIR } });
    expect({ guild: world.guild.id, ann: world.ann.id, ben: world.ben.id }).toEqual(cast);
    return world;
  }

  test("opens whole", async () => {
    const world = await reopen();
    for (const table of ["sessions", "results", "bests", "names", "saves"] as const) {
      expect(await world.db.selectFrom(table).selectAll().execute()).toHaveLength(rows[table]);
    }
    for (const [game, line] of [
      ["simon", "Ben · 2 rounds"],
      ["memory", "Ben · 8 tries"],
      ["concentration", "Ben · 5 attempts"],
      ["match3", /Ben · \d+ points/],
    ]) {
      expect((await world.ben.command("leaderboard", { game })).message.text).toMatch(line);
    }
    expect((await world.ben.command("daily", { game: "memory" })).message.text).toContain(
      "one attempt",
    );
  });

  test.each([
    ["simon", "here is the sequence again"],
    ["memory", "1 try"],
    ["concentration", "1 attempt"],
    ["match3", "Paused"],
    ["save", "Loaded: Café ☕"],
    ["daily", "Turn another"],
    ["memory duel", "**Ann**'s turn"],
    ["match3 duel", "Ready?"],
    ["simon ended", "Watch…"],
    ["memory ended", "Full board"],
    ["concentration ended", "Your name"],
    ["match3 ended", "Time left: 3:00"],
    ["daily ended", "Streak: 1 day"],
  ])("its button on the %s board gives: %s", async (name, expected) => {
    const world = await reopen();
    const player = name.endsWith("ended") ? world.ben : world.ann;
    // The old message is gone with the old Discord, so another carries its button.
    const carrier = (await player.command("leaderboard")).message;
    const outcome = await player.forceClick(carrier, boards[name]);
    expect(outcome.frame?.text ?? outcome.modal.inputs[0].label).toContain(expected);
  });
});
