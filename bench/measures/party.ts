import type { Message, Player } from "../../playground/discord/index.ts";
import { chooseTile } from "../../playground/simulated/pairs.ts";
import { readBeforePressing } from "../../playground/simulated/patience.ts";
import { MINUTE } from "../../src/lib/clock.ts";
import { clickAndSee } from "../players/click.ts";
import { countLost, inBatches, play, type Turn } from "../players/pace.ts";
import { startMemory } from "../players/pairs.ts";
import { atMost, check, exactly, figure } from "../report/row.ts";
import { type Arena, withArenas } from "../rig/arena.ts";
import { TILETONE } from "../rig/contenders.ts";
import type { Measure } from "../run.ts";
import { seeded } from "../seeded.ts";
import { median, percentile } from "../stats.ts";

const TARGETS = { medianToSolo: 1.05, p99ToSolo: 1.25 };

/** One crowd plays full boards of Memory alone, and then as many play in parties, in a new process. */
export const party: Measure = async ({ plan, scratch, progress }) => {
  const { parties, players, warmUp, seconds } = plan.party;
  const timed = (start: (arena: Arena) => Promise<Turn[]>) =>
    withArenas(scratch, async (open) => {
      const arena = await (await open()).launch(TILETONE);
      const seen = { edits: 0, throttled: 0 };
      arena.discord.events.on("request", ({ method, status }) => {
        if (method === "PATCH") seen.edits++;
        if (status === 429) seen.throttled++;
      });
      const turns = await start(arena);
      await play(turns, warmUp);
      seen.edits = 0;
      const clicks = await play(turns, seconds);
      const times = clicks.map(({ ms }) => ms);
      return {
        ...seen,
        lost: countLost(clicks),
        clicks: times.length,
        median: median(times),
        p99: percentile(times, 99),
      };
    });

  progress(`${parties * players} solo games, then ${parties} parties of ${players}`);
  const solo = await timed((arena) =>
    startMemory(arena.addPlayers(parties * players), { mode: "full" }),
  );
  const own = await timed((arena) => startParties(arena, parties, players));
  return [
    {
      title: `Click to visible result, ${parties} parties of ${players}`,
      unit: "ms",
      figures: [
        figure("Party median", own.median),
        figure("Solo median", solo.median),
        figure("Party p99", own.p99),
        figure("Solo p99", solo.p99),
      ],
      checks: [
        check("median to solo", own.median / solo.median, "×", atMost(TARGETS.medianToSolo)),
        check("p99 to solo", own.p99 / solo.p99, "×", atMost(TARGETS.p99ToSolo)),
        check("answers of 429", own.throttled, "", exactly(0)),
      ],
      notes: [
        `Parties: ${own.clicks} clicks, ${own.lost} lost, ${own.edits} edits of the standings. Solo: ${solo.lost} lost.`,
      ],
    },
  ];
};

async function startParties(arena: Arena, count: number, size: number): Promise<Turn[]> {
  const lobbies = [];
  for (let number = 0; number < count; number++) {
    const server = arena.discord.addGuild(`Party ${number}`);
    const host = server.addPlayer(`Host${number}`);
    const guests = Array.from({ length: size - 1 }, (_, seat) =>
      server.addPlayer(`Guest${number}x${seat}`),
    );
    const { message } = await host.command("party", { game: "memory" });
    const boards = await inBatches(guests, async (guest) => ({
      player: guest,
      board: (await guest.click(message, "Join")).message,
    }));
    lobbies.push({ host, message, boards });
  }
  // One after another, since each start is itself a burst of edits.
  const seats = [];
  for (const { host, message, boards } of lobbies) {
    await readBeforePressing(message, "Start");
    seats.push({ player: host, board: (await host.click(message, "Start")).message }, ...boards);
  }
  return inBatches(seats, ({ player, board }) => turnOn(player, board));
}

async function turnOn(player: Player, board: Message): Promise<Turn> {
  await board.shows(({ buttons }) => buttons.length > 1, MINUTE);
  const [seen, dice] = [new Map<number, string>(), seeded(player.id)];
  return async () => {
    const tile = chooseTile(board.buttons, seen, dice);
    return tile ? clickAndSee(player, board, tile.customId) : "not-a-click";
  };
}
