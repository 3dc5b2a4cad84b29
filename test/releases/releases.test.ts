import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { startWorld } from "../e2e/world.ts";
import { fixture, openCopy, RELEASES, readLines, startOn } from "./fixtures.ts";
import { reopenScenes, words } from "./reopen.ts";

// The columns that hold JSON or drawn text are left out. Other tests check those on the screen.
const COLUMNS = {
  results: "id scope game variant slot player name outcome score sort at day",
  bests: "scope game variant player name best sort at latest played played_at",
  names: "scope player name key",
  saves: "id player game kind run home ranked at",
};

async function rowsOf(db, table: string) {
  const rows = await db.selectFrom(table).select(COLUMNS[table].split(" ")).execute();
  return rows.map((row) => JSON.stringify(row)).sort();
}

/** Checks that all that could be typed for a command, subcommand or option still can be. */
function expectStillAccepted(old, current, path: string) {
  expect(current, path).toMatchObject({ type: old.type });
  for (const list of ["contexts", "integration_types"]) {
    expect(current[list] ?? [], path).toEqual(expect.arrayContaining(old[list] ?? []));
  }
  expect(current.default_member_permissions, path).toEqual(old.default_member_permissions);
  if (current.choices) {
    const values = ({ choices }) => choices?.map(({ value }) => value);
    expect(values(current), path).toEqual(expect.arrayContaining(values(old)));
  }
  for (const limit of ["min_value", "min_length"]) {
    expect(current[limit] ?? -Infinity, path).toBeLessThanOrEqual(old[limit] ?? -Infinity);
  }
  for (const limit of ["max_value", "max_length"]) {
    expect(current[limit] ?? Infinity, path).toBeGreaterThanOrEqual(old[limit] ?? Infinity);
  }
  const required = ({ options = [] }) => options.filter((it) => it.required).map((it) => it.name);
  expect(required(old), path).toEqual(expect.arrayContaining(required(current)));
  for (const option of old.options ?? []) {
    const namesake = current.options?.find(({ name }) => name === option.name);
    expectStillAccepted(option, namesake, `${path} ${option.name}`);
  }
}

describe.each(RELEASES)("what release %s left", (release) => {
  const AN_HOUR_LATER = "2027-03-03T13:00:00Z";

  test("its commands and options are all still registered", async () => {
    const { discord } = await startWorld();
    for (const old of readLines(fixture(release, "commands.jsonl"))) {
      const current = discord.commands.find(({ name }) => name === old.name);
      expectStillAccepted(old, current, `/${old.name}`);
    }
  });

  test.each(["tiletone.db", "scenes.db"])("%s opens with every row", async (name) => {
    const file = fixture(release, name);
    // The scenes need their messages, because a duel ends if the bot finds its message deleted.
    const world =
      name === "scenes.db"
        ? (await reopenScenes(release)).world
        : await startOn(file, AN_HOUR_LATER);
    const released = await openCopy(file);
    try {
      for (const table of Object.keys(COLUMNS)) {
        expect(await rowsOf(world.db, table), table).toEqual(await rowsOf(released.db, table));
      }
    } finally {
      await released.close();
    }
  });

  test("its scores show, and its buttons work an hour later on any message", async () => {
    const { cast, boards } = JSON.parse(readFileSync(fixture(release, "left.json"), "utf8"));
    const world = await startOn(fixture(release, "tiletone.db"), AN_HOUR_LATER);
    const { guild, ann, ben } = world;
    expect({ guild: guild.id, ann: ann.id, ben: ben.id }).toEqual(cast);

    for (const [game, line] of [
      ["simon", /ben.*2 rounds/],
      ["memory", /ben.*8 tries/],
      ["concentration", /ben.*5 tries/],
      ["match3", /ben.*\d+ points/],
    ] as const) {
      expect(words((await ben.command("leaderboard", { game })).message)).toMatch(line);
    }
    expect(words((await ben.command("daily", { game: "memory" })).message)).toContain(
      "today's one attempt",
    );

    for (const [name, expected] of [
      ["simon", /watch|again/],
      ["memory", "1 try"],
      ["concentration", "1 try"],
      ["match3", "paused"],
      ["save", "café ☕"],
      ["daily", "another"],
      ["memory duel", /ann.*turn/],
      ["match3 duel", /ready|paused/],
      ["simon ended", "watch"],
      ["memory ended", "full board"],
      ["concentration ended", "name"],
      ["match3 ended", "3:00"],
      ["daily ended", "1-day streak"],
    ] as const) {
      const player = name.endsWith("ended") ? ben : ann;
      // The old message is gone with the old Discord, so another carries its button.
      const carrier = (await player.command("leaderboard")).message;
      const outcome = await player.forceClick(carrier, boards[name]);
      await world.settle();
      const options = outcome.frame?.selects.flatMap((select) => select.options) ?? [];
      const shown = [outcome.frame?.text ?? outcome.modal.inputs[0].label];
      shown.push(...options.map(({ label }) => label));
      expect.soft(shown.join("\n").toLowerCase(), name).toMatch(expected);
    }
  });
});
