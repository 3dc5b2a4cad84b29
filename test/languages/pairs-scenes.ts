import type { Pairs } from "../../src/games/pairs/rules.ts";
import { SECOND } from "../../src/lib/clock.ts";
import { RULES, toLevel } from "../games/pairs/levels.ts";
import { perfectTaps } from "../support/pairs.ts";
import { readReview } from "./playing.ts";
import type { Scene } from "./scenes.ts";
import type { Stage } from "./stage.ts";

/** Other scenes share the date, so its setup is this level only while the board is dealt. */
async function startLevel(stage: Stage, level) {
  const { db } = stage.world;
  await stage.run("daily");
  const rows = await db.selectFrom("daily_setups").selectAll().execute();
  const store = (setup) =>
    db.updateTable("daily_setups").set({ setup }).where("game", "=", level.game).execute();
  await store(JSON.stringify({ options: {}, isFair: true, level }));
  const board = await stage.run("daily", { game: level.game });
  await store(rows.find(({ game }) => game === level.game)?.setup);
  return board;
}

const playLevel =
  (level): Scene =>
  async (stage) => {
    const board = await startLevel(stage, level);
    await stage.move(board, "1");
    await stage.world.pass((level.settings.lookSeconds ?? 0) * SECOND + SECOND);
    for (const tile of perfectTaps(await stage.world.stateOf<Pairs>(board)))
      await stage.move(board, String(tile));
    await readReview(stage, board);
    return undefined;
  };

/** The levels whose screens have words of their own. */
export const PAIRS_SCENES: Readonly<Record<string, Scene>> = Object.fromEntries(
  RULES.filter(([, it]) => "swap" in it || "mirror" in it || it.triples === 5 || it.sum === 10).map(
    ([game, settings]) => [
      `${game.id} ${JSON.stringify(settings)}`,
      playLevel(toLevel(game, settings)),
    ],
  ),
);
