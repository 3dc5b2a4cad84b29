import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import {
  type AudioFrame,
  findNotes,
  makeCertificate,
  type Note,
  startVoiceServer,
} from "../../playground/voice/index.ts";
import { NOTES } from "../../src/games/simon/frames.ts";
import { isColour } from "../../src/games/simon/rules.ts";
import { type Light, lightsInRounds, playSimon, WITH_FRAMES } from "../players/simon.ts";
import { atMost, check, figure } from "../report/row.ts";
import { type Arena, EACH_WAY_MS, withArenas } from "../rig/arena.ts";
import { TILETONE } from "../rig/contenders.ts";
import type { Measure, Run } from "../run.ts";
import { median, percentile } from "../stats.ts";

const MOST_MS = 100;
const PITCH_TOLERANCE = 0.03;
/** A note further off than a light is long belongs to some other light or press. */
const FURTHEST_MS = 500;
/** Games that start together would all ask for their first connection in the same instant. */
export const STAGGER_MS = 300;

/** How long after its light the note of that pad began. Infinite if it never came. */
export function noteLag({ pad, at }: Light, notes: readonly Omit<Note, "ms">[]): number {
  const colour = pad.toLowerCase();
  const hertz = isColour(colour) ? NOTES[colour].hertz : Number.NaN;
  const lags = notes
    .filter((note) => Math.abs(note.hertz / hertz - 1) <= PITCH_TOLERANCE)
    .map((note) => note.at - at)
    .filter((lag) => Math.abs(lag) < FURTHEST_MS);
  return lags.sort((a, b) => Math.abs(a) - Math.abs(b))[0] ?? Number.POSITIVE_INFINITY;
}

export interface Played {
  guildId: string;
  lights: Light[];
}

async function playAloud({ discord }: Arena, index: number, rounds: number): Promise<Played> {
  await delay(index * STAGGER_MS);
  const server = discord.addGuild(`Server ${index}`);
  const player = server.addPlayer(`Listener${index}`);
  player.joinVoice(server.addVoiceChannel("Voice"));
  const { message } = await player.command("simon");
  return { guildId: server.id, lights: await playSimon(player, message, rounds) };
}

/** Has several games played at once, and pairs what each returns with the notes that were heard. */
export async function measureLags({ plan, scratch }: Run, play = playAloud): Promise<number[]> {
  const { games, rounds } = plan.notes;
  const certificate = await makeCertificate();
  const certificateFile = join(scratch, "voice-certificate.pem");
  await writeFile(certificateFile, certificate.cert);
  const voice = await startVoiceServer({ certificate });
  const audio: AudioFrame[] = [];
  // The stand-in delays the light's request but not the audio, which has as far to travel.
  voice.onAudio((frame) => audio.push({ ...frame, at: frame.at + EACH_WAY_MS }));
  try {
    const played = await withArenas(scratch, async (open) => {
      const arena = await open({ ...WITH_FRAMES, voice });
      await arena.launch({ ...TILETONE, settings: { NODE_EXTRA_CA_CERTS: certificateFile } });
      return Promise.all(Array.from({ length: games }, (_, n) => play(arena, n, rounds)));
    });
    return played.flatMap(({ guildId, lights }) => {
      const heard = findNotes(audio.filter((frame) => frame.guildId === guildId));
      return lights.map((light) => noteLag(light, heard));
    });
  } finally {
    await voice.close();
  }
}

export const notes: Measure = async (run) => {
  const { games, rounds } = run.plan.notes;
  run.progress(`${games} games of Simon in voice channels, to round ${rounds}`);
  const lags = await measureLags(run);
  const due = games * lightsInRounds(rounds);
  const gaps = Array.from({ length: due }, (_, n) => Math.abs(lags[n] ?? Number.POSITIVE_INFINITY));
  const p95 = percentile(gaps, 95);
  const heard = gaps.filter(Number.isFinite).length;
  const early = lags.filter((lag) => lag < 0).length;
  return [
    {
      title: "A note after its light, at the far end",
      unit: "ms",
      figures: [figure("Median", median(gaps)), figure("Longest", percentile(gaps, 100))],
      checks: [check("p95", p95, "ms", atMost(MOST_MS))],
      notes: [`${heard} of ${due} notes were heard, ${early} of them before their light.`],
    },
  ];
};
