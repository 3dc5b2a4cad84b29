import { setTimeout as delay } from "node:timers/promises";
import { idOfAction } from "../../playground/simulated/faces.ts";
import { readBeforePressing } from "../../playground/simulated/patience.ts";
import { COLOURS } from "../../src/games/simon/rules.ts";
import { type Light, lightsInRounds } from "../players/simon.ts";
import { atMost, check, figure } from "../report/row.ts";
import { type Arena, EACH_WAY_MS } from "../rig/arena.ts";
import type { Measure } from "../run.ts";
import { median, percentile } from "../stats.ts";
import { measureLags, type Played, STAGGER_MS } from "./notes.ts";

/** The press has to reach the bot, and its note to come back. The bot may add 100 ms to that. */
const MOST_MS = 2 * EACH_WAY_MS + 100;
const PLAYERS = 3;
/** Long enough for the bot to join the call, and well within the first press's ten seconds. */
const JOIN_MS = 4000;
/** A note has ended by then, so that two of one pitch are heard apart. */
const PRESS_GAP_MS = 800;

/** Plays a relay to that many colours. Each "light" is a press, at the time that it was made. */
async function playRelay({ discord }: Arena, index: number, colours: number): Promise<Played> {
  await delay(index * STAGGER_MS);
  const server = discord.addGuild(`Server ${index}`);
  const lounge = server.addVoiceChannel("Voice");
  const host = server.addPlayer("Host");
  const guests = Array.from({ length: PLAYERS - 1 }, (_, n) => server.addPlayer(`Guest${n}`));
  const players = [host, ...guests];
  for (const player of players) player.joinVoice(lounge);
  const { message: board } = await host.command("simon", { mode: "relay" });
  for (const guest of guests) await guest.click(board, "Join");
  await readBeforePressing(board, "Start");
  await host.click(board, "Start");
  await delay(JOIN_MS);

  const lights: Light[] = [];
  for (let turn = 0; turn < colours && !board.button("Rematch"); turn++) {
    for (let place = 0; place <= turn && !board.button("Rematch"); place++) {
      const pad = COLOURS[place % COLOURS.length] ?? "";
      lights.push({ pad, at: Date.now(), ms: 0 });
      await players[turn % PLAYERS]?.click(board, idOfAction(board.buttons, pad));
      await delay(PRESS_GAP_MS);
    }
  }
  return { guildId: server.id, lights };
}

export const presses: Measure = async (run) => {
  const { games, rounds } = run.plan.notes;
  run.progress(`${games} relays in voice channels, to ${rounds} colours`);
  const lags = await measureLags(run, playRelay);
  const due = games * lightsInRounds(rounds);
  const gaps = Array.from({ length: due }, (_, n) => Math.abs(lags[n] ?? Number.POSITIVE_INFINITY));
  return [
    {
      title: "A note after its press in a relay, at the far end",
      unit: "ms",
      figures: [figure("Median", median(gaps)), figure("Longest", percentile(gaps, 100))],
      checks: [check("p95", percentile(gaps, 95), "ms", atMost(MOST_MS))],
      notes: [
        `${gaps.filter(Number.isFinite).length} of ${due} notes were heard. ` +
          `The link takes ${2 * EACH_WAY_MS} ms of each figure.`,
      ],
    },
  ];
};
