import { setTimeout as delay } from "node:timers/promises";
import type { Player } from "../../playground/discord/index.ts";
import { startGemfall } from "../players/gemfall.ts";
import type { Turn } from "../players/pace.ts";
import { PairsPlayer, startMemory } from "../players/pairs.ts";
import { playSimon, WITH_FRAMES } from "../players/simon.ts";
import { check, exactly, type Figure, figure } from "../report/row.ts";
import { type Arena, withArenas } from "../rig/arena.ts";
import { TILETONE } from "../rig/contenders.ts";
import type { Measure } from "../run.ts";

/** Long enough for any edit that follows a move to arrive. */
const LISTEN_MS = 1000;
/** Too few to end a game of pairs. */
const PICKS = 4;
const SIMON_ROUNDS = 4;

/** Makes a game's ordinary moves, each through `count`. */
type Script = (player: Player, count: (move: Turn) => Promise<void>) => Promise<unknown>;

const SCRIPTS: Record<string, Script> = {
  async Simon(player, count) {
    const { message } = await player.command("simon");
    // The press that ends a round is followed by the next round's lights.
    await playSimon(player, message, SIMON_ROUNDS, (press, last) =>
      last ? press() : count(press),
    );
  },
  async Memory(player, count) {
    const [turn] = await startMemory([player]);
    for (const pick of Array(PICKS).fill(turn)) await count(pick);
  },
  async Concentration(player, count) {
    const { message: menu } = await player.command("concentration");
    const { modal } = await player.click(menu, "Play");
    const { message: board } = await player.submit(modal, player.name);
    for (const pick of Array(PICKS).fill(new PairsPlayer(player, board).turn)) await count(pick);
  },
  async Gemfall(player, count) {
    const { hint, pick, swap } = await startGemfall(player);
    for (const move of [hint, pick, swap]) await count(move);
  },
};

async function mostRequests(arena: Arena, game: string, script: Script): Promise<Figure> {
  const counts: number[] = [];
  const [player] = arena.addPlayers(1);
  await script(player as Player, async (move) => {
    const before = arena.discord.requestCount;
    if ((await move()) !== "shown") throw new Error(`A move of ${game} showed no result.`);
    await delay(LISTEN_MS);
    counts.push(arena.discord.requestCount - before);
  });
  if (counts.length === 0) throw new Error(`No move of ${game} could be made.`);
  return figure(game, Math.max(...counts));
}

/** One game at a time, so that every request that reaches Discord belongs to the move in hand. */
export const requests: Measure = ({ scratch, progress }) =>
  withArenas(scratch, async (open) => {
    const arena = await (await open(WITH_FRAMES)).launch(TILETONE);
    const figures: Figure[] = [];
    // Simon goes last: the game that its player leaves would time out during another's count.
    for (const [game, script] of Object.entries(SCRIPTS).reverse()) {
      progress(game);
      figures.unshift(await mostRequests(arena, game, script));
    }
    const most = Math.max(...figures.map(({ value }) => value));
    const checks = [check("most in any game", most, "", exactly(1))];
    return [{ title: "Requests for an ordinary move", unit: "", figures, checks, notes: [] }];
  });
