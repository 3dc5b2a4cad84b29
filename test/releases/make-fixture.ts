import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { version } from "../../package.json";
import { backUp } from "../../src/db/copy.ts";
import { openToRead } from "../../src/db/store.ts";
import { GEMFALL, MEMORY, PLAYS, playToEnd, scoreGems, typeIn } from "../e2e/plays.ts";
import { startWorld } from "../e2e/world.ts";

// Run it once for a release: npx vitest run --config test/releases/vitest.config.ts
test("keep what this release stores, and the buttons that it leaves in Discord", async () => {
  const world = await startWorld();
  const { ann, ben } = world;
  const boards: Record<string, string> = {};
  const keep = (name: string, board, button: string) => {
    boards[name] = board.button(button).customId;
  };

  for (const play of PLAYS) {
    const ended = await playToEnd(play, world, ben);
    keep(`${play.game} ended`, ended, "Play again");
  }
  const daily = (await ben.command("daily", { game: "memory" })).message;
  keep("daily ended", await playToEnd(MEMORY, world, ben, daily), "Share");
  keep("daily", (await ann.command("daily", { game: "concentration" })).message, "1");

  const saved = await GEMFALL.begin(world, ann);
  await scoreGems(world, ann, saved);
  await ann.click(saved, "Save");
  await typeIn(ann, saved, "Name this save", "Café ☕");
  keep("save", saved, "Load");
  await ann.click(saved, "Exit");

  for (const [game, button] of [
    ["memory", "1"],
    ["match3", "My board"],
  ]) {
    const duel = (await ann.command(game, { opponent: ben })).message;
    await ben.click(duel, "Accept");
    for (const player of game === "match3" ? [ann, ben] : []) await player.click(duel, "Ready");
    keep(`${game} duel`, duel, button);
  }
  // Simon comes last, before its five seconds can run out.
  for (const play of PLAYS.toReversed()) {
    const board = await play.begin(world, ann);
    await ann.click(board, await play.move(world, board));
    keep(play.game, board, await play.move(world, board));
  }

  await world.stop();
  const folder = fileURLToPath(new URL(`${version}/`, import.meta.url));
  const source = await openToRead({ dataDir: world.dataDir });
  const tallies = await backUp(source, `${folder}tiletone.db`).finally(() => source.close());
  const rows = Object.fromEntries(tallies.map(({ table, total }) => [table, total]));
  const cast = { guild: world.guild.id, ann: ann.id, ben: ben.id };
  writeFileSync(`${folder}left.json`, `${JSON.stringify({ cast, rows, boards }, null, 2)}\n`);
  expect(rows).toMatchObject({ sessions: 9, saves: 2 });
});
